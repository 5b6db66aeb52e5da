import { describe, expect, it } from "vitest";
import { Api } from "../../../envs/sc2/protocol/messages.js";
import type { UnitName } from "../../../src/catalog/ids.js";
import { bitAt, Client, present, resultName } from "./api-client.js";

const { Visible, Snapshot, Hidden } = Api.DisplayType;

describe("an observation", () => {
  it("shows an enemy in sight without its orders, a building out of sight as a snapshot, and no more", async () => {
    const client = await Client.start();
    const scout = await client.create("Overlord", 50, 50);
    await client.create("Zealot", 12, 12, 2);
    const [depot, marine] = [await client.create("SupplyDepot", 52, 52, 2), await client.create("Marine", 48, 50, 2)];
    await client.step(8);
    expect(await client.unit(marine)).toMatchObject({
      display_type: Visible,
      alliance: 4,
      owner: 2,
      orders: [],
      weapon_cooldown: 0,
    });
    await client.debug({ kill_unit: { tag: [scout] } });
    // An attacker shows through the fog for a while.
    await client.step(64);
    const { units, map_state } = await client.observe();
    expect(units).toMatchObject([{ tag: depot, display_type: Snapshot, health: 0 }]);
    const visibility = present(map_state?.visibility?.data);
    expect([visibility[50 * 64 + 50], visibility[12 * 64 + 12]]).toEqual([1, 0]);
  });

  it("lists a melee game's units in an order that changes, so either geyser may come first", async () => {
    const client = await Client.start("Melee");
    const orders = new Set<string>();
    for (let i = 0; i < 8; i++) {
      const geysers = (await client.observe()).units.filter((unit) => unit.vespene_contents > 0);
      orders.add(geysers.map(({ tag }) => tag).join());
      await client.step(4);
    }
    expect(orders.size).toBe(2);
  });

  it("shows a cloaked enemy as hidden until it is detected", async () => {
    const client = await Client.start();
    await client.create("Overlord", 20, 20);
    const templar = await client.create("DarkTemplar", 22, 20, 2);
    expect(await client.create("ZerglingBurrowed", 22, 22, 2)).toBe(0);
    expect(await client.unit(templar)).toMatchObject({
      display_type: Hidden,
      cloak: Api.CloakState.Cloaked,
      health: 0,
    });
    await client.create("Observer", 20, 20);
    expect(await client.unit(templar)).toMatchObject({ display_type: Visible, cloak: Api.CloakState.CloakedDetected });
  });

  it("reports each death once, and none in the fog", async () => {
    const client = await Client.start();
    const own = await client.create("Marine", 10, 10);
    await client.cheat("show_map");
    const far = await client.create("Marine", 50, 50, 2);
    await client.cheat("show_map");
    await client.observe();
    await client.debug({ kill_unit: { tag: [own, far] } });
    await client.step(40);
    expect((await client.observe()).event?.dead_units).toEqual([own]);
    expect((await client.observe()).event).toBeUndefined();
  });

  it("has creep only where it is in sight", async () => {
    const client = await Client.start();
    await client.create("Hatchery", 15.5, 12.5);
    await client.create("Hatchery", 50.5, 50.5, 2);
    const creep = present((await client.observe()).map_state?.creep);
    const row = Array.from({ length: 16 }, (_, i) => bitAt(creep, 16 + i, 12));
    expect(row.join("")).toBe("1111111111000000");
    expect(bitAt(creep, 50, 50)).toBe(0);
  });

  it("has power, upgrades, spells and Force Fields", async () => {
    const client = await Client.start();
    await client.cheat("upgrade");
    const [pylon, sentry] = [await client.create("Pylon", 20, 20), await client.create("Sentry", 24, 20)];
    await client.debug({ unit_value: { unit_tag: sentry, unit_value: 1, value: 200 } });
    await client.order(76, sentry);
    await client.order(1526, sentry, { x: 28, y: 20 });
    await client.step(4);
    const { player, effects } = await client.observe();
    expect(player?.power_sources).toMatchObject([{ tag: pylon, radius: 6.5 }]);
    expect(player?.upgrade_ids).toEqual(expect.arrayContaining([39, 84]));
    expect(effects).toMatchObject([{ effect_id: 2, owner: 1 }]);
    expect(await client.units(135)).toMatchObject([{ pos: { x: 28, y: 20 } }]);
    expect(await client.unit(sentry)).toMatchObject({
      buff_ids: [18],
      armor_upgrade_level: 1,
      shield_upgrade_level: 1,
    });
  });

  it("follows a miner's trip by its orders and its load", async () => {
    const client = await Client.start("Melee");
    const [[{ tag }], [hall]] = [await client.units("SCV"), await client.units("CommandCenter")];
    while ((await client.unit(tag)).buff_ids.length === 0) await client.step(4);
    expect((await client.unit(tag)).buff_ids).toEqual([271]);
    expect(await client.orders(tag)).toEqual([[296, hall.tag]]);
  });

  it("scores mining, kills and damage", async () => {
    const client = await Client.start("Melee");
    const { x, y } = present((await client.units("CommandCenter"))[0].pos);
    await client.create("PhotonCannon", x, y, 2);
    await client.create("Pylon", x, y, 2).then((tag) => client.debug({ kill_unit: { tag: [tag] } }));
    await client.create("Medivac", x, y, 2);
    await client.create("MissileTurret", x, y);
    await client.step(1344);
    const { score, player_common } = await client.observe();
    const details = present(score?.score_details);
    expect(details).toMatchObject({ killed_value_structures: 100, killed_value_units: 200, spent_minerals: 0 });
    expect(details).toMatchObject({ killed_minerals: { army: 100, economy: 100 }, total_damage_dealt: { life: 150 } });
    expect(details.collected_minerals).toBe(present(player_common).minerals - 50);
    expect(details.collection_rate_minerals / details.collected_minerals).toBeCloseTo(1, 0);
  });
});

