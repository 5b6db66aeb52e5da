import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { makeBatch } from "../../envs/make.js";
import { serveLive } from "../../envs/viewing/live.js";
import { serveRecordings } from "../../envs/viewing/shelf.js";
import { Playback } from "../../src/viewer/playback.js";
import { melee, micro, newFolder, save } from "../viewer/games.js";

const FLAGS = ["gpu", "quic", "background-networking", "component-update", "sync"].map((name) => `--disable-${name}`);
let browser: Browser;
let page: Page;
let errors: string[];

beforeAll(async () => {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: FLAGS });
});
afterAll(() => browser.close());

beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
});
afterEach(async () => {
  await page.context().close();
  expect(errors).toEqual([]);
});

const soon = (read) => expect.poll(read, { timeout: 15_000 });
const textOf = (selector) => soon(() => page.innerText(selector));
const loop = async () => Number(await page.inputValue("#timeline"));
const drawn = () =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const mapPixels = () => drawn().then(() => page.$eval("#map", (canvas) => canvas.toDataURL()));

async function visit(opening) {
  const site = await opening;
  onTestFinished(site.close);
  await page.goto(site.url);
}

async function pauseAt(wanted) {
  await page.click("#step-on");
  await page.fill("#timeline", String(wanted));
  await drawn();
}

/** While the whole map is shown. */
async function clickOn({ x, y }, map) {
  const { width, height } = await page.locator("#map").boundingBox();
  const scale = Math.min(width / map.width, height / map.height);
  const position = { x: width / 2 + (x - map.width / 2) * scale, y: height / 2 - (y - map.height / 2) * scale };
  await page.click("#map", { position });
}

test("it plays, pauses, steps and scrubs, and the panels follow", async () => {
  const recording = melee();
  await visit(serveRecordings(save(recording), 0));
  await soon(loop).toBeGreaterThan(20);
  await page.click("#play");
  await textOf("#play").toBe("Play");
  const paused = await mapPixels();
  expect((await mapPixels()) === paused).toBe(true);

  await page.fill("#timeline", "1344");
  await textOf("#clock").toBe("1:00 / 2:00");
  const scrubbed = await mapPixels();
  const [seat] = recording.header.agents;
  const { columns } = Playback.of(recording).momentAt(1344);
  expect(scrubbed === paused).toBe(false);
  await textOf("#players").toMatch(new RegExp(`^Agent\\s+Minerals\\s+${columns.minerals[seat]}\\s`));
  await textOf("#charts").toMatch(new RegExp(`WORKERS\\s+━ ${columns.workers[seat]}\\s`));
  await textOf("#plan").toContain("Build: ");
  await textOf("#steps").toContain("trainProbe");

  for (const [key, expected] of Object.entries({ ".": 1352, ArrowRight: 1464, ",": 1456, ArrowLeft: 1344 })) {
    await page.keyboard.press(key);
    await soon(loop).toBe(expected);
  }
  expect((await mapPixels()) === scrubbed).toBe(true);
  await page.selectOption("#speed", "64");
  await page.click("#play");
  await textOf("#play").toBe("Replay");
  await textOf("#outcome").toBe("Time limit");
});

test("a click selects what the chosen fog shows, and the camera pans and zooms", async () => {
  const recording = melee();
  const { map, agents } = recording.header;
  const halls = Playback.of(recording)
    .momentAt(0)
    .entities.filter(({ type }) => type.footprint);
  const [own, enemy] = [agents[0], 1 - agents[0]].map((seat) => halls.find((hall) => hall.seat === seat));
  await visit(serveRecordings(save(recording), 0));
  await pauseAt(0);
  const pictures = [await mapPixels()];
  await clickOn(enemy, map);
  await textOf("#inspector").toContain("EnemyAI");

  await page.selectOption("#fog", { label: "Fog: Agent" });
  await clickOn(enemy, map);
  await textOf("#inspector").toContain("Click a unit");
  pictures.push(await mapPixels());
  await clickOn(own, map);
  await textOf("#inspector").toMatch(/Nexus.*Agent.*1000 \/ 1000/s);
  await page.keyboard.press("Escape");
  await page.keyboard.press("v");
  await textOf("#legend").not.toContain("Nexus");
  pictures.push(await mapPixels());

  await page.mouse.wheel(0, -500);
  await soon(async () => pictures.includes(await mapPixels())).toBe(false);
  pictures.push(await mapPixels());
  await page.mouse.down();
  await page.mouse.move(640, 360, { steps: 2 });
  await page.mouse.up();
  pictures.push(await mapPixels());
  expect(new Set(pictures).size).toBe(5);
  await page.keyboard.press("0");
  expect((await mapPixels()) === pictures[2]).toBe(true);
});

test("an exported file works offline, keeps text as text, and draws names that it does not know", async () => {
  const text = `</script><img src=x><!-- $& $' "é"`;
  const recording = micro();
  const { header, frames } = recording;
  header.seed = text;
  for (const named of [header.map, ...header.players, ...header.types]) named.name = text;
  Object.assign(frames[0], {
    plan: [text],
    steps: [{ loop: 0, endLoop: 0, actions: [text], rewards: [1.5] }],
    effects: [{ name: text, seat: 0, x: 9, y: 9, radius: 2 }],
  });
  const out = join(newFolder(), "game.html");
  execFileSync(process.execPath, ["dist/cli.js", "view", save(recording), "--out", out]);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(out).href);
  await pauseAt(0);
  await clickOn(Playback.of(recording).momentAt(0).entities[0], header.map);
  for (const id of ["title", "players", "inspector", "legend", "plan", "steps"]) await textOf(`#${id}`).toContain(text);
  await textOf("#return").toBe("return 1.5");
  expect(await page.locator("img").count()).toBe(0);
  expect(requests).toEqual([pathToFileURL(out).href]);
});

test("a folder lists what arrives, with the error of a damaged file, and opens a game", async () => {
  const folder = newFolder();
  await visit(serveRecordings(folder, 0));
  await textOf("#notice").toBe("No recordings yet");
  writeFileSync(join(folder, "<b>damaged.pylon"), "no recording");
  save(melee(), folder, "a #1&2.pylon");
  await textOf("#listing").toMatch(/a #1&2.pylon\tMelee-v0\t1\tEnemyAI, level 5, \w+\tTime limit\t2:00/);
  await textOf("#listing").toMatch(/<b>damaged.pylon is damaged/);
  await page.click("#listing a");
  await soon(loop).toBeGreaterThan(0);
  await page.click("#back");
  await textOf("#listing").toContain("Melee-v0");
});

test("a live page plays what has come, jumps to the newest, and moves on to the next episode", async () => {
  const batch = makeBatch("Melee-v0", 1, { maxMinutes: 1 });
  const step = (count) => Array.from({ length: count }, () => batch.step(batch.expertActions()));
  let requests = 0;
  batch.reset(["first"]);
  await visit(
    serveLive(0, (follower) => {
      requests++;
      return batch.writer.follow(follower);
    }),
  );
  await soon(() => requests).toBe(1);
  step(3);
  await textOf("#title").toContain("seed first");
  await textOf("#clock").toBe("0:02 / 0:02");
  await page.selectOption("#speed", "0.25");
  step(81);
  await textOf("#clock").toMatch(/^0:0\d \/ 1:00$/);
  expect(requests).toBe(1);

  batch.reset(["second"]);
  await page.click("#newest");
  await soon(() => requests).toBe(2);
  step(3);
  await textOf("#title").toContain("seed second");
  expect(await page.inputValue("#speed")).toBe("0.25");
});
