import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { medianLoop } from "../../../agents/fights/first-deaths.js";
import { checkOrders } from "../../../agents/fights/order-check.js";
import { checkPolicy } from "../../../agents/fights/policy-check.js";
import { checkSteps } from "../../../agents/fights/step-check.js";
import { FIGHTER, jsonl, MARINES, ordersEpisode, put } from "./samples.js";

const ALLIES = MARINES.slice(0, 3);
const ENEMY = MARINES[3];
/** A Marine walks 2.25 cells in 16 loops. */
const STEP = 1.125;

describe("one step ahead", () => {
  const states = (...units: unknown[][]) => units.map((each, i) => ({ episode: 7, loop: 8 * i, units: each }));
  const check = (lines: unknown[]) => checkSteps(put("steps.gz", jsonl(lines)), "3m", "0");

  it.each([0, 0.5])("starts each step from the real state, and finds an error of %d cells", (error) => {
    const at = (step: number) => [
      ...ALLIES.map((ally) => ({ ...ally, x: 6, y: 9 + 3 * ally.id + step * (STEP + error), action: "north" })),
      ...MARINES.slice(3),
    ];
    const { steps, position, damage } = check(states(at(0), at(1), at(2), at(3)));
    expect(steps).toBe(3);
    expect(position.all.count).toBe(18);
    expect(position.moving.ally).toEqual({ count: 9, p90: expect.closeTo(error, 2) });
    expect(damage).toEqual({ ally: { real: 0, emulated: 0 }, enemy: { real: 0, emulated: 0 } });
  });

  /** The first ally is told to shoot the first enemy, and all others are far off. */
  const duel = (cooldown: number, health: number) =>
    MARINES.map((unit, i) =>
      i === 0 ? { ...unit, x: 13, cooldown, action: "attack:0" } : unit === ENEMY ? { ...unit, x: 17, health } : unit,
    );

  it("fires only when the real cooldown lets it", () => {
    expect(check(states(duel(0, 45), duel(7, 33))).damage.enemy).toEqual({ real: 12, emulated: 6 });
    expect(check(states(duel(12, 45), duel(4, 45))).damage.enemy).toEqual({ real: 0, emulated: 0 });
  });

  it("goes on with a unit that dies only here, and without one that dies only in the real game", () => {
    const without = duel(12, 1).filter((_, i) => i !== 3);
    const { steps, damage } = check(states(duel(0, 2), duel(12, 2), without, without));
    expect(steps).toBe(3);
    expect(damage.enemy).toEqual({ real: 2, emulated: 2 });
  });

  it.each([
    [states(MARINES), "no episode has two states"],
    [states(ALLIES, ALLIES), "starts with 3 ally Marine, but the map has 3 ally Marine, 3 enemy Marine"],
    [states(MARINES, [{ ...ENEMY, id: 9 }]), "episode 7: enemy 9 is not in its first state"],
    [states(MARINES, [{ ...ENEMY, x: 99 }]), "line 2: units[0].x: expected at most 32, found 99"],
    [states([{ ...ALLIES[0], action: "dance" }]), "line 1: units[0].action"],
    [[...states(MARINES), ...states(MARINES)], "episode 7: loop 0 follows 0, but a step is 8 loops"],
  ])("refuses a bad trace: %#", (lines, message) => {
    expect(() => check(lines)).toThrow(message);
  });

  it.each([
    ["plain text", "not a whole gzip file"],
    [jsonl(states(MARINES)).subarray(0, 40), "not a whole gzip file"],
    [gzipSync("\n"), "it is empty"],
    [gzipSync("\n{"), "line 2: not valid JSON"],
  ])("refuses a bad file: %#", (bytes, message) => {
    expect(() => checkSteps(put("steps.gz", bytes), "3m", "0")).toThrow(message);
  });
});

describe("replayed orders", () => {
  const check = (episodes: unknown[], policy?) => checkOrders(put("orders.gz", jsonl(episodes)), "3m", "0", policy);
  const attack = [0, 1, 2].map((unit) => ({ loop: 0, unit, order: "attack", target: 3 }));
  const END = { loop: 300, unit: 2, reset: true };

  it("takes the real medians from kills alone", () => {
    const { ally, enemy } = check([
      ordersEpisode([], [{ loop: 100, unit: 0 }, { loop: 90, unit: 1 }, END]),
      ordersEpisode([], [{ loop: 110, unit: 0 }, END]),
      ordersEpisode([], [{ loop: 200, unit: 0 }, END], "b"),
      ordersEpisode([], [END], "b"),
    ]).firstDeath;
    expect(ally).toMatchObject({ count: 3, real: 110, policy: null, control: null });
    expect(ally.realBySource.map(({ median }) => median)).toEqual([100, 200]);
    expect(enemy).toMatchObject({ count: 0, real: null, replayed: null });
  });

  it("kills an enemy only if the orders say so, and only while the episode lasts", () => {
    const replayed = (orders: unknown[], ...deaths: unknown[]) =>
      check([ordersEpisode(orders, [{ loop: 20, unit: 3 }, ...deaths])]).firstDeath.enemy.replayed;
    // The sides close 8 cells in about 30 loops, and the eighth shot leaves in the third volley.
    expect(replayed(attack, END)).toBeGreaterThan(50);
    expect(replayed(attack, END)).toBeLessThan(90);
    expect(replayed([], END)).toBeNull();
    expect(replayed(attack)).toBeNull();
  });

  it("replays a policy's own orders as a control", () => {
    const row = { file: put("fighter.npz", FIGHTER), map: "3m", real_win_rate: 1, firm: false, epsilon: 0 };
    const { played } = checkPolicy(row, { episodes: 20, seed: "0" }, true);
    const { enemy } = check([ordersEpisode([], [END])], { file: row.file, played }).firstDeath;
    expect(enemy.policy).toBeGreaterThan(50);
    expect(Math.abs(Number(enemy.control) / Number(enemy.policy) - 1)).toBeLessThan(0.25);
  });

  it.each([
    [[{ loop: 0, unit: 4, order: "stop" }], "line 1: unit 4 is given an order, but is no ally"],
    [[{ loop: 0, unit: 0, order: "attack", target: 6 }], "line 1: no unit has the id 6"],
    [[{ loop: 0, unit: 0, order: "move" }], "line 1: orders[0].to: missing"],
    [[{ loop: 1e9, unit: 0, order: "stop" }], "line 1: orders[0].loop: expected at most 100000"],
  ])("refuses the orders %j", (orders, message) => {
    expect(() => check([ordersEpisode(orders, [])])).toThrow(message);
  });

  it("counts a death that never came as the latest", () => {
    expect(medianLoop([10, Infinity, 30])).toBe(30);
    expect(medianLoop([10, Infinity])).toBeNull();
    expect(medianLoop([])).toBeNull();
  });
});
