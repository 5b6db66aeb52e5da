/** What python-sc2's example bots rely on. */
import { expect, test } from "vitest";
import { Api } from "../../../envs/sc2/protocol/messages.js";
import { AbilityId, MAKING_IDS } from "../../../envs/sc2/raw/ids.js";
import { Match } from "../../../src/bots/match.js";
import { Unit } from "../../../src/catalog/ids.js";
import { worldHash } from "../../../src/game/index.js";
import { Client, COMPUTER, PARTICIPANT, present } from "./api-client.js";

const TEN_MINUTES = 13_440;

test("a queued stop leaves the orders before it, and a plain one ends them", async () => {
  const client = await Client.start();
  const marine = await client.create("Marine", 10, 10);
  await client.order(AbilityId.Move, marine, { x: 30, y: 10 });
  expect(await client.order(AbilityId.Stop, marine, undefined, true)).toBe("Success");
  expect(await client.orders(marine)).toEqual([[AbilityId.Move, 30, 10]]);
  await client.order(AbilityId.Stop, marine);
  expect(await client.orders(marine)).toEqual([]);
});

test("the Easy computer plays as EnemyAI's level 2 does", async () => {
  const computer = { ...COMPUTER, difficulty: Api.Difficulty.Easy };
  const client = await Client.start("Melee", Api.Race.Terran, { player_setup: [PARTICIPANT, computer] });
  const match = new Match({ map: "small", fog: true, rules: "ladder", version: "v1" }, ["terran", "zerg"], "1");
  match.seatBot(1, { level: 2 }, "1");
  match.playTo(TEN_MINUTES);
  await client.step(TEN_MINUTES);
  expect(worldHash(present(client.session.game?.running).g)).toBe(worldHash(match.game));
});

test("a Hatchery sends its Drones to one rally point, and the rest to another", async () => {
  const [RALLY_UNITS, RALLY_WORKERS] = [3673, 3690];
  const client = await Client.start("Melee", Api.Race.Zerg);
  await client.cheat("all_resources");
  const [{ tag: hatchery, pos }] = await client.units("Hatchery");
  const [forUnits, forWorkers] = [4, -4].map((dy) => ({ x: present(pos).x, y: present(pos).y + dy }));
  const larvae = (await client.units("Larva")).map(({ tag }) => tag);
  for (const [i, type] of [Unit.Drone, Unit.Overlord].entries())
    await client.order(present(MAKING_IDS[type]).id, larvae[i]);
  await client.step(100);
  expect(await client.order(RALLY_WORKERS, hatchery, forWorkers)).toBe("Success");
  expect(await client.order(RALLY_UNITS, hatchery, forUnits)).toBe("Success");
  expect((await client.unit(hatchery)).rally_targets).toMatchObject([{ point: forUnits }, { point: forWorkers }]);
  await client.step(600);
  for (const [i, goal] of [forWorkers, forUnits].entries()) {
    const { x, y } = present((await client.unit(larvae[i])).pos);
    expect(Math.hypot(x - goal.x, y - goal.y)).toBeLessThan(1);
  }

  // A right click on a resource moves only the Drones' point.
  const patch = present((await client.observe()).units.find(({ mineral_contents }) => mineral_contents > 0));
  await client.order(AbilityId.Smart, hatchery, patch.tag);
  expect((await client.unit(hatchery)).rally_targets).toMatchObject([{ point: forUnits }, { tag: patch.tag }]);
});
