import { z } from "zod";

const minArmy = z.int().min(1).max(200);
const everyNTicks = z.int().min(1);

export const attackRuleSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("Threshold"), minArmy }),
  z.strictObject({ kind: z.literal("Timer"), everyNTicks }),
  z.strictObject({ kind: z.literal("Hybrid"), minArmy, everyNTicks }),
]);

/** A strategy as plain data, which is how files and Python give it. */
export type AttackRule = z.output<typeof attackRuleSchema>;

/** When an opponent sends its army out. `armySize` counts fighting units, and `gameFrame` game loops. */
export type AttackStrategy = AttackRule & { shouldAttack(armySize: number, gameFrame: number): boolean };

export function strategyOf(rule: AttackRule): AttackStrategy {
  const shouldAttack = (armySize: number, gameFrame: number) =>
    (rule.kind === "Timer" || armySize >= rule.minArmy) &&
    (rule.kind === "Threshold" || (gameFrame > 0 && gameFrame % rule.everyNTicks === 0));
  // The method is not enumerable, so a strategy is also its own plain data.
  return Object.defineProperty({ ...rule }, "shouldAttack", { value: shouldAttack }) as AttackStrategy;
}

export const AttackStrategy = {
  Threshold: (minArmy: number): AttackStrategy => strategyOf({ kind: "Threshold", minArmy }),
  Timer: (everyNTicks: number): AttackStrategy => strategyOf({ kind: "Timer", everyNTicks }),
  Hybrid: (minArmy: number, everyNTicks: number): AttackStrategy =>
    strategyOf({ kind: "Hybrid", minArmy, everyNTicks }),
};

/** Whether the strategy says so for any frame in (`since`, `now`], so that a bot with rare turns misses no timer. */
export function firedBetween(strategy: AttackStrategy, armySize: number, since: number, now: number): boolean {
  const frame = strategy.kind === "Threshold" ? now : now - (now % strategy.everyNTicks);
  return frame > since && strategy.shouldAttack(armySize, frame);
}
