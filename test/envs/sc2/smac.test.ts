/** What SMAC and SMACv2 do to their maps, and what they wait for. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { fileOf } from "../../../envs/micro/v1/options.js";
import { scenarioOf } from "../../../envs/micro/v1/scenario.js";
import { readRecording } from "../../../envs/recording/files.js";
import { mapLibrary } from "../../../envs/sc2/maps/library.js";
import { Api } from "../../../envs/sc2/protocol/messages.js";
import { Session } from "../../../envs/sc2/server/session.js";
import { SMAC_MAP_NAMES } from "../../../envs/sc2/smac/maps.js";
import { typeNamed } from "../../../src/catalog/units.js";
import { checkRecording } from "../../../src/recording/check.js";
import { Client, COMPUTER, PARTICIPANT, present } from "./api-client.js";

async function launch(name: string): Promise<Client> {
  const client = new Client(new Session(mapLibrary(undefined, () => {})));
  const local_map = { map_path: `SMAC_Maps/${name}.SC2Map` };
  await client.ask({ create_game: { local_map, player_setup: [PARTICIPANT, COMPUTER], random_seed: 1 } });
  await client.ask({ join_game: { race: Api.Race.Terran, options: { raw: true } } });
  return client;
}

async function armiesOf(client: Client): Promise<Api.Unit[][]> {
  const { units } = await client.observe();
  return [1, 2].map((player) => units.filter(({ owner }) => owner === player));
}

async function reset(client: Client): Promise<void> {
  await client.debug({ kill_unit: { tag: (await client.observe()).units.map(({ tag }) => tag) } });
  await client.step(2);
}

test.each(SMAC_MAP_NAMES.filter((name) => name !== "32x32_flat"))(
  "%s has both armies in each episode",
  async (name) => {
    const client = await launch(name);
    const sizes = scenarioOf(fileOf(name)).sides.map(({ size }) => size);
    for (let episode = 0; episode < 2; episode++) {
      expect((await armiesOf(client)).map(({ length }) => length)).toEqual(sizes);
      await client.step(40);
      await reset(client);
    }
  },
);

test("allies have ids of their own in alphabetical order, and enemies the game's", async () => {
  const [allies, enemies] = await armiesOf(await launch("MMM"));
  const least = Math.min(...allies.map(({ unit_type }) => unit_type));
  const countOf = (army: Api.Unit[]) => (id: number) => army.filter(({ unit_type }) => unit_type === id).length;
  expect([least, least + 1, least + 2].map(countOf(allies))).toEqual([2, 7, 1]);
  const names = ["Marauder", "Marine", "Medivac"] as const;
  expect(names.map((name) => typeNamed(name).gameId).map(countOf(enemies))).toEqual([2, 7, 1]);
});

test("allies that are told nothing never fire, the game never ends, and the recording has every episode", async () => {
  const client = await launch("3m");
  for (let episode = 0; episode < 2; episode++) {
    await client.step(600);
    const [allies, enemies] = await armiesOf(client);
    expect([allies, enemies.map(({ health }) => health)]).toEqual([[], [45, 45, 45]]);
    expect((await client.observe()).player_result).toEqual([]);
    await reset(client);
  }
  const folder = mkdtempSync(join(tmpdir(), "smac-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "game.pylon");
  writeFileSync(path, present((await client.ask({ save_replay: {} })).save_replay?.data));
  expect(checkRecording(readRecording(path), path).intents).toBeGreaterThan(20);
});

test("SMACv2's map is empty, its allies are the last nine types, and enemies come for them", async () => {
  const client = await launch("32x32_flat");
  const types = present((await client.ask({ data: { unit_type_id: true } })).data).units;
  const [marine, medivac] = [types.length - 5, types.length - 4];
  for (let episode = 0; episode < 2; episode++) {
    expect((await client.observe()).units).toEqual([]);
    await client.debug(
      { create_unit: { unit_type: marine, owner: 1, pos: { x: 4, y: 4 }, quantity: 1 } },
      { create_unit: { unit_type: medivac, owner: 1, pos: { x: 3, y: 3 }, quantity: 1 } },
      { create_unit: { unit_type: typeNamed("Zergling").gameId, owner: 2, pos: { x: 28, y: 28 }, quantity: 1 } },
    );
    await client.step(240);
    const [[wounded], [healer]] = [await client.units(marine), await client.units(medivac)];
    expect(wounded.health).toBeLessThan(wounded.health_max);
    expect(healer.orders).toEqual([]);
    await reset(client);
  }
});
