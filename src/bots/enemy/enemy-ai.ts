/** The scripted opponent. It has no units, money or sight but its own, and acts through the same macro actions. */

import { MAX_SUPPLY } from "../../catalog/figures.js";
import type { Race } from "../../catalog/races.js";
import { priceOf } from "../../catalog/units.js";
import { RandomStream } from "../../core/random.js";
import { botNotes, type Game, typeOf } from "../../game/index.js";
import { actionsOf, Command, performAction } from "../commander/actions.js";
import { Commander, Note, Stance } from "../commander/commander.js";
import { completeWall } from "../commander/gate.js";
import { knownEnemyArmyValue } from "../commander/intel.js";
import { hiddenRaiders, pickParty } from "../commander/raids.js";
import { fearsMelee } from "../commander/reading.js";
import { upkeep } from "../commander/upkeep.js";
import type { Version } from "../version.js";
import { firedBetween } from "./attack-strategy.js";
import { spendingInterval } from "./budget.js";
import { buildsFor, type CheckedEnemyConfig } from "./config.js";
import { describePlan } from "./description.js";
import { balanceGas, USUAL_GAS } from "./economy-spending.js";
import { attackTarget, canSpareRaiders, hasFairOdds, isAhead, judgeAttack, wantsPressure } from "./judgement.js";
import { profileOf } from "./levels.js";
import { type BotPlan, makePlan } from "./plan.js";
import type { Profile, SkillName } from "./profile.js";
import { chooseSpending } from "./spending.js";
import { armySupply, countedArmy, isLosingFight, isMaxedOut, isNeededAtHome, wantsScout } from "./tactics.js";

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
  /** 1 if the latest attack went to see whether the enemy has the army that it might have. */
  IsPressure,
}

/** An attack is over once the army is down to this share of what set out. */
const BEATEN_SHARE = 0.25;
/** After calling an attack off, it waits this long before the next. */
const ATTACK_COOLDOWN_LOOPS = 700;
const JUDGED_COOLDOWN_LOOPS = 200;
const PRESSURE_COOLDOWN_LOOPS = 1000;
/** From here on, an army that has stopped growing attacks whatever its size. */
const LATE_GAME = 18_000;
/** With these minerals, a full army attacks against the odds, since it can be replaced. */
const BANK_TO_REBUILD = 1200;
/** By then a small map is mined out. */
const LAST_GROWTH = 24_000;
const RAID_INTERVAL_LOOPS = 2400;
const RAID_LOOK_LOOPS = 128;
const LEAST_RAIDER_PRICE = 200;
const LEAST_PRICE = 50;

/** `timingSeed` varies the same build in another way. */
export function planFor(
  config: CheckedEnemyConfig,
  race: Race,
  seed: string,
  version: Version = "v0",
  timingSeed?: string,
): BotPlan {
  const { level = 1, build, race: _, ...overrides } = config;
  const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  const profile: Profile = { ...profileOf(version, race.name, level, seed), ...given };
  const random = new RandomStream(seed, "opponent");
  const chosen = random.pick(buildsFor(race.name, build, version));
  const timing = timingSeed === undefined ? random : new RandomStream(timingSeed, "timing");
  return makePlan(profile, chosen, { version, random: timing, attackIsExact: config.attack !== undefined });
}

