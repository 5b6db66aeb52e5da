/** A strong player in the agent's own action space and fog. It is a function of the state, with no memory of its own. */

import type { RaceName } from "../../catalog/races.js";
import { actionsOf, Command, checkAction } from "../commander/actions.js";
import { type Commander, Note, Stance } from "../commander/commander.js";
import { knownEnemyArmyValue } from "../commander/intel.js";
import { byVersion, type Version } from "../version.js";
import type { BuildOrder } from "./build-order.js";
import { EXPERT_PROTOSS_BUILD } from "./builds-v0.js";
import { buildsFor } from "./config.js";
import { LEVEL_COUNT, profileOf } from "./levels.js";
import { type BotPlan, makePlan } from "./plan.js";
import { chooseSpending } from "./spending.js";
import { isLosingFight, isMaxedOut, isNeededAtHome, wantsScout } from "./tactics.js";

const ATTACK_COOLDOWN_LOOPS = 500;
/** From here on it attacks with any clear lead, so that a game between two small armies still ends. */
const LATE_GAME = 16_000;

interface ExpertStyle {
  readonly plan: BotPlan;
  /** It attacks with an army of at least this price that is also `odds` times what it knows of the enemy's. */
  readonly leastValue: number;
  readonly odds: number;
}

export function styleOf(
  build: BuildOrder,
  maxWorkers: number,
  leastValue: number,
  odds: number,
  version: Version = "v0",
): ExpertStyle {
  const plan = makePlan({ ...profileOf("v0", build.race, LEVEL_COUNT), reactionLoops: 24, maxWorkers }, build, {
    version,
  });
  return { plan, leastValue, odds };
}

const STYLES = byVersion(
  (version): Readonly<Record<RaceName, ExpertStyle>> => ({
    protoss: styleOf(EXPERT_PROTOSS_BUILD, 44, 7000, 1.3, version),
    terran: styleOf(buildsFor("terran", "tanks")[0], 62, 6000, 1.3, version),
    zerg: styleOf(buildsFor("zerg", "roach", "v1")[0], 62, 6000, 1.3, version),
  }),
);

function chooseCommand(c: Commander, style: ExpertStyle): Command {
  const value = c.notes[Note.ArmyValue];
  if (c.isAttacking) {
    if (isLosingFight(c)) return Command.Retreat;
    return value === 0 || isNeededAtHome(c) ? Command.Defend : Command.Wait;
  }
  const isReady =
    c.stance === Stance.Defend && c.notes[Note.ThreatValue] === 0 && c.since(Note.StanceSince) > ATTACK_COOLDOWN_LOOPS;
  const least = c.g.loop > LATE_GAME ? 0 : style.leastValue;
  if (isReady && (isMaxedOut(c) || value > Math.max(least, style.odds * knownEnemyArmyValue(c)))) return Command.Attack;
  return wantsScout(c) ? Command.Scout : Command.Wait;
}

/** The index of a macro action that is legal now. */
export function expertAction(c: Commander): number {
  const style = STYLES[c.version][c.race.name];
  const command = chooseCommand(c, style);
  if (command !== Command.Wait && !checkAction(c, actionsOf(c)[command])) return command;
  return chooseSpending(c, style.plan);
}
