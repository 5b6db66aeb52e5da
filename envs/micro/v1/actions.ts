/** SMAC's actions. Each ally has its own: no-op, stop, four moves, the cone's directions, and one for each target. */
import { CELL, cells, NONE } from "../../../src/core/fixed.js";
import { canHit, enemyOf, type Game, submit, typeOf } from "../../../src/game/index.js";
import type { GameMap } from "../../../src/maps/game-map.js";
import type { ActionSpec } from "../../core/spaces.js";
import { Act, MOVE_NAMES, MOVE_X, MOVE_Y } from "../actions.js";
import { ALLIES, indexOf, isAlive, slotOf } from "../battle.js";
import type { Choices } from "../tactics.js";
import { hasHealers, IS_HEALER, isHealer, keptInPlay } from "./battle.js";
import { times } from "./distributions.js";
import type { Episode } from "./episode.js";
import type { Options } from "./options.js";
import { Positions, WHOLE_FIELD } from "./positions.js";
import type { Scenario } from "./scenario.js";
import type { Senses } from "./senses.js";
import { isWalkable } from "./terrain.js";

const FIRST_LOOK = Act.Target;

export class SmacActions implements Choices {
  readonly spec: ActionSpec;
  /** Of one ally's actions. */
  readonly names: readonly string[];
  readonly firstTarget: number;
  readonly allies: number;
  readonly enemies: number;
  readonly player: number;
  private readonly map: GameMap;
  private readonly moveLength: number;
  private readonly masksByRange: boolean;
  private readonly targets: Positions;

  constructor(
    { sides: [allies, enemies], map }: Scenario,
    private readonly senses: Senses,
    options: Options,
  ) {
    this.allies = allies.size;
    this.enemies = enemies.size;
    this.player = senses.player;
    this.map = map;
    this.moveLength = cells(options.moveAmount);
    this.masksByRange = options.actionMask;
    this.targets = new Positions(enemyOf(this.player), enemies.size, true);
    this.firstTarget = FIRST_LOOK + senses.directions.length;
    const targets = times(Math.max(enemies.size, hasHealers(allies) ? allies.size : 0), (i) => `target${i}`);
    this.names = ["noOp", "stop", ...MOVE_NAMES, ...senses.directions.map((_, i) => `look${i}`), ...targets];
    this.spec = {
      kind: "multiDiscrete",
      sizes: times(allies.size, () => this.names.length),
      names: times(allies.size, (ally) => this.names.map((name) => `ally${ally}.${name}`)).flat(),
    };
  }

  /** Swaps east and west for the second player: from its action to the map's direction, and back. */
  mirrored(action: number): number {
    if (this.player === ALLIES) return action;
    return action === Act.East ? Act.West : action === Act.West ? Act.East : action;
  }

  /** For a direction on the map. Whether the move's half-way point is walkable. */
  canMove(g: Game, e: number, move: Act): boolean {
    const half = this.moveLength >> 1;
    return typeOf(g, e).speed > 0 && isWalkable(this.map, g.x(e) + MOVE_X[move] * half, g.y(e) + MOVE_Y[move] * half);
  }

  /** The slot of a living target, or `NONE`. A healer's targets are the allies that are not healers. */
  private targetOf(g: Game, e: number, index: number): number {
    if (isHealer(typeOf(g, e))) {
      const ally = slotOf(this.player, index);
      return index < this.allies && isAlive(g, ally) && !isHealer(typeOf(g, ally)) ? ally : NONE;
    }
    const enemy = slotOf(enemyOf(this.player), index);
    return index < this.enemies && isAlive(g, enemy) && g.seen(enemy) ? enemy : NONE;
  }

  /** As in SMAC, it goes by distance alone: a Marauder may choose a flyer, and the game then refuses the order. */
  reachesTarget(g: Game, { facings }: Episode, e: number, index: number): boolean {
    const target = this.targetOf(g, e, index);
    return target !== NONE && this.senses.canShoot(g, e, facings[indexOf(e)], target);
  }