export class EnemyAI implements Bot {
  readonly commander: Commander;
  readonly build: string;
  private readonly notes: Int32Array;
  private readonly scouts: boolean;
  private readonly defends: boolean;
  private readonly retreats: boolean;
  private readonly judges: boolean;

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
      wall: has("wall"),
      estimate: (["wall", "guard", "read", "judge"] as const).some(has),
      read: has("read"),
      guard: has("guard"),
      pullWorkers: has("pullWorkers"),
      reinforce: has("reinforce"),
      dodge: has("dodge"),
    });
    this.build = plan.build;
    this.notes = botNotes(g, player);
    this.scouts = has("scout");
    this.defends = has("defend");
    this.retreats = has("retreat");
    this.judges = has("judge");
  }

  act(): void {
    const { loop } = this.g;
    if (loop - this.notes[BotNote.LastTurnAt] < this.plan.profile.reactionLoops) return;
    const c = this.commander;
    const isFullTurn = this.isFullTurn();
    const isFighting = c.isRaiding || c.notes[Note.NearbyEnemyValue] + c.notes[Note.ThreatValue] > 0;
    if (this.order(this.chooseCommand()) || isFullTurn || isFighting) {
      upkeep(c);
      if (c.skills.wall && fearsMelee(c)) completeWall(c);
    }
    if (isFullTurn) this.spend();
    this.notes[BotNote.LastTurnAt] = loop;
  }

  nextTurn(): number {
    return this.notes[BotNote.LastTurnAt] + this.plan.profile.reactionLoops;
  }

  describePlan(): string[] {
    return describePlan(this.commander, this.plan);
  }

  private isFullTurn(): boolean {
    const { loop } = this.g;
    const interval = spendingInterval(this.plan, loop);
    const isDue = Math.floor(loop / interval) !== Math.floor(this.notes[BotNote.LastTurnAt] / interval);
    return isDue || !this.commander.skills.read;
  }

  private spend(): void {
    const { commander: c, g, plan } = this;
    const look = {};
    for (let i = 0; i < plan.profile.ordersPerLook; i++) {
      // A reader that can pay for nothing does not weigh its odds, but it must not go on piling up gas.
      const isBroke = c.skills.read && g.minerals(c.player) < LEAST_PRICE;
      if (!this.order(isBroke ? balanceGas(c, 0, 3 * USUAL_GAS) : chooseSpending(c, plan, look))) break;
    }
  }

  private order(action: number): boolean {
    const c = this.commander;
    return action !== Command.Wait && !performAction(c, actionsOf(c)[action]);
  }

  private chooseCommand(): Command {
    const c = this.commander;
    const value = c.notes[Note.ArmyValue];
    if (c.isAttacking) {
      const isPressure = this.notes[BotNote.IsPressure] === 1;
      const verdict = this.judges
        ? judgeAttack(c, this.plan.attackIsExact, this.isFull(), isPressure)
        : this.judgeByPrice();
      if (verdict !== Command.Wait) return verdict;
      const isBeaten = value <= BEATEN_SHARE * this.notes[BotNote.AttackValue];
      return isBeaten || (this.defends && isNeededAtHome(c)) ? Command.Defend : Command.Wait;
    }
    const isAttack = this.isTimeToAttack();
    if (isAttack || this.isTimeForPressure()) {
      this.notes[BotNote.IsPressure] = Number(!isAttack);
      this.notes[BotNote.AttackValue] = value;
      return this.judges ? attackTarget(c) : Command.Attack;
    }
    const raid = this.chooseRaid();
    if (raid !== undefined) {
      this.notes[BotNote.RaidedAt] = this.g.loop;
      return raid;
    }
    return this.scouts && wantsScout(c) ? Command.Scout : Command.Wait;
  }

  private isFull(): boolean {
    const c = this.commander;
    return isMaxedOut(c) || armySupply(c) >= this.plan.profile.maxArmySupply || this.g.loop > LAST_GROWTH;
  }

  private judgeByPrice(): Command {
    return this.retreats && isLosingFight(this.commander) ? Command.Retreat : Command.Wait;
  }

  /** Raiders that the enemy cannot see go whatever the odds. */
  private chooseRaid(): Command | undefined {
    const c = this.commander;
    if (c.skills.read && c.stance === Stance.Defend && hiddenRaiders(c).length > 0) return Command.Harass;
    return this.isTimeToRaid() ? this.plan.raids.find((each) => this.hasRaiders(each)) : undefined;
  }

  private isTimeToRaid(): boolean {
    const c = this.commander;
    if (c.stance !== Stance.Defend || c.notes[Note.ThreatValue] > 0 || this.plan.raids.length === 0) return false;
    const isDue = this.g.loop - this.notes[BotNote.RaidedAt] >= RAID_INTERVAL_LOOPS && c.isTurnOf(0, RAID_LOOK_LOOPS);
    return isDue && (!this.plan.readings || canSpareRaiders(c));
  }

  /** A raid waits for a dear unit to lead it. */
  private hasRaiders(raid: Command): boolean {
    const c = this.commander;
    return pickParty(c, actionsOf(c)[raid].setting).some((e) => priceOf(typeOf(this.g, e)) >= LEAST_RAIDER_PRICE);
  }

  private isTimeForPressure(): boolean {
    const c = this.commander;
    if (!this.judges || this.plan.attackIsExact || c.stance !== Stance.Defend) return false;
    const isRested = this.notes[BotNote.AttackValue] === 0 || c.since(Note.StanceSince) > PRESSURE_COOLDOWN_LOOPS;
    return isRested && wantsPressure(c);
  }

  private isTimeToAttack(): boolean {
    const c = this.commander;
    const { loop } = this.g;
    const size = c.notes[Note.ArmySize];
    if (size === 0 || c.stance === Stance.Retreat || (this.defends && c.notes[Note.ThreatValue] > 0)) return false;
    const { attack, attackIsExact, profile } = this.plan;
    if (attackIsExact) return firedBetween(attack, size, this.notes[BotNote.LastTurnAt], loop);
    if (this.notes[BotNote.AttackValue] === 0 && size >= this.plan.firstAttack) return true;
    if (this.judges && c.since(Note.StanceSince) > JUDGED_COOLDOWN_LOOPS && isAhead(c)) return true;
    if (this.retreats && c.since(Note.StanceSince) < ATTACK_COOLDOWN_LOOPS) return false;
    if (isMaxedOut(c) || (loop > LATE_GAME && c.since(Note.StanceSince) > 4 * ATTACK_COOLDOWN_LOOPS)) return true;
    if (!this.judges && this.retreats && knownEnemyArmyValue(c) > c.notes[Note.ArmyValue]) return false;
    // An army at its level's limit would never reach a threshold above that.
    const isAtLimit = armySupply(c) >= profile.maxArmySupply;
    const counted = isAtLimit ? MAX_SUPPLY : countedArmy(c, false);
    const isDue = firedBetween(attack, counted, this.notes[BotNote.LastTurnAt], loop);
    return isDue && (!this.judges || hasFairOdds(c) || (isAtLimit && this.g.minerals(c.player) > BANK_TO_REBUILD));
  }
}
