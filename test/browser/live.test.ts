import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test, vi } from "vitest";
import { makeBatch } from "../../envs/make.js";
import { serveLive } from "../../envs/viewing/live.js";
import { newFolder, twoClients } from "../viewer/games.js";
import { inEachBrowser, soon } from "./tab.js";

function liveBatch(env, options = {}) {
  const batch = makeBatch(env, 1, options);
  const follow = vi.fn((follower) => batch.writer.follow(follower));
  const step = (count = 1) => Array.from({ length: count }, () => batch.step(batch.expertActions()));
  batch.reset(["first"]);
  return { batch, follow, step, followed: () => soon(() => follow).toHaveBeenCalled() };
}

async function run(...words) {
  const child = spawn(process.execPath, ["dist/cli.js", ...words]);
  onTestFinished(() => child.kill());
  for await (const line of createInterface(child.stderr)) {
    const url = /^Watch at (.*)/.exec(line)?.[1];
    if (url) return { child, url };
  }
}

inEachBrowser((openTab) => {
  test("it shows no panels before a game, plays what has come, and moves on to the next episode", async () => {
    const tab = await openTab();
    const { batch, follow, step, followed } = liveBatch("Melee-v0", { maxMinutes: 1 });
    await tab.visit(serveLive(0, follow));
    await tab.expectText("#notice").toBe("Waiting for a game");
    await tab.expectVisible(["#notice", "#empty"]);
    expect((await tab.text("aside, footer")).trim()).toBe("");
    await followed();
    step(3);
    await tab.expectText("#title").toContain("seed first");
    await tab.expectText("#clock").toBe("0:02 / 0:02");
    expect(await tab.text("#empty, #result")).toBe("\n");
    await tab.page.select("#speed", "0.25");
    step(81);
    await tab.expectText("#clock").toMatch(/^0:0\d \/ 1:00$/);
    await tab.expectText("#notice").toMatch(/^Replay: this game is over/);

    batch.reset(["second"]);
    follow.mockClear();
    await tab.page.click("#newest");
    await followed();
    await tab.expectText("#notice").toBe("Waiting for the next game");
    step(3);
    await tab.expectText("#title").toContain("seed second");
    expect(await tab.page.$eval("#speed", (select) => select.value)).toBe("0.25");
  });

  test("a game joined midway shows its whole return, or says since when it counts", async () => {
    const tab = await openTab();
    const { batch, follow, step, followed } = liveBatch("Micro-v0");
    let total = 0;
    const playUntil = (isDone) => {
      while (!isDone()) total += step() && batch.buffers.rewards[0];
    };
    playUntil(() => total > 3);
    const snapshot = batch.snapshot(0);
    await tab.visit(serveLive(0, follow));
    await followed();
    playUntil(() => batch.buffers.terminated[0]);
    follow.mockClear();
    await tab.expectText("#outcome").not.toBe("");
    await tab.expectText("#return").toBe(`return ${Number(total.toPrecision(3))}`);

    batch.restore(snapshot);
    await followed();
    step(2);
    await tab.expectText("#return").toMatch(/^return since 0:0\d /);
    await tab.expectVisible(["#return"]);
  });

  test("it says when a client has stalled, and leaves it for one that plays", async () => {
    const [tab, { follow, step }] = [await openTab(), await twoClients()];
    const whileStepping = (seed) => soon(() => step(seed).then(() => tab.text("#title, #notice")));
    await tab.visit(serveLive(0, follow));
    await whileStepping("a").toMatch(/seed a\nLive$/);
    await tab.expectText("#notice").toMatch(/^Stalled/);
    await whileStepping("b").toMatch(/seed b\S*\nLive$/);
  });

  test("it says when a server is gone, and no longer once it is back", async () => {
    const tab = await openTab();
    const serve = (port) => run("serve", "--address", "tcp://127.0.0.1:*", "--live", port);
    const { child, url } = await serve("0");
    await tab.page.goto(url);
    await tab.expectText("#notice").toBe("Waiting for a game");
    child.kill();
    await once(child, "exit");
    await tab.expectText("#notice").toMatch(/^The server has stopped or cannot be reached/);
    await serve(new URL(url).port);
    await tab.expectText("#notice").toBe("Waiting for a game");
  });

  test("it says that training has ended, and keeps the game, until another run takes the port", async () => {
    const tab = await openTab();
    const flags = "--games 2 --horizon 8 --workers 0 --live".split(" ");
    const { child, url } = await run("train", "--out", newFolder(), ...flags);
    child.stderr.resume();
    await tab.page.goto(url);
    await tab.expectText("#title").toContain("seed train/");
    child.kill("SIGINT");
    await once(child, "exit");
    const retries = [];
    tab.page.on("requestfailed", (request) => request.url().endsWith("/status") && retries.push(request));
    await soon(() => retries.length).toBeGreaterThan(1);
    expect(await tab.text("#notice")).toBe("The run has ended");
    await tab.expectVisible(["#notice", "#players dd"]);

    const next = await serveLive(Number(new URL(url).port), () => () => {});
    onTestFinished(next.close);
    await tab.expectText("#notice").toMatch(/^(Waiting|Replay)/);
  });
});
