/** The scripted opponent. It has no units, money or sight but its own, and acts through the same macro actions. */

import { MAX_SUPPLY } from "../../catalog/figures.js";
import type { Race } from "../../catalog/races.js";
import { priceOf } from "../../catalog/units.js";
import { RandomStream } from "../../core/random.js";
import { botNotes, type Game, typeOf } from "../../game/index.js";
import { actionsOf, Command, performAction } from "../commander/actions.js";
import { Commander, Note, Stance } from "../commander/commander.js";
import { knownEnemyArmyValue } from "../commander/intel.js";
import { pickParty } from "../commander/raids.js";
import { upkeep } from "../commander/upkeep.js";
import type { Version } from "../version.js";
import { firedBetween } from "./attack-strategy.js";
import { buildsFor, type CheckedEnemyConfig } from "./config.js";
import { describePlan } from "./description.js";
import { LEVELS, type Profile, type SkillName } from "./levels.js";
import { type BotPlan, makePlan } from "./plan.js";
import { chooseSpending } from "./spending.js";
import { armySupply, isLosingFight, isMaxedOut, isNeededAtHome, wantsScout } from "./tactics.js";

/** A player that the match runs: EnemyAI, a custom opponent or a checkpoint. */
export interface Bot {
  /** The name of its build, for the info and the viewer. */
  readonly build: string;
  /** It does nothing if it is called before its turn. */
  act(): void;
  /** The next loop at which it would act, asked just after `act`. */
  nextTurn(): number;
  /** What it means to do now, in a few lines for a person to read. */
  describePlan?(): string[];
}

enum BotNote {
  LastTurnAt,
  /** The army's price as its attack began. */
  AttackValue,
  RaidedAt,
}

/** An attack is over once the army is down to this share of what set out. */
const BEATEN_SHARE = 0.25;
/** After calling an attack off, it waits this long before the next. */
const ATTACK_COOLDOWN_LOOPS = 700;
/** From here on, an army that has stopped growing attacks whatever its size. */
const LATE_GAME = 18_000;
const RAID_INTERVAL_LOOPS = 2400;
const LEAST_RAIDER_PRICE = 200;

export function planFor(config: CheckedEnemyConfig, race: Race, seed: string, version: Version = "v0"): BotPlan {
  const { level = 1, build, race: _, ...overrides } = config;
  const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  const profile: Profile = { ...LEVELS[level - 1], ...given };
  const random = new RandomStream(seed, "opponent");
  const chosen = random.pick(buildsFor(race.name, build, version));
  return makePlan(profile, chosen, { version, random, attackIsExact: config.attack !== undefined });
}

export class EnemyAI implements Bot {
  readonly commander: Commander;
  readonly build: string;
  private readonly notes: Int32Array;
  private readonly scouts: boolean;
  private readonly defends: boolean;
  private readonly retreats: boolean;

  constructor(
    private readonly g: Game,
    player: number,
    readonly plan: BotPlan,
  ) {
    const has = (skill: SkillName) => plan.profile.skills.includes(skill);
    this.commander = new Commander(g, player, {
      abilities: has("abilities"),
      boosts: has("boosts"),
      regroup: has("regroup"),
      workerDefence: has("workerDefence"),
      focusFire: has("focusFire"),
      kiteAtHome: has("kiteAtHome"),
      kite: has("kite"),
    });
    this.build = plan.build;
    this.notes = botNotes(g, player);
    this.scouts = has("scout");
    this.defends = has("defend");
    this.retreats = has("retreat");
  }

  act(): void {
    const { loop } = this.g;
    const { reactionLoops, ordersPerLook } = this.plan.profile;
    if (loop - this.notes[BotNote.LastTurnAt] < reactionLoops) return;
    this.order(this.chooseCommand());
    upkeep(this.commander);
    for (let i = 0; i < ordersPerLook; i++) {
      if (!this.order(chooseSpending(this.commander, this.plan))) break;
    }
    this.notes[BotNote.LastTurnAt] = loop;
  }

  nextTurn(): number {
    return this.notes[BotNote.LastTurnAt] + this.plan.profile.reactionLoops;
  }

  describePlan(): string[] {
    return describePlan(this.commander, this.plan);
  }

  private order(action: number): boolean {
    const c = this.commander;
    return action !== Command.Wait && !performAction(c, actionsOf(c)[action]);
  }

  private chooseCommand(): Command {
    const c = this.commander;
    const value = c.notes[Note.ArmyValue];
    if (c.isAttacking) {
      if (this.retreats && isLosingFight(c)) return Command.Retreat;
      const isBeaten = value <= BEATEN_SHARE * this.notes[BotNote.AttackValue];
      return isBeaten || (this.defends && isNeededAtHome(c)) ? Command.Defend : Command.Wait;
    }
    if (this.isTimeToAttack()) {
      this.notes[BotNote.AttackValue] = value;
      return Command.Attack;
    }
    if (this.isTimeToRaid()) {
      this.notes[BotNote.RaidedAt] = this.g.loop;
      return this.plan.raid;
    }
    return this.scouts && wantsScout(c) ? Command.Scout : Command.Wait;
  }

  private isTimeToRaid(): boolean {
    const { commander: c, plan } = this;
    if (plan.raid === Command.Wait || c.stance !== Stance.Defend || c.notes[Note.ThreatValue] > 0) return false;
    if (this.g.loop - this.notes[BotNote.RaidedAt] < RAID_INTERVAL_LOOPS) return false;
    // A build that raids has dear units for it, and waits for one.
    const party = pickParty(c, actionsOf(c)[plan.raid].setting).map((e) => priceOf(typeOf(this.g, e)));
    return Math.max(0, ...party) >= LEAST_RAIDER_PRICE;
  }

  private isTimeToAttack(): boolean {
    const c = this.commander;
    const { loop } = this.g;
    const size = c.notes[Note.ArmySize];
    if (size === 0 || c.stance === Stance.Retreat || (this.defends && c.notes[Note.ThreatValue] > 0)) return false;
    const { attack, attackIsExact, profile } = this.plan;
    if (attackIsExact) return firedBetween(attack, size, this.notes[BotNote.LastTurnAt], loop);
    if (this.notes[BotNote.AttackValue] === 0 && size >= this.plan.firstAttack) return true;
    if (this.retreats && c.since(Note.StanceSince) < ATTACK_COOLDOWN_LOOPS) return false;
    if (isMaxedOut(c) || (loop > LATE_GAME && c.since(Note.StanceSince) > 4 * ATTACK_COOLDOWN_LOOPS)) return true;
    if (this.retreats && knownEnemyArmyValue(c) > c.notes[Note.ArmyValue]) return false;
    // An army at its level's limit would never reach a threshold above that.
    const isFull = armySupply(c) >= profile.maxArmySupply;
    return firedBetween(attack, isFull ? MAX_SUPPLY : size, this.notes[BotNote.LastTurnAt], loop);
  }
}
