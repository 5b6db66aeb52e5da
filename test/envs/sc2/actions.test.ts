import { describe, expect, it } from "vitest";
import { Api } from "../../../envs/sc2/protocol/messages.js";
import { allCommands } from "../../../envs/sc2/raw/commands.js";
import { MAKING_IDS } from "../../../envs/sc2/raw/ids.js";
import { ABILITIES } from "../../../src/catalog/abilities.js";
import { Aim } from "../../../src/catalog/kinds.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import { Client, present } from "./api-client.js";

// biome-ignore format: a table reads better with several entries to a line
const Id = {
  Smart: 1, Stop: 3665, Move: 3794, Attack: 3674, Gather: 3666, Cancel: 3659, CancelLast: 3671, Stim: 3675, Load: 3668,
  UnloadAllAt: 3669, TechLab: 3682, Lift: 3679, InfantryWeapons: 3698, Repair: 3685, Depot: 319, Refinery: 320,
  Marine: 560, Storm: 1036, Archon: 1766, WarpStalker: 1414, Zergling: 1343, Baneling: 80, Lair: 1216,
};

const nearest = (units: Api.Unit[], { pos }: Api.Unit) =>
  units.toSorted((a, b) => {
    const [first, second] = [a, b].map((unit) =>
      Math.hypot(present(unit.pos).x - present(pos).x, present(unit.pos).y - present(pos).y),
    );
    return first - second;
  })[0];

async function richField(race?: Api.Race): Promise<Client> {
  const client = await Client.start("Field", race);
  await client.cheat("all_resources", "food");
  return client;
}

it("has a command for all that the catalog lets a player order", () => {
  const ids = [
    ...PRODUCTS.filter(({ how }) => how).map(({ id, name }) => [name, MAKING_IDS[id]?.id]),
    ...ABILITIES.filter(({ aim, gameId }) => aim !== Aim.none && gameId).map(({ name, gameId }) => [name, gameId]),
  ];
  expect(ids.filter(([, id]) => !allCommands().has(id as number))).toEqual([]);
});

