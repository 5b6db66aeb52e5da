import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Locator } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { archive, Script } from "../validation/encoder.js";

const FLAGS = ["gpu", "quic", "background-networking", "component-update", "sync"].map((name) => `--disable-${name}`);
const ODD_NAME = "<b>Bob</b>";
const folder = mkdtempSync(join(tmpdir(), "validation-report-"));
const report = join(folder, "report.html");
let browser: Browser;

/** `gathered` is each player's real total at the first checkpoint. The engine's 12 workers gather about 2,000. */
function writeGame(name: string, loops: number, gathered: number[]) {
  const script = Object.assign(new Script(), { loops, names: ["Ann", ODD_NAME] });
  for (const [i, amount] of gathered.entries()) script.stats(4000, i + 1, 1050 + amount, 0);
  writeFileSync(join(folder, `${name}.SC2Replay`), archive(script.parts()));
}

beforeAll(async () => {
  writeGame("a-short", 2000, []);
  writeGame(`b-close-${"x".repeat(80)}`, 4100, [2000, 2000]);
  writeGame("c-far", 4100, [2000, 1000]);
  execFileSync(process.execPath, ["dist/cli.js", "validate", folder, "--out", report], { stdio: "pipe" });
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: FLAGS });
});
afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Without scrolling: all of it is inside the window, and nothing covers its text. */
function isOnScreen(locator: Locator): Promise<boolean> {
  return locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const [first] = element.getClientRects();
    const topmost = first && document.elementFromPoint(first.x + first.width / 2, first.y + first.height / 2);
    return (
      left >= 0 && top > -1 && right <= innerWidth && bottom <= innerHeight + 1 && element.contains(topmost ?? null)
    );
  });
}

describe.each([
  { width: 1366, height: 650 },
  { width: 390, height: 750 },
])("at $width pixels", (viewport) => {
  async function open() {
    const page = await browser.newPage({ viewport });
    onTestFinished(() => page.context().close());
    await page.goto(pathToFileURL(report).href);
    return page;
  }

  it("says on its first screen that the real totals are an estimate, and is no wider than the window", async () => {
    const page = await open();
    expect(await isOnScreen(page.getByText("The real totals are an estimate."))).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(viewport.width);
  });

  it("has an index, worst first, that says when and for whom", async () => {
    const page = await open();
    await page.getByRole("link", { name: "index of the games" }).click();
    const cells = page.locator("#index tr").nth(1).locator("td");
    expect(await cells.allInnerTexts()).toEqual([
      "1",
      join(folder, "c-far.SC2Replay"),
      expect.stringMatching(/^\+\d{2,3}\.\d%$/),
      "2:59",
      `${ODD_NAME} (terran)`,
    ]);
    for (const cell of await cells.all()) expect(await isOnScreen(cell)).toBe(true);
    expect(await page.locator("#index tr").count()).toBe(3);
  });

  it("leads from the index to a game and back", async () => {
    const page = await open();
    await page.getByRole("link", { name: "c-far" }).click();
    const result = page.locator("section:target .result");
    expect(await result.innerText()).toMatch(/^Worst error \+[\d.]+%, at 2:59, for <b>Bob<\/b> \(terran\)$/);
    expect(await isOnScreen(result)).toBe(true);
    expect(await isOnScreen(page.locator("section:target").getByText("Real (estimate)").first())).toBe(true);
    await page.locator("section:target").getByRole("link", { name: "Back to the index" }).click();
    expect(await isOnScreen(page.getByRole("heading", { name: "Index of the games" }))).toBe(true);
  });

  it("gives no rank and no error to a game that ends before the first checkpoint", async () => {
    const page = await open();
    await page.locator("#index li").getByRole("link", { name: "a-short" }).click();
    const section = page.locator("section:target");
    expect(await isOnScreen(section.getByText("Not ranked"))).toBe(true);
    expect(await section.innerText()).not.toMatch(/Worst error|0\.0%/);
  });
});
