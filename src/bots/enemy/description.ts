/** EnemyAI's plan in words, for the viewer. */

import { totalCount } from "../../game/index.js";
import { type Commander, Note, Stance } from "../commander/commander.js";
import { fearsCloak } from "../commander/intel.js";
import { expectsMeleeRush, knowsProxy, suspectsCloak, suspectsProxy } from "../commander/reading.js";
import { oddsAtHome } from "./outlook.js";
import type { BotPlan } from "./plan.js";
import { countedArmy, facesAirForce, isOutgunned } from "./tactics.js";

const STEPS_SHOWN = 3;

function describeReading(c: Commander): string {
  const { notes } = c;
  const bases = notes[Note.EnemyBases] === 1 ? "1 base" : `${notes[Note.EnemyBases]} bases`;
  const fears = Object.entries({
    "a proxy": suspectsProxy(c) || knowsProxy(c),
    "a rush": expectsMeleeRush(c),
    cloak: fearsCloak(c) || suspectsCloak(c),
    air: facesAirForce(c),
  }).flatMap(([name, isFeared]) => (isFeared ? [`; fears ${name}`] : []));
  return `Enemy: ${bases}, an army of ${notes[Note.KnownArmy]} seen and ${notes[Note.UnseenArmy]} guessed${fears.join("")}`;
}

export function describePlan(
  c: Commander,
  { build, goals, emergency, attack, attackIsExact, army, readings }: BotPlan,
): string[] {
  const isUrgent = readings ? oddsAtHome(c) < 1 : isOutgunned(c);
  const next = [...(isUrgent && !readings ? emergency : []), ...goals]
    .filter(({ product, count }) => totalCount(c.g, c.player, product.id) < count)
    .map(({ product }) => product.name);
  const size =
    attack.kind === "Timer" ? [] : [`${attack.minArmy} fighters (it has ${Math.floor(countedArmy(c, attackIsExact))})`];
  const timer = attack.kind === "Threshold" ? [] : [`a timer of ${attack.everyNTicks} loops`];
  return [
    `Build: ${build}`,
    `Army: ${army.map(({ product }) => product.name).join(", ")}`,
    `Stance: ${Stance[c.stance]}${isUrgent ? "; it fears a stronger army, so fighters come first" : ""}`,
    ...(readings ? [describeReading(c)] : []),
    `Attacks on: ${[...size, ...timer].join(" and ")}`,
    `Next: ${next.slice(0, STEPS_SHOWN).join(", ") || "only fighters"}`,
  ];
}