describe("orders", () => {
  it("take generic ids, and are listed with specific ones", async () => {
    const client = await Client.start();
    const marine = await client.create("Marine", 20, 20);
    const depot = await client.create("SupplyDepot", 27, 20, 2);
    await client.order(Id.Move, marine, { x: 20, y: 22 });
    await client.order(Id.Attack, marine, depot, true);
    await client.order(Id.Attack, marine, { x: 30, y: 30 }, true);
    expect(await client.orders(marine)).toEqual([
      [16, 20, 22],
      [23, depot],
      [23, 30, 30],
    ]);
    await client.order(Id.Stop, marine);
    expect(await client.orders(marine)).toEqual([]);
  });

  it("give the reason for a refusal", async () => {
    const client = await Client.start();
    const [scv, marine] = [await client.create("SCV", 20, 20), await client.create("Marine", 22, 20)];
    expect(await client.order(Id.Depot, scv, { x: 25, y: 25 })).toBe("NotEnoughMinerals");
    expect(await client.order(Id.Stim, marine)).toBe("TechRequirementsNotMet");
    expect(await client.order(Id.Storm, marine, { x: 25, y: 25 })).toBe("NotSupported");
    expect(await client.order(Id.Stop, 12345)).toBe("YouCantControlThatUnit");
    expect(await client.order(Id.Move, marine)).toBe("CantTargetThatUnit");
  });

  it("send a unit to a building that is only remembered", async () => {
    const client = await Client.start();
    const scout = await client.create("Observer", 50, 50);
    const depot = await client.create("SupplyDepot", 52, 52, 2);
    await client.debug({ kill_unit: { tag: [scout] } });
    const marine = await client.create("Marine", 10, 10);
    expect(await client.order(Id.Attack, marine, depot)).toBe("Success");
    expect(await client.orders(marine)).toEqual([[23, 52, 52]]);
  });

  it("reach a whole group for Stim, and its nearest caster for a spell", async () => {
    const client = await Client.start();
    await client.cheat("upgrade");
    const bio = [await client.create("Marine", 10, 10), await client.create("Marauder", 12, 10)];
    const templars = [await client.create("HighTemplar", 20, 20), await client.create("HighTemplar", 30, 30)];
    await client.debug(
      ...templars.map((unit_tag) => ({ unit_value: { unit_tag, value: 100, unit_value: 1 as const } })),
    );
    await client.order(Id.Stim, bio);
    await client.order(Id.Storm, templars, { x: 36, y: 36 });
    expect([(await client.unit(bio[0])).buff_ids, (await client.unit(bio[1])).buff_ids]).toEqual([[27], [24]]);
    expect([await client.orders(templars[0]), await client.orders(templars[1])]).toEqual([[], [[Id.Storm, 36, 36]]]);
  });

  it("merge a pair of Templar", async () => {
    const client = await Client.start();
    const pair = [await client.create("HighTemplar", 20, 20), await client.create("DarkTemplar", 25, 20)];
    await client.order(Id.Archon, pair);
    expect(await client.orders(pair[1])).toEqual([[1767, pair[0]]]);
    await client.step(300);
    expect(await client.units("Archon")).toMatchObject([{ build_progress: 1 }]);
  });

  it("load by a right click or by the carrier's ability, and unload in flight", async () => {
    const client = await Client.start();
    const [medivac, bunker] = [await client.create("Medivac", 20, 20), await client.create("Bunker", 30.5, 20.5)];
    const marines = [await client.create("Marine", 22, 20), await client.create("Marine", 26, 20)];
    await client.order(Id.Smart, marines[0], medivac);
    await client.order(Id.Load, bunker, marines[1]);
    await client.step(60);
    expect(await client.units("Marine")).toEqual([]);
    expect(await client.unit(medivac)).toMatchObject({
      passengers: [{ tag: marines[0] }],
      cargo_space_taken: 1,
      cargo_space_max: 8,
    });
    await client.order(Id.UnloadAllAt, medivac, medivac);
    expect(await client.units("Marine")).toMatchObject([{ tag: marines[0] }]);
  });

  it("switch an autocast", async () => {
    const client = await richField();
    const [scv, hellion] = [await client.create("SCV", 20, 20), await client.create("Hellion", 22, 20)];
    await client.debug({ unit_value: { unit_tag: hellion, unit_value: 2, value: 10 } });
    await client.step(50);
    expect((await client.unit(hellion)).health).toBe(10);
    await client.ask({
      action: { actions: [{ action_raw: { toggle_autocast: { ability_id: Id.Repair, unit_tags: [scv] } } }] },
    });
    await client.step(50);
    expect((await client.unit(hellion)).health).toBeGreaterThan(10);
  });
});