describe("the pathing grid", () => {
  it("changes with the buildings that the player knows", async () => {
    const client = await Client.start();
    const isOpen = async (x: number, y: number) =>
      bitAt(present((await client.ask({ game_info: {} })).game_info?.start_raw?.pathing_grid), x, y);
    expect(await isOpen(20, 20)).toBe(1);
    const depot = await client.create("SupplyDepot", 20, 20);
    await client.create("SupplyDepot", 50, 50, 2);
    expect([await isOpen(19, 19), await isOpen(20, 20), await isOpen(21, 20), await isOpen(50, 50)]).toEqual([
      0, 0, 1, 1,
    ]);
    await client.order(556, depot);
    await client.step(30);
    await client.create("Observer", 50, 50);
    expect([await isOpen(20, 20), await isOpen(50, 50)]).toEqual([1, 0]);
  });
});

describe("a query", () => {
  it("measures ways round what the player knows, and gives 0 for none", async () => {
    const client = await Client.start();
    const distance = async (x: number) =>
      (await client.query({ pathing: [{ start_pos: { x: 20, y: 31 }, end_pos: { x, y: 31 } }] })).pathing[0].distance;
    expect(await distance(40)).toBe(20);
    for (let y = 2; y < 40; y += 2) await client.create("SupplyDepot", 30, y);
    // Over the wall's two upper corners.
    expect(await distance(40)).toBeCloseTo(2 * Math.hypot(9, 8) + 2, -0.5);
    expect(await distance(30)).toBe(0);
    for (let y = 40; y < 64; y += 2) await client.create("SupplyDepot", 30, y);
    expect(await distance(40)).toBe(0);
  });

  it.each([
    ["Zealot", undefined, true],
    [undefined, "SupplyDepot", true],
    ["Overlord", "DarkTemplar", true],
    ["Observer", "DarkTemplar", false],
    ["Overlord", "SupplyDepotLowered", false],
    ["Overlord", "Changeling", false],
    ["SiegeTankSieged", undefined, false],
  ] as [UnitName | undefined, UnitName | undefined, boolean][])(
    "with an own %s and an enemy %s on a site says %s",
    async (own, enemy, isLegal) => {
      const client = await Client.start();
      if (own) await client.create(own, 30, 30);
      if (enemy) await client.create(enemy, 30, 30, 2);
      const query = { placements: [{ ability_id: 318, target_pos: { x: 30.5, y: 30.5 } }] };
      const { placements } = await client.query({ ...query, ignore_resource_requirements: true });
      expect(placements[0].result === Api.ActionResult.Success).toBe(isLegal);
      expect(resultName((await client.query(query)).placements[0].result)).toBe("NotEnoughMinerals");
    },
  );

  it("lists abilities by research, energy and price", async () => {
    const client = await Client.start();
    const [templar, barracks] = [
      await client.create("HighTemplar", 20, 20),
      await client.create("Barracks", 30.5, 30.5),
    ];
    expect(await client.abilities(templar, true)).not.toContain(1036);
    await client.cheat("upgrade");
    expect(await client.abilities(templar)).not.toContain(1036);
    expect(await client.abilities(templar, true)).toEqual(expect.arrayContaining([1, 4, 16, 23, 1036]));
    expect(await client.abilities(barracks)).not.toContain(560);
    expect(await client.abilities(barracks, true)).toEqual(expect.arrayContaining([560, 195, 452, 421]));
    expect(await client.abilities(barracks, true)).not.toContain(563);
  });
});

describe("debug", () => {
  it("finds room for all that it creates at one point", async () => {
    const client = await Client.start();
    const at = (unit_type: number, quantity: number) => ({
      create_unit: { unit_type, quantity, owner: 1, pos: { x: 32, y: 32 } },
    });
    await client.debug(at(21, 3), at(105, 400));
    expect([(await client.units(21)).length, (await client.units(105)).length]).toEqual([3, 400]);
    expect((await client.send({ debug: { debug: [at(1, 1)] } })).error[0]).toMatch(/cannot create the unit type 1/);
  });

  it("switches damage off and on again", async () => {
    const client = await Client.start();
    const depot = await client.create("SupplyDepot", 20, 20);
    await client.cheat("god");
    await client.create("Marine", 24, 20, 2);
    await client.step(50);
    expect((await client.unit(depot)).health).toBe(400);
    await client.cheat("god");
    await client.step(50);
    expect((await client.unit(depot)).health).toBeLessThan(400);
  });

  it("lifts prices, supply, requirements and build times", async () => {
    const client = await Client.start();
    const barracks = await client.create("Barracks", 20.5, 20.5);
    await client.cheat("free", "food", "tech_tree", "fast_build");
    await client.order(562, barracks);
    await client.step(4);
    expect(await client.units("Ghost")).toHaveLength(1);
    expect((await client.observe()).player_common).toMatchObject({ minerals: 0, vespene: 0, food_used: 2 });
  });

  it("lifts cooldowns, and gives control of the enemy", async () => {
    const client = await Client.start();
    const stalker = await client.create("Stalker", 20, 20);
    const enemy = await client.create("Probe", 24, 20, 2);
    await client.cheat("upgrade", "cooldown", "control_enemy");
    for (const x of [22, 20]) expect(await client.order(3687, stalker, { x, y: 22 })).toBe("Success");
    expect(await client.order(3794, enemy, { x: 30, y: 30 })).toBe("Success");
  });
});
