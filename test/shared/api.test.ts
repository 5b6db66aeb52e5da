/** The server's answers beside the real game's. Those are of a later patch, so balance is not compared. */
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { inRetailFrame } from "../../envs/sc2/maps/retail-frame.js";
import { Api, decode } from "../../envs/sc2/protocol/messages.js";
import { meleeMap } from "../../envs/sc2/server/melee.js";
import { Session } from "../../envs/sc2/server/session.js";
import { PRODUCTS } from "../../src/catalog/products.js";
import { bitAt, Client, COMPUTER, OPTIONS, PARTICIPANT, present } from "../envs/sc2/api-client.js";
import { readMap } from "./map-files.js";

/** There is no screen and no first rally point here, and a carrier's room is given even while it is empty. */
const UNLIKE = ["is_on_screen", "facing", "rally_targets", "cargo_space_max"];

const real = (name: string) => readFileSync(`../shared/api/${name}`);

async function startOn(name: string): Promise<Client> {
  const map = meleeMap({ name, ...inRetailFrame(readMap(`${name}.json`)) });
  const client = new Client(new Session({ open: () => map, list: () => [] }));
  await client.ask({ create_game: { local_map: { map_path: name }, player_setup: [PARTICIPANT, COMPUTER] } });
  await client.ask({ join_game: { race: Api.Race.Terran, options: OPTIONS } });
  return client;
}

/** Each as "id.field". */
function differences<Row>(
  ours: Row[],
  theirs: Row[],
  isListed: (row: Row) => unknown,
  fields: (keyof Row)[],
): string[] {
  expect(ours.filter(isListed).length).toBeGreaterThan(30);
  const differs = (id: number, field: keyof Row) =>
    JSON.stringify(ours[id][field]) !== JSON.stringify(theirs[id][field]);
  return ours.flatMap((row, id) =>
    fields.filter((field) => isListed(row) && differs(id, field)).map((field) => `${id}.${String(field)}`),
  );
}

describe("data", async () => {
  const theirs = decode(Api.readResponseData, real("data.pb"));
  const all = { ability_id: true, unit_type_id: true, upgrade_id: true, buff_id: true, effect_id: true };
  const ours = present((await (await Client.start()).ask({ data: all })).data);

  it("describes abilities alike", () => {
    const fields = ["remaps_to_ability_id", "target", "footprint_radius", "is_building"] as const;
    // These are Recalls that no unit has any more, which are listed like the generic one.
    expect(differences(ours.abilities, theirs.abilities, (row) => row.available, [...fields])).toEqual([
      "1974.target",
      "2368.target",
    ]);
  });

  it("describes the types that are bought alike", () => {
    const bought = new Set(PRODUCTS.filter(({ how }) => how).map(({ name }) => name as string));
    const fields = [
      "name",
      "race",
      "ability_id",
      "tech_alias",
      "unit_alias",
      "mineral_cost",
      "food_required",
      "attributes",
    ] as const;
    // The real table has a type for both Vikings, no ability for ammunition, and no price for an Overlord's morph.
    expect(differences(ours.units, theirs.units, ({ name }) => bought.has(name), [...fields])).toEqual([
      "35.tech_alias",
      "58.ability_id",
      "85.ability_id",
      "893.mineral_cost",
    ]);
  });

  it("describes upgrades and buffs alike", () => {
    // For an Armory's plating the real table names abilities that no Armory has.
    expect(differences(ours.upgrades, theirs.upgrades, (row) => row.name, ["name", "ability_id"])).toEqual(
      [116, 117, 118].map((id) => `${id}.ability_id`),
    );
    expect(differences(ours.buffs, theirs.buffs, (row) => row.name, ["name"])).toEqual([]);
  });
});

describe.each(["AcropolisLE", "Triton"])("the start on %s", async (name) => {
  const client = await startOn(name);
  const theirs = present(decode(Api.readResponseGameInfo, real(`${name}.game_info.pb`)).start_raw);
  const ours = present((await client.ask({ game_info: {} })).game_info?.start_raw);
  const seen = present(decode(Api.readResponseObservation, real(`${name}.observation.pb`)).observation);
  const shown = await client.observe();

  function shareAlike(a?: Api.ImageData, b?: Api.ImageData): number {
    const { x: width, y: height } = present(a?.size);
    const cells = Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]);
    return cells.filter(([x, y]) => bitAt(present(a), x, y) === bitAt(present(b), x, y)).length / cells.length;
  }

  it("has the same frame and grids", () => {
    expect([ours.map_size, ours.playable_area]).toEqual([theirs.map_size, theirs.playable_area]);
    expect(Buffer.compare(present(ours.terrain_height?.data), present(theirs.terrain_height?.data))).toBe(0);
    // The real grid is open under the resources and rocks that the player is yet to see.
    expect(shareAlike(ours.pathing_grid, theirs.pathing_grid)).toBeGreaterThan(0.97);
    expect(shareAlike(ours.placement_grid, theirs.placement_grid)).toBeGreaterThan(0.995);
  });

  it("has the same counts and score", () => {
    expect({ ...shown.player_common, player_id: 0 }).toEqual({ ...seen.player_common, player_id: 0 });
    const { friendly_fire_minerals, friendly_fire_vespene, total_healed, ...counted } = present(
      seen.score?.score_details,
    );
    expect(shown.score).toEqual({ ...seen.score, score_details: counted });
  });

  it("has the same things in the same places, with the same fields", () => {
    const places = (units: Api.Unit[]) =>
      units
        .filter(({ owner }) => owner === 16)
        .map(({ pos }) => `${pos?.x} ${pos?.y}`)
        .sort();
    const kinds = (units: Api.Unit[]) => {
      const fieldsOf = (unit: Api.Unit) =>
        Object.keys(unit).filter((key) => !UNLIKE.includes(key) && [unit[key as keyof Api.Unit]].flat()[0]);
      return [...new Set(units.map((unit) => `${unit.display_type} ${unit.alliance}: ${fieldsOf(unit)}`))].sort();
    };
    expect(places(shown.units)).toEqual(places(present(seen.raw_data).units));
    expect(kinds(shown.units)).toEqual(kinds(present(seen.raw_data).units));
  });
});
