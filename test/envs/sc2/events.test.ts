/** What an observation says has happened: alerts, and orders that failed after they were accepted. */
import { describe, expect, it } from "vitest";
import { Api } from "../../../envs/sc2/protocol/messages.js";
import { AlertWatch } from "../../../envs/sc2/raw/alerts.js";
import { AbilityId, MAKING_IDS } from "../../../envs/sc2/raw/ids.js";
import { ABILITIES } from "../../../src/catalog/abilities.js";
import { Ability, type UnitName, type UpgradeName } from "../../../src/catalog/ids.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import { typeNamed } from "../../../src/catalog/units.js";
import { Client, present, resultName } from "./api-client.js";

const idFor = (name: UnitName | UpgradeName) =>
  present(MAKING_IDS[PRODUCTS.findIndex((each) => each.name === name)]).id;

async function richClient(race: Api.Race = Api.Race.Terran, map = "Field"): Promise<Client> {
  const client = await Client.start(map, race);
  await client.cheat("all_resources", "food", "tech_tree");
  return client;
}

/** Those of every observation, by name. */
async function alertsIn(client: Client, loops: number, stepLoops = 8): Promise<string[]> {
  const alerts: Api.Alert[] = [];
  for (let loop = 0; loop < loops; loop += stepLoops) {
    await client.step(stepLoops);
    alerts.push(...(await client.observe()).alerts);
  }
  return alerts.map((alert) => present(Object.entries(Api.Alert).find(([, value]) => value === alert))[0]);
}

async function errorsIn(client: Client, loops: number) {
  await client.step(loops);
  const { action_errors } = await client.observe();
  return action_errors.map(({ unit_tag, ability_id, result }) => [unit_tag, ability_id, resultName(result)]);
}

describe("alerts", () => {
  it.each([
    ["CommandCenter", "SCV", "TrainWorkerComplete"],
    ["Barracks", "Marine", "TrainUnitComplete"],
    ["Barracks", "BarracksReactor", "AddOnComplete"],
    ["CommandCenter", "OrbitalCommand", "UpgradeComplete"],
    ["EngineeringBay", "HiSecAutoTracking", "ResearchComplete"],
    ["SCV", "SupplyDepot", "BuildingComplete"],
    ["Larva", "Drone", "TrainWorkerComplete"],
    ["Larva", "Zergling", "TrainUnitComplete"],
    ["Zergling", "Baneling", "MorphComplete"],
  ] as const)("a %s that makes a %s gives one %s", async (maker, product, alert) => {
    const client = await richClient();
    const tag = await client.create(maker, 20.5, 20.5);
    const site = maker === "SCV" ? { x: 24, y: 20 } : undefined;
    expect(await client.order(idFor(product), tag, site)).toBe("Success");
    await client.observe();
    expect(await alertsIn(client, 1400, 50)).toEqual([alert]);
  });

  it("tells of hits, and only while they land", async () => {
    const client = await richClient();
    await client.create("SupplyDepot", 20, 20);
    const marine = await client.create("Marine", 24, 20, 2);
    expect(new Set(await alertsIn(client, 48))).toEqual(new Set(["BuildingUnderAttack"]));
    await client.debug({ kill_unit: { tag: [marine] } });
    expect(await alertsIn(client, 48)).toEqual([]);
  });

  it.each([1, 7, 8])("reports the enemy's nuke once, in the fog too, with steps of %i loops", async (stepLoops) => {
    const client = await richClient();

    const academy = await client.create("GhostAcademy", 40.5, 40.5);
    const ghost = await client.create("Ghost", 30, 30);
    expect(await client.order(idFor("Nuke"), academy)).toBe("Success");
    expect(await alertsIn(client, 1000, 100)).toEqual(["NukeComplete"]);
    const enemy = new AlertWatch(present(client.session.game?.running).g, 1);
    expect(await client.order(present(ABILITIES[Ability.TacNukeStrike].gameId), ghost, { x: 22, y: 30 })).toBe(
      "Success",
    );
    const heard: Api.Alert[] = [];
    for (let i = 0; i < 20; i++) {
      expect(await alertsIn(client, stepLoops, stepLoops)).toEqual([]);
      heard.push(...enemy.look(0));
    }
    expect(heard).toEqual([Api.Alert.NuclearLaunchDetected]);
  });

  it("reports the enemy's Nydus Worm once", async () => {
    const client = await richClient();
    await client.debug({
      create_unit: { unit_type: typeNamed("NydusCanal").gameId, owner: 2, pos: { x: 40.5, y: 40.5 }, quantity: 1 },
    });
    expect(await alertsIn(client, 32)).toEqual(["NydusWormDetected"]);
  });
});

describe("action_errors", () => {
  const DEPOT = idFor("SupplyDepot");
  const SITE = { x: 40, y: 20 };

  it.each([false, true])("names a worker that finds a hidden unit on its site, once; queued: %s", async (isQueued) => {
    const client = await richClient();
    const scv = await client.create("SCV", 20, 20);
    await client.create("ZerglingBurrowed", SITE.x, SITE.y, 2);
    if (isQueued) await client.order(AbilityId.Move, scv, { x: 24, y: 24 });
    expect(await client.order(DEPOT, scv, SITE, isQueued)).toBe("Success");
    expect(await errorsIn(client, 40)).toEqual([]);
    expect(await errorsIn(client, 200)).toEqual([[scv, DEPOT, "CantBuildLocationInvalid"]]);
    expect(await errorsIn(client, 8)).toEqual([]);
  });

  it("gives the reason why a queued order was dropped", async () => {
    const client = await Client.start();
    const scv = await client.create("SCV", 20, 20);
    await client.order(AbilityId.Move, scv, { x: 24, y: 24 });
    expect(await client.order(DEPOT, scv, SITE, true)).toBe("Success");
    expect(await errorsIn(client, 100)).toEqual([[scv, DEPOT, "NotEnoughMinerals"]]);
  });

  it("has none for a building that is begun, or for an order that the player replaces", async () => {
    const client = await richClient();
    const [first, second] = [await client.create("SCV", 20, 20), await client.create("SCV", 20, 30)];
    await client.order(DEPOT, first, SITE);
    await client.order(DEPOT, second, { x: 40, y: 30 });
    await client.step(8);
    await client.order(AbilityId.Stop, second);
    expect(await errorsIn(client, 200)).toEqual([]);
    expect(await client.units("SupplyDepot")).toHaveLength(1);
  });
});
