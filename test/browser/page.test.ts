import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { serveRecordings } from "../../envs/viewing/recordings.js";
import { Playback } from "../../src/viewer/playback.js";
import { TEAM_COLOURS } from "../../src/viewer/sprites.js";
import { longMelee, melee, micro, newFolder, play, save, version1 } from "../viewer/games.js";
import { inEachBrowser, soon } from "./tab.js";

const CURRENT = "#steps [aria-current]";
const [BLUE, ORANGE] = TEAM_COLOURS.map(({ body }) => body);

/** The loop at which the most kinds of product are queued. */
function busiestLoop(recording) {
  const playback = Playback.of(recording);
  const loops = recording.frames.filter((_, i) => i % 16 === 0).map(({ loop }) => loop);
  const kinds = loops.map((loop) => new Set(playback.momentAt(loop).columns.queue).size);
  return loops[kinds.indexOf(Math.max(...kinds))];
}

inEachBrowser((openTab) => {
  test("a Zerg game shows its larvae and its eggs' work, and hides the enemy's under the fog", async () => {
    const tab = await openTab();
    await tab.show(play("Melee-v1", { race: "zerg", enemyRace: "zerg", maxMinutes: 1 }), 24, "agent");
    await tab.expectText("#legend").toMatch(/^2 Larva\s+12 Drone\s+1 Overlord\s+1 Egg\s+1 Hatchery\s*$/);
    await tab.expectText("#players .job").toBe("Drone");
  });

  test("it plays, pauses, steps and scrubs, and the panels follow", async () => {
    const [tab, recording] = [await openTab(), melee()];
    await tab.show(recording);
    await soon(() => tab.loop()).toBeGreaterThan(20);
    await tab.page.click("#play");
    await tab.expectText("#play").toBe("Play");
    const paused = await tab.mapPixels();
    expect((await tab.mapPixels()) === paused).toBe(true);

    await tab.seek(1344);
    await tab.expectText("#clock").toBe("1:00 / 2:00");
    const scrubbed = await tab.mapPixels();
    const [seat] = recording.header.agents;
    const { columns } = Playback.of(recording).momentAt(1344);
    expect(scrubbed === paused).toBe(false);
    await tab.expectText("#players").toMatch(new RegExp(`^Agent\\s+Minerals\\s+${columns.minerals[seat]}\\s`));
    await tab.expectText("#charts").toMatch(new RegExp(`WORKERS\\s+━ ${columns.workers[seat]}\\s`));
    await tab.expectText("#plan").toContain("Build: ");

    for (const [key, expected] of Object.entries({ ".": 1352, ArrowRight: 1464, ",": 1456, ArrowLeft: 1344 })) {
      await tab.press(key);
      await soon(() => tab.loop()).toBe(expected);
    }
    expect((await tab.mapPixels()) === scrubbed).toBe(true);
    await tab.page.select("#speed", "64");
    // The button has the focus, so Space must not act twice.
    await tab.press(" ");
    await tab.expectText("#play").toBe("Replay");
    await tab.expectText("#outcome").toBe("Time limit");
  });

  test.each([
    [1600, 900],
    [1366, 650],
    [901, 700],
    [880, 700],
    [390, 800],
  ])("at %i by %i every panel can be read, at the start and at the busiest moment", async (width, height) => {
    const [tab, recording] = [await openTab(width, height), longMelee()];
    const options = { mayScroll: width <= 900 };
    const always = ["#result", "#title", "#map", "#players :is(h3, dt, dd)", "footer > :not([hidden])", CURRENT];
    await tab.show(recording, busiestLoop(recording));
    await tab.expectVisible([...always, ".job", "#plan p", ".chart canvas", ".axis span", "#return"], options);
    expect((await tab.page.$$(".job")).length).toBeGreaterThan(7);
    const sizes = await tab.page.evaluate(() => ({
      page: document.documentElement.scrollWidth,
      map: Math.min(document.querySelector("#map").clientWidth, document.querySelector("#map").clientHeight),
      steps: document.querySelector("#steps").clientHeight,
    }));
    expect(sizes).toSatisfy(({ page, map, steps }) => page <= width && map >= 340 && steps >= 110);
    for (const colour of [BLUE, ORANGE]) expect(await tab.countPixels("#map", colour)).toBeGreaterThan(300);

    await tab.press("Home");
    await soon(async () => (await tab.page.$$(".job")).length).toBe(0);
    await tab.expectVisible(always, options);
    await tab.expectText("#players").toMatch(/^Agent\s+Minerals\s+50\s.*EnemyAI.*Minerals\s+50\s/s);
  });

  test("the outcome, the scenario, the map and the charts' scales show from the start", async () => {
    const tab = await openTab();
    await tab.show(version1("fight"), 0);
    await tab.expectText("#result, #title").toMatch(/^Win at 0:27\n.*Micro-v0 · scenario 2s3z · map lane · seed 1$/);
    await tab.show(melee(), 0);
    const most = Math.max(...Playback.of(melee()).summaries.flatMap(({ workers }) => workers));
    const [top, bottom] = (await tab.text("figure:nth-child(2) .axis span")).split("\n").map(Number);
    expect([top >= most && top < 2 * most, bottom]).toEqual([true, 0]);
    await tab.expectText(".times span").toBe("0:00\n1:00\n2:00");
  });

  test("under a side's fog nothing of the other shows, and the page says so", async () => {
    const [tab, recording] = [await openTab(1600, 900), longMelee()];
    const loop = busiestLoop(recording);
    const enemyMarks = () => tab.page.$$eval("#stances [title*=EnemyAI]", (all) => all.length);
    await tab.show(recording, loop);
    expect(await tab.countPixels(".chart canvas", ORANGE)).toBeGreaterThan(100);
    expect(await enemyMarks()).toBeGreaterThan(0);

    await tab.press("v");
    await tab.expectText("#players section:last-child").toMatch(/^EnemyAI.*\s+Hidden by the fog.$/);
    await tab.expectText("#plan").toBe("Hidden by the fog.");
    await tab.expectVisible(["#players p", "#plan p", CURRENT]);
    expect((await tab.text("#charts")).match(/╍ \w+/g)).toEqual(["╍ hidden", "╍ hidden", "╍ hidden"]);
    expect([await tab.countPixels(".chart canvas", ORANGE), await enemyMarks()]).toEqual([0, 0]);

    await tab.press("v");
    await tab.expectText("#players section:first-child").toMatch(/^Agent\s+Hidden by the fog.$/);
    await tab.expectText("#actions").toMatch(/^ACTIONS\s+Hidden by the fog.\s*$/);
    await tab.expectText("#plan").toContain("Stance: ");
    expect(await tab.countPixels(".chart canvas", BLUE)).toBe(0);
  });

  test("a fight has the allies' fog, and its units bear the numbers that actions use", async () => {
    const [tab, recording] = [await openTab(), version1("fight")];
    await tab.show(recording, 0);
    expect(await tab.page.$$eval("#fog option", (all) => all.map(({ text }) => text))).toEqual([
      "No fog",
      "Fog: Allies",
    ]);
    expect(await tab.countPixels("#map", ORANGE)).toBeGreaterThan(100);
    // No shot is in the air yet, so this colour is the numbers'.
    expect(await tab.countPixels("#map", TEAM_COLOURS[1].shot)).toBeGreaterThan(5);
    await tab.press("v");
    expect(await tab.countPixels("#map", ORANGE)).toBe(0);

    await tab.seek(100);
    await tab.expectText(CURRENT).toMatch(/ally0 Stalker → target\d (Zealot|Stalker)/);
    await tab.expectVisible([CURRENT]);
    const enemy = Playback.of(recording)
      .momentAt(100)
      .entities.find(({ slot }) => slot === 7);
    await tab.clickOnMap(enemy, recording.header.map);
    await tab.expectText("#inspector").toMatch(/^Zealot 3\s.*Order\s+Hidden by the fog/s);
  });

  test("an action is listed when it is given, and a refused one says why", async () => {
    const tab = await openTab();
    await tab.show(play("Melee-v0", { stepLoops: 224, maxMinutes: 1 }, { 1: "trainStalker" }), 223);
    await tab.expectText(CURRENT).toMatch(/^0:00\s+trainProbe\s*$/);
    await tab.seek(224);
    await tab.expectText(CURRENT).toMatch(/^0:10\s+trainStalker\s+refused: MissingRequirement/);
    await tab.expectVisible([CURRENT, "#steps em"]);
  });

  test("a recording of version 1 lists its actions when they were given", async () => {
    const [tab, recording] = [await openTab(), version1()];
    const steps = recording.frames.flatMap((frame) => frame.steps ?? []);
    await tab.show(recording, 0);
    for (const { loop, actions } of steps) {
      await tab.seek(loop);
      expect(await tab.page.$eval(CURRENT, (row) => `${row.title} ${row.lastChild.textContent}`)).toBe(
        `Loop ${loop} ${actions[0]}`,
      );
    }
    await tab.expectText("#steps-note").toContain("does not say which were refused");
  });

  test("in a list of thousands of actions, the current one is brought into view", async () => {
    const [tab, recording] = [await openTab(), melee()];
    const refusals = [{ agent: 0, reason: "MissingRequirement" }];
    const step = { endLoop: 2688, actions: ["buildCyberneticsCore"], rewards: [0], refusals };
    for (const frame of recording.frames) frame.steps = undefined;
    recording.frames[0].steps = Array.from({ length: 5000 }, (_, i) => ({ ...step, loop: i >> 1 }));
    await tab.show(recording, 0);
    for (const loop of [2400, 1800, 2049]) {
      await tab.seek(loop);
      await tab.drawn();
      await tab.expectVisible([`#steps [title="Loop ${loop}"][aria-current]`]);
    }
  });

  test("an attack is found from the list or the timeline, and its address opens that moment", async () => {
    const [tab, recording] = [await openTab(), longMelee()];
    const steps = recording.frames.flatMap((frame) => frame.steps ?? []);
    await tab.show(recording);
    expect(await tab.page.$$eval("#steps button", (all) => all.length)).toBe(steps.length);
    await tab.type("#filter", "defend");
    await soon(async () => (await tab.page.$$("#steps button")).length).toBeLessThan(20);
    await tab.page.click('#steps [title="Loop 8320"]');
    await soon(() => tab.loop()).toBe(8320);
    await tab.expectText("#play").toBe("Play");

    const mark = '#stances [title="5:57 Agent: attack"]';
    const [box, slider] = await Promise.all(
      [mark, "#timeline"].map(async (each) => (await tab.page.$(each)).boundingBox()),
    );
    expect((box.x + box.width / 2 - slider.x) / slider.width).toBeCloseTo(8000 / recording.frames.at(-1).loop, 1);
    await tab.page.click(mark);
    await tab.press("v");
    await soon(() => tab.page.evaluate(() => location.hash)).toBe("#loop=8000&fog=agent");
    await tab.page.reload();
    await tab.expectText(CURRENT).toMatch(/^5:57\s+attack\s*$/);
    await tab.expectVisible([CURRENT, "#players p"]);
    expect(await tab.loop()).toBe(8000);
    await tab.page.evaluate(() => Object.assign(location, { hash: "#loop=-5&fog=<b>" }) && null);
    await soon(() => tab.loop()).toBe(0);
  });

  test("a click selects what the chosen fog shows, and the camera pans and zooms", async () => {
    const [tab, recording] = [await openTab(), melee()];
    const { map, agents } = recording.header;
    const halls = Playback.of(recording)
      .momentAt(0)
      .entities.filter(({ type }) => type.footprint);
    const [own, enemy] = [agents[0], 1 - agents[0]].map((seat) => halls.find((hall) => hall.seat === seat));
    await tab.show(recording, 0);
    const pictures = [await tab.mapPixels()];
    await tab.clickOnMap(enemy, map);
    await tab.expectText("#inspector").toContain("EnemyAI");
    await tab.expectVisible(["#inspector dd"]);

    await tab.page.select("#fog", "agent");
    await tab.clickOnMap(enemy, map);
    await tab.expectText("#inspector").toContain("Click a unit");
    pictures.push(await tab.mapPixels());
    await tab.clickOnMap(own, map);
    await tab.expectText("#inspector").toMatch(/Nexus.*Agent.*1000 \/ 1000/s);
    await tab.press("Escape");
    await tab.press("v");
    await tab.expectText("#legend").not.toContain("Nexus");
    pictures.push(await tab.mapPixels());

    await tab.page.mouse.move(700, 420);
    await tab.page.mouse.wheel({ deltaY: -500 });
    await soon(async () => pictures.includes(await tab.mapPixels())).toBe(false);
    pictures.push(await tab.mapPixels());
    await tab.page.mouse.down();
    await tab.page.mouse.move(640, 360, { steps: 2 });
    await tab.page.mouse.up();
    pictures.push(await tab.mapPixels());
    expect(new Set(pictures).size).toBe(5);
    await tab.press("0");
    expect((await tab.mapPixels()) === pictures[2]).toBe(true);
  });

  test("an exported file asks for nothing, keeps text as text, and draws names that it does not know", async () => {
    const text = `</script><img src=x><!-- $& $' "é"`;
    const [tab, recording] = [await openTab(), micro()];
    const { header, frames } = recording;
    header.seed = header.options.scenario = text;
    for (const named of [header.map, ...header.players, ...header.types]) named.name = text;
    Object.assign(frames[0], {
      plan: [text],
      steps: [{ loop: 0, endLoop: 0, actions: [text], rewards: [1.5], refusals: [{ agent: 0, reason: text }] }],
      effects: [{ name: text, seat: 0, x: 9, y: 9, radius: 2 }],
    });
    const out = join(newFolder(), "game.html");
    execFileSync(process.execPath, ["dist/cli.js", "view", save(recording), "--out", out]);
    const requests = [];
    tab.page.on("request", (request) => requests.push(request.url()));
    await tab.page.goto(`${pathToFileURL(out).href}#loop=0`);
    await tab.expectText("#return").toBe("return 1.5");
    await tab.clickOnMap(Playback.of(recording).momentAt(0).entities[0], header.map);
    for (const id of ["title", "players", "inspector", "legend", "plan", "steps"])
      await tab.expectText(`#${id}`).toContain(text);
    expect(await tab.page.$("img")).toBeNull();
    expect(requests.filter((url) => !/^(data:|file:.*game\.html)/.test(url))).toEqual([]);
    await tab.press(".");
    await soon(() => tab.page.evaluate(() => location.hash)).toBe("#loop=8");
  });

  test("a folder shows only its list, with the error of a damaged file, and opens a game", async () => {
    const [tab, folder] = [await openTab(), newFolder()];
    await tab.visit(serveRecordings(folder, 0));
    await tab.expectText("#notice").toBe("No recordings yet");
    writeFileSync(join(folder, "<b>damaged.pylon"), "no recording");
    save(melee(), folder, "a #1&2.pylon");
    await tab
      .expectText("#listing")
      .toMatch(/a #1&2.pylon\tMelee-v0\tstandard\tsmall\t1\tEnemyAI, level 5, \w+\tTime limit\t2:00/);
    await tab.expectText("#listing").toMatch(/<b>damaged.pylon is damaged/);
    await tab.expectVisible(["#listing td"]);
    expect((await tab.text("aside, footer")).trim()).toBe("");
    await Promise.all([tab.page.waitForNavigation(), tab.page.click("#listing a")]);
    await soon(() => tab.loop()).toBeGreaterThan(60);
    await Promise.all([tab.page.waitForNavigation(), tab.page.click("#back")]);
    await tab.expectText("#listing").toContain("Melee-v0");
  });
});
