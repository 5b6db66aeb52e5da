/** EnemyAI's plan in words, for the viewer. */

import { totalCount } from "../../game/index.js";
import { type Commander, Note, Stance } from "../commander/commander.js";
import type { BotPlan } from "./plan.js";
import { isOutgunned } from "./tactics.js";

const STEPS_SHOWN = 3;

export function describePlan(c: Commander, { build, goals, emergency, attack, army }: BotPlan): string[] {
  const isUrgent = isOutgunned(c);
  const next = [...(isUrgent ? emergency : []), ...goals]
    .filter(({ product, count }) => totalCount(c.g, c.player, product.id) < count)
    .map(({ product }) => product.name);
  const size = attack.kind === "Timer" ? [] : [`${attack.minArmy} fighters (it has ${c.notes[Note.ArmySize]})`];
  const timer = attack.kind === "Threshold" ? [] : [`a timer of ${attack.everyNTicks} loops`];
  return [
    `Build: ${build}`,
    `Army: ${army.map(({ product }) => product.name).join(", ")}`,
    `Stance: ${Stance[c.stance]}${isUrgent ? "; it fears a stronger army, so fighters come first" : ""}`,
    `Attacks on: ${[...size, ...timer].join(" and ")}`,
    `Next: ${next.slice(0, STEPS_SHOWN).join(", ") || "only fighters"}`,
  ];
}
