/** The ways in which bots steer their miners at every step. */
import { expect, test } from "vitest";
import type { Api, Draft } from "../../../envs/sc2/protocol/messages.js";
import { AbilityId } from "../../../envs/sc2/raw/ids.js";
import { Client, present } from "./api-client.js";

const [GATHER, RETURN] = [295, 296];
const LOOPS = 600;

type Point = { x: number; y: number };
type Order = [ability: number, target?: Point | number];
/** The first order replaces the worker's own, and the rest are queued. */
type Style = (isLoaded: boolean, aims: { hall: number; patch: number; hallEdge: Point; patchEdge: Point }) => Order[];

function towards(from: Point, to: Point, distance: number): Point {
  const share = distance / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

async function give(client: Client, worker: number, orders: Order[]): Promise<void> {
  const actions = orders.map(([ability_id, target], i): Draft<Api.Action> => {
    const aim = typeof target === "number" ? { target_unit_tag: target } : { target_world_space_pos: target };
    return { action_raw: { unit_command: { ability_id, unit_tags: [worker], queue_command: i > 0, ...aim } } };
  });
  expect((await client.ask({ action: { actions } })).action?.result).toEqual(orders.map(() => 1));
}

/** A game in which one worker mines. */
async function loneMiner() {
  const client = await Client.start("Melee");
  const [{ tag: worker }, ...others] = await client.units("SCV");
  await client.debug({ kill_unit: { tag: others.map(({ tag }) => tag) } });
  const [hall] = await client.units("CommandCenter");
  const patch = await client.unit((await client.unit(worker)).orders[0].target_unit_tag);
  return { client, worker, hall, patch };
}

async function minedWith(style: Style): Promise<number | undefined> {
  const { client, worker, hall, patch } = await loneMiner();
  const [hallAt, patchAt] = [present(hall.pos), present(patch.pos)];
  const edges = { hallEdge: towards(hallAt, patchAt, hall.radius), patchEdge: towards(patchAt, hallAt, 1.325) };
  for (let loop = 0; loop < LOOPS; loop += 2) {
    const isLoaded = (await client.unit(worker)).buff_ids.length > 0;
    await give(client, worker, style(isLoaded, { hall: hall.tag, patch: patch.tag, ...edges }));
    await client.step(2);
  }
  return (await client.observe()).score?.score_details?.collected_minerals;
}

// biome-ignore format: one row for each style
test.each<[string, Style]>([
  ["repeating the order", (isLoaded, { patch }) => [isLoaded ? [RETURN] : [GATHER, patch]]],
  ["queueing the patch behind the return", (isLoaded, { patch }) => (isLoaded ? [[RETURN], [GATHER, patch]] : [])],
  ["a move to the town hall", (isLoaded, { hallEdge }) => (isLoaded ? [[AbilityId.Move, hallEdge], [RETURN]] : [])],
  ["a move and a right click at both ends", (isLoaded, { hall, patch, hallEdge, patchEdge }) =>
    [[AbilityId.Move, isLoaded ? hallEdge : patchEdge], [AbilityId.Smart, isLoaded ? hall : patch]]],
])("%s costs no minerals", async (_, style) => {
  const leftAlone = await minedWith(() => []);
  expect(leftAlone).toBeGreaterThanOrEqual(20);
  expect(await minedWith(style)).toBe(leftAlone);
});

test("a move elsewhere is made before the queued order", async () => {
  const { client, worker, hall, patch } = await loneMiner();
  const goal = towards(present(hall.pos), present(patch.pos), -5);
  await give(client, worker, [
    [AbilityId.Move, goal],
    [GATHER, patch.tag],
  ]);
  expect((await client.orders(worker)).map(([ability]) => ability)).toEqual([AbilityId.Move, GATHER]);
});
