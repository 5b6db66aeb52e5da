/** A browser's tab, with checks of what a user can really see. */
import type { Browser } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { serveRecordings } from "../../envs/viewing/recordings.js";
import { save } from "../viewer/games.js";
import { BROWSERS } from "./launch.js";

export const soon = (read) => expect.poll(read, { timeout: 20_000 });

/** Declares the tests once for each browser. They get a function that opens a tab. */
export function inEachBrowser(declare) {
  describe.each(Object.keys(BROWSERS))("%s", (name) => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await BROWSERS[name]();
    });
    afterAll(() => browser?.close());
    declare(async (width = 1280, height = 720) => {
      const page = await browser.newPage();
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.message));
      // A lost connection is logged too, and some tests cause one.
      page.on("console", (log) => log.type() === "error" && !/net::ERR_/.test(log.text()) && errors.push(log.text()));
      onTestFinished(async () => {
        await page.close();
        expect(errors).toEqual([]);
      });
      await page.setViewport({ width, height });
      return new Tab(page);
    });
  });
}

class Tab {
  constructor(readonly page) {}

  async visit(opening, hash = "") {
    const site = await opening;
    onTestFinished(site.close);
    await this.page.goto(site.url + hash);
    return site;
  }

  /** With a `loop`, it opens paused there. */
  async show(recording, loop, fog = "none") {
    await this.visit(serveRecordings(save(recording), 0), loop === undefined ? "" : `#loop=${loop}&fog=${fog}`);
    await this.page.waitForSelector("#players section");
  }

  drawn() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** The text of what is displayed, or nothing. */
  text(selector) {
    return this.page.$$eval(selector, (all) =>
      // biome-ignore lint/performance/useDomNodeTextContent: the rendered text is what is tested.
      all.map((each) => (each.checkVisibility() ? each.innerText : "")).join("\n"),
    );
  }

  expectText(selector) {
    return soon(() => this.text(selector));
  }

  loop() {
    return this.page.$eval("#timeline", (slider) => slider.valueAsNumber);
  }

  async seek(loop) {
    await this.page.$eval(
      "#timeline",
      (slider, value) => Object.assign(slider, { value }).dispatchEvent(new Event("input")),
      loop,
    );
    await this.drawn();
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.drawn();
  }

  /** The page answers each key in its next frame, which may replace the elements that were found before it. */
  async type(selector, text) {
    await this.page.type(selector, text);
    await this.drawn();
  }

  async mapPixels() {
    await this.drawn();
    return this.page.$eval("#map", (canvas) => canvas.toDataURL());
  }

  /** How many of the canvases' pixels have about this colour. */
  countPixels(selector, colour) {
    const count = (canvases, rgb) =>
      canvases.reduce((sum, canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const matches = (at) => data[at + 3] > 128 && rgb.every((value, i) => Math.abs(data[at + i] - value) < 12);
        return sum + data.filter((_, at) => at % 4 === 0 && matches(at)).length;
      }, 0);
    return this.page.$$eval(selector, count, [colour >> 16, (colour >> 8) & 255, colour & 255]);
  }

  /** While the whole map is shown. */
  async clickOnMap({ x, y }, map) {
    const box = await (await this.page.$("#map")).boundingBox();
    const scale = Math.min(box.width / map.width, box.height / map.height);
    const [right, down] = [(x - map.width / 2) * scale, (map.height / 2 - y) * scale];
    await this.page.mouse.click(box.x + box.width / 2 + right, box.y + box.height / 2 + down);
    await this.drawn();
  }

  /**
   * Each selector must match, and each match must be whole on screen: not clipped, covered or overflowing. With
   * `mayScroll` the page is scrolled to it, but no box within the page.
   */
  async expectVisible(selectors, { mayScroll = false } = {}) {
    const faultsOf = (selectors, mayScroll) =>
      selectors.flatMap((selector) => {
        const all = [...document.querySelectorAll(selector)];
        if (all.length === 0) return [`${selector}: missing`];
        return all.flatMap((each) => {
          if (mayScroll) scrollBy(0, each.getBoundingClientRect().top - 20);
          const { left, right, top, bottom, width, height } = each.getBoundingClientRect();
          const points = [
            [left + 3, top + 3],
            [right - 3, top + 3],
            [left + 3, bottom - 3],
            [right - 3, bottom - 3],
          ];
          const fault =
            (Math.min(width, height) < 5 && "has no size") ||
            (points.some(([x, y]) => !each.contains(document.elementFromPoint(x, y))) && "is clipped or covered") ||
            (each.scrollWidth > width + 1 && "overflows");
          return fault ? [`${selector} "${each.textContent.slice(0, 30)}" ${fault}`] : [];
        });
      });
    await soon(() => this.page.evaluate(faultsOf, selectors, mayScroll)).toEqual([]);
  }
}