  allows(g: Game, episode: Episode, e: number, action: number): boolean {
    if (!isAlive(g, e)) return action === Act.NoOp;
    if (action <= Act.Stop) return action === Act.Stop;
    if (action < this.firstTarget) return action >= FIRST_LOOK || this.canMove(g, e, this.mirrored(action));
    const index = action - this.firstTarget;
    return this.masksByRange ? this.reachesTarget(g, episode, e, index) : this.targetOf(g, e, index) !== NONE;
  }

  /** It gives what `allows` would, faster. */
  writeMask(g: Game, episode: Episode, mask: Uint8Array, offset: number): void {
    const { targets, senses, firstTarget } = this;
    const choices = this.names.length;
    mask.fill(0, offset, offset + this.allies * choices);
    targets.read(g);
    for (let ally = 0, at = offset; ally < this.allies; ally++, at += choices) {
      const e = slotOf(this.player, ally);
      if (!isAlive(g, e)) {
        mask[at + Act.NoOp] = 1;
      } else if (senses.hasCone || IS_HEALER[g.type(e)]) {
        for (let action = 0; action < choices; action++) mask[at + action] = Number(this.allows(g, episode, e, action));
      } else {
        mask[at + Act.Stop] = 1;
        for (let move = Act.North; move <= Act.West; move++) mask[at + this.mirrored(move)] = +this.canMove(g, e, move);
        const reach = senses.reach[g.type(e)];
        targets.markWithin(g.x(e), g.y(e), this.masksByRange ? reach * reach : WHOLE_FIELD, mask, at + firstTarget);
      }
    }
  }

  /** For a living ally. If the game refuses the order, the ally keeps the one that it has. */
  perform(g: Game, { facings }: Episode, e: number, action: number): void {
    const unit = g.tag(e);
    if (action >= this.firstTarget) {
      const slot = this.targetOf(g, e, action - this.firstTarget);
      if (slot === NONE || g.target(e) === g.tag(slot)) return;
      const target = g.tag(slot);
      submit(
        g,
        this.player,
        isHealer(typeOf(g, e)) ? { kind: "cast", unit, ability: "Heal", target } : { kind: "attack", unit, target },
      );
    } else if (action >= FIRST_LOOK) {
      facings[indexOf(e)] = action - FIRST_LOOK;
    } else if (action > Act.Stop) {
      const x = keptInPlay(g.x(e) + MOVE_X[this.mirrored(action)] * this.moveLength);
      const y = keptInPlay(g.y(e) + MOVE_Y[action] * this.moveLength);
      submit(g, this.player, { kind: "move", unit, x: x / CELL, y: y / CELL });
    } else if (action === Act.Stop) {
      submit(g, this.player, { kind: "stop", unit });
    }
  }

  /** For the tactics, which know nothing of the cone. */
  canAttack(g: Game, e: number, enemy: number): boolean {
    const { weapon } = typeOf(g, e);
    return weapon !== undefined && this.canChoose(g, e, enemy) && canHit(g, weapon, enemy);
  }

  canHeal(g: Game, e: number, ally: number): boolean {
    return isHealer(typeOf(g, e)) && this.canChoose(g, e, ally);
  }

  /** A tactic's action as one of these. If its target is outside the cone, the ally turns to it first. */
  fromTactic(g: Game, episode: Episode, e: number, action: number): number {
    if (action < Act.Target) return this.mirrored(action);
    const index = action - Act.Target;
    if (this.reachesTarget(g, episode, e, index)) return this.firstTarget + index;
    const target = this.targetOf(g, e, index);
    const facing = this.senses.directions.findIndex((_, each) => this.senses.canShoot(g, e, each, target));
    return facing < 0 ? Act.Stop : FIRST_LOOK + facing;
  }

  private canChoose(g: Game, e: number, other: number): boolean {
    return this.targetOf(g, e, indexOf(other)) === other && this.senses.isInReach(g, e, other);
  }
}
