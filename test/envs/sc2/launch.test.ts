import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { Connection, connect } from "../../../envs/sc2/client/connection.js";
import { host } from "../../../envs/sc2/launch/host.js";
import { install } from "../../../envs/sc2/launch/install.js";
import { LaunchedProcess } from "../../../envs/sc2/launch/process.js";
import { generatedDocument } from "../../../envs/sc2/maps/generated.js";
import { mapLibrary } from "../../../envs/sc2/maps/library.js";
import { Api } from "../../../envs/sc2/protocol/messages.js";
import { listen } from "../../../envs/sc2/server/socket.js";
import { COMPUTER, MAPS, OPTIONS, PARTICIPANT } from "./api-client.js";

const EXECUTABLE = "Versions/Base76811/SC2_x64";
const command = ["node"];
const { Victory, Defeat } = Api.Result;

function folderWith(files: Record<string, string> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "sc2 it's-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

async function freePort(): Promise<number> {
  const listener = await listen({ handle: async (request) => request });
  await listener.close();
  return listener.port;
}

function launch() {
  const launched = new LaunchedProcess(MAPS);
  onTestFinished(() => launched.disconnect());
  return Object.assign(new Connection((request) => launched.handle(request)), { launched });
}

async function resultsOf(client: Connection) {
  return (await client.ask("observation", {})).player_result.map(({ result }) => result);
}

test("install refuses a folder with anything else in it, and writes nothing", () => {
  const real = folderWith({ [EXECUTABLE]: "the real game" });
  expect(() => install(real, { command })).toThrow(/has files that pylon-gym did not install/);
  expect(readdirSync(real)).toEqual(["Versions"]);
  expect(() => install(join(real, EXECUTABLE), { command })).toThrow(/Cannot install in/);
  expect(readFileSync(join(real, EXECUTABLE), "utf8")).toBe("the real game");
});

test("a second install keeps real maps, and refuses once the real game is there", () => {
  const root = folderWith();
  install(root, { command });
  writeFileSync(join(root, "Maps/AcropolisLE.SC2Map"), "a real map");
  install(root, { command });
  expect(readFileSync(join(root, "Maps/AcropolisLE.SC2Map"), "utf8")).toBe("a real map");
  writeFileSync(join(root, EXECUTABLE), "the real game");
  expect(() => install(root, { command })).toThrow(/SC2_x64 is not pylon-gym's/);
});

test.each([
  [{ "Real.SC2Map": "" }, /has no map files/],
  [{ "Bad.json": "{}" }, /Bad\.json.*width/s],
])("install checks the maps before it writes: %j", (files, message) => {
  const root = join(folderWith(), "game");
  expect(() => install(root, { command, maps: folderWith(files) })).toThrow(message);
  expect(existsSync(root)).toBe(false);
});

test("a map file is found under any spelling, and any other name is generated with a notice", () => {
  const root = folderWith();
  const document = JSON.stringify({ ...generatedDocument("Flat32"), name: "Salt Pan LE" });
  install(root, { command, maps: folderWith({ "season/SaltPanLE.json": document }) });
  const notices: string[] = [];
  const maps = mapLibrary(join(root, "Maps"), (notice) => notices.push(notice));
  for (const path of ["(2)SaltPanLE.SC2Map", "Salt Pan LE.SC2Map", "SaltPanAIE.SC2Map"]) {
    expect(maps.list()).toContain(path);
    expect(maps.open(path).name).toBe("Salt Pan LE");
  }
  expect(notices).toEqual([]);
  expect(maps.open("Melee/Flat48.SC2Map").name).toBe("Flat48 (generated)");
  expect(notices).toEqual([expect.stringMatching(/no map file for Flat48/)]);
  expect(() => maps.open("mini_games/MoveToBeacon.SC2Map")).toThrow(/has a script of its own/);
  expect(() => maps.open("")).toThrow(/by its file's name/);
});

test("a path that a client names is not read", () => {
  const outside = folderWith({ "Flat32.json": JSON.stringify({ ...generatedDocument("Flat32"), name: "Outside" }) });
  expect(mapLibrary(folderWith(), () => {}).open(join(outside, "Flat32.json")).name).toBe("Flat32 (generated)");
});

test.skipIf(process.platform === "win32")("the installed program answers on its port, and exits on quit", async () => {
  const root = folderWith();
  expect(spawnSync(process.execPath, ["dist/cli.js", "sc2", "install", root]).status).toBe(0);
  const port = await freePort();
  const game = spawn(join(root, EXECUTABLE), ["-listen", "127.0.0.1", "-port", `${port}`, "-verbose"]);
  onTestFinished(() => void game.kill());
  const exited = once(game, "exit");
  let client: Connection | undefined;
  while (!client && game.exitCode === null)
    client = await connect(`ws://127.0.0.1:${port}`).catch(() => sleep(50, undefined));
  expect((await client?.ask("available_maps", {}))?.local_map_paths).toContain("SMAC_Maps/3m.SC2Map");
  await client?.ask("quit", {});
  expect(await exited).toEqual([0, null]);
});

test("two launched processes meet on the game's port, game after game", async () => {
  const [first, second] = [launch(), launch()];
  const request = { race: Api.Race.Terran, options: OPTIONS, server_ports: { game_port: await freePort() } };
  for (const loser of [first, second]) {
    // python-sc2's second player may ask before the game exists.
    const early = loser === first ? second.ask("join_game", request) : undefined;
    await first.ask("create_game", { local_map: { map_path: "Melee" }, player_setup: [PARTICIPANT, PARTICIPANT] });
    const joined = await Promise.all([first.ask("join_game", request), early ?? second.ask("join_game", request)]);
    expect(joined.map(({ player_id }) => player_id)).toEqual([1, 2]);
    const steps = await Promise.all([first, second].map((client) => client.ask("step", { count: 8 })));
    expect(steps.map(({ simulation_loop }) => simulation_loop)).toEqual([8, 8]);
    const winner = loser === first ? second : first;
    // python-sc2 ends both processes as soon as one player is done, so the loser must wait for the winner.
    const leaving = loser.ask("leave_game", {});
    await winner.askInGame("step", { count: 8 });
    expect(await resultsOf(winner)).toEqual(loser === first ? [Defeat, Victory] : [Victory, Defeat]);
    expect(await Promise.race([leaving, sleep(50, "waits")])).toBe("waits");
    await Promise.all([winner.ask("leave_game", {}), leaving]);
    expect([first.status, second.status]).toEqual([Api.Status.launched, Api.Status.launched]);
  }
  await first.launched.close();
});

test("the second process says so when the first is gone", async () => {
  const [first, second] = [launch(), launch()];
  const request = { race: Api.Race.Zerg, options: OPTIONS, server_ports: { game_port: await freePort() } };
  const creation = { local_map: { map_path: "Field" }, player_setup: [PARTICIPANT, PARTICIPANT] };
  await first.ask("create_game", creation);
  await Promise.all([first, second].map((client) => client.ask("join_game", request)));
  await first.ask("create_game", creation);
  await expect(second.ask("step", { count: 1 })).rejects.toThrow(/The other player's process.* is gone/);
  await expect(second.ask("join_game", { ...request, server_ports: { game_port: 70_000 } })).rejects.toThrow(/no port/);
});

test("a ladder bot joins the game that waits, and loses if it goes away", async () => {
  const { game, ports, close } = await host(MAPS.open("Melee"), { player_setup: [PARTICIPANT, COMPUTER] }, [0]);
  const bot = await connect(`ws://127.0.0.1:${ports[0]}`);
  const other = await bot.ask("create_game", { local_map: { map_path: "Field" }, player_setup: [PARTICIPANT] });
  expect(other.error_details).toMatch(/serves one game/);
  await bot.ask("join_game", { race: Api.Race.Protoss, options: OPTIONS, server_ports: { game_port: 1 } });
  expect((await bot.ask("step", { count: 4 })).simulation_loop).toBe(4);
  bot.close();
  expect((await game.ended).map(({ result }) => result)).toEqual([Defeat, Victory]);
  await close();
});

test("each of two ladder bots is the player of its port, whichever comes first", async () => {
  const { ports, close } = await host(MAPS.open("Field"), { player_setup: [PARTICIPANT, PARTICIPANT] }, [0, 0]);
  const bots = await Promise.all(ports.toReversed().map((port) => connect(`ws://127.0.0.1:${port}`)));
  const joined = await Promise.all(bots.map((bot) => bot.ask("join_game", { race: Api.Race.Zerg, options: OPTIONS })));
  expect(joined.map(({ player_id }) => player_id)).toEqual([2, 1]);
  for (const bot of bots) bot.close();
  await close();
});
