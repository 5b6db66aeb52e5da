/** What python-sc2's example bots rely on. */
import { expect, test } from "vitest";
import { Api } from "../../../envs/sc2/protocol/messages.js";
import { AbilityId } from "../../../envs/sc2/raw/ids.js";
import { Client, COMPUTER, PARTICIPANT } from "./api-client.js";

const LOOPS_PER_MINUTE = 1344;

test("a queued stop leaves the orders before it, and a plain one ends them", async () => {
  const client = await Client.start();
  const marine = await client.create("Marine", 10, 10);
  await client.order(AbilityId.Move, marine, { x: 30, y: 10 });
  expect(await client.order(AbilityId.Stop, marine, undefined, true)).toBe("Success");
  expect(await client.orders(marine)).toEqual([[AbilityId.Move, 30, 10]]);
  await client.order(AbilityId.Stop, marine);
  expect(await client.orders(marine)).toEqual([]);
});

test("the Easy computer leaves a player alone for nine minutes, and then attacks", async () => {
  const computer = { ...COMPUTER, difficulty: Api.Difficulty.Easy, ai_build: Api.AIBuild.Rush };
  const client = await Client.start("Melee", Api.Race.Terran, { player_setup: [PARTICIPANT, computer] });
  await client.step(9 * LOOPS_PER_MINUTE);
  expect(await client.units("SCV")).toHaveLength(12);
  await client.step(3 * LOOPS_PER_MINUTE);
  expect((await client.observe()).player_result[0].result).toBe(Api.Result.Defeat);
});