describe("production", () => {
  it("lists each queued item with its progress, and cancels the last", async () => {
    const client = await richField();
    const barracks = await client.create("Barracks", 20.5, 20.5);
    for (let i = 0; i < 3; i++) await client.order(Id.Marine, barracks);
    await client.order(Id.CancelLast, barracks);
    await client.step(100);
    expect((await client.unit(barracks)).orders).toMatchObject([
      { ability_id: Id.Marine, progress: 0.25 },
      { ability_id: Id.Marine, progress: 0 },
    ]);
  });

  it("keeps a builder's order as it walks and builds, and lets another finish the work", async () => {
    const client = await richField();
    const scv = await client.create("SCV", 20, 20);
    await client.order(Id.Depot, scv, { x: 26, y: 20 });
    expect(await client.units("SupplyDepot")).toMatchObject([{ display_type: Api.DisplayType.Placeholder }]);
    await client.step(100);
    expect(await client.orders(scv)).toEqual([[Id.Depot, 26, 20]]);
    await client.debug({ kill_unit: { tag: [scv] } });
    const [depot] = await client.units("SupplyDepot");
    await client.order(Id.Smart, await client.create("SCV", 22, 20), depot.tag);
    await client.step(500);
    expect((await client.unit(depot.tag)).build_progress).toBe(1);
  });

  it("builds a Refinery on a geyser's tag, and its builder then mines there", async () => {
    const client = await Client.start("Melee");
    await client.cheat("minerals");
    const [scv] = await client.units("SCV");
    const geyser = nearest(await client.units(342), scv);
    await client.order(Id.Refinery, scv.tag, geyser.tag);
    expect(await client.orders(scv.tag)).toEqual([[Id.Refinery, geyser.tag]]);
    await client.step(900);
    expect(await client.units("Refinery")).toMatchObject([{ assigned_harvesters: 1, ideal_harvesters: 3 }]);
    expect((await client.observe()).player_common?.vespene).toBeGreaterThan(0);
  });

  it("mines as fast when the order is repeated at every step", async () => {
    const banks = [];
    for (const repeats of [1, 100]) {
      const client = await Client.start("Melee");
      const [{ tag, orders }] = await client.units("SCV");
      for (let i = 0; i < 100; i++) {
        if (i < repeats) await client.order(Id.Gather, tag, orders[0].target_unit_tag);
        await client.step(4);
      }
      banks.push((await client.observe()).player_common?.minerals);
    }
    expect(banks[1]).toBe(banks[0]);
  });

  it("researches the next level for a generic id", async () => {
    const client = await richField();
    await client.cheat("upgrade");
    await client.create("Armory", 30.5, 20.5);
    const bay = await client.create("EngineeringBay", 20.5, 20.5);
    await client.order(Id.InfantryWeapons, bay);
    expect(await client.orders(bay)).toEqual([[653]]);
  });

  it("flies a building to where it is to have its add-on", async () => {
    const client = await richField();
    const barracks = await client.create("Barracks", 20.5, 20.5);
    await client.order(Id.TechLab, barracks, { x: 24.5, y: 20.5 });
    await client.step(250);
    expect(await client.orders(barracks)).toEqual([[421]]);
    await client.step(400);
    const [lab] = await client.units("BarracksTechLab");
    expect(await client.unit(barracks)).toMatchObject({ pos: { x: 24.5, y: 20.5 }, add_on_tag: lab.tag });
  });

  it("turns Gateways into Warp Gates by themselves, which then warp in and rest", async () => {
    const client = await richField(Api.Race.Protoss);
    await client.create("Pylon", 20, 20);
    await client.create("CyberneticsCore", 23.5, 20.5);
    const gate = await client.create("Gateway", 16.5, 20.5);
    await client.cheat("upgrade");
    await client.step(200);
    expect(await client.abilities(gate)).toContain(Id.WarpStalker);
    expect(await client.order(Id.WarpStalker, gate, { x: 20, y: 24 })).toBe("Success");
    expect(await client.abilities(gate)).not.toContain(Id.WarpStalker);
  });

  it("shows a morph as the order of an egg or a building, and cancels it", async () => {
    const client = await Client.start("Melee", Api.Race.Zerg);
    await client.cheat("all_resources", "tech_tree");
    const [[larva], [hatchery]] = [await client.units("Larva"), await client.units("Hatchery")];
    await client.order(Id.Zergling, larva.tag);
    await client.order(Id.Lair, hatchery.tag);
    expect(await client.units("Egg")).toMatchObject([{ tag: larva.tag, orders: [{ ability_id: Id.Zergling }] }]);
    expect(await client.orders(hatchery.tag)).toEqual([[Id.Lair]]);
    await client.order(Id.Cancel, hatchery.tag);
    expect(await client.orders(hatchery.tag)).toEqual([]);
  });

  it("takes a building's right click for its rally point", async () => {
    const client = await Client.start();
    const barracks = await client.create("Barracks", 20.5, 20.5);
    await client.order(Id.Smart, barracks, { x: 30, y: 31 });
    expect((await client.unit(barracks)).rally_targets).toMatchObject([{ point: { x: 30, y: 31 } }]);
  });
});
