/** The enemy's side of the mirror. What has left sight stays in it, unseen, so that it is still counted. */
import { Trait } from "../../../src/catalog/kinds.js";
import { UNIT_COUNT } from "../../../src/catalog/units.js";
import { CELL, NONE } from "../../../src/core/fixed.js";
import { findNear, gap, grantUpgrade, hasFreeSlot, Status, slotBuffer, typeOf } from "../../../src/game/index.js";
import { levelOf, type UpgradeLine } from "../../melee/encoders/upgrade-lines.js";
import { Api } from "../protocol/messages.js";
import { type Bodies, livingSlots } from "./bodies.js";
import { ENEMY, OWN } from "./links.js";
import { placeOf } from "./map-document.js";

const LEVEL_FIELDS = {
  weapons: "attack_upgrade_level",
  armor: "armor_upgrade_level",
  shields: "shield_upgrade_level",
} as const;
/** An enemy worker this near to something that was hurt this lately is taken to be attacking it. */
const MELEE_GAP = CELL;
const LATELY_LOOPS = 32;

const near = slotBuffer();

export class EnemyMirror {
  constructor(
    private readonly bodies: Bodies,
    private readonly upgradeLines: readonly UpgradeLine[],
  ) {}

  /** Call after the player's own side. Returns the slots of those in sight. */
  update(units: readonly Api.Unit[]): number[] {
    const { g, writer } = this.bodies;
    const inSight = units
      .filter(({ display_type, is_blip }) => display_type === Api.DisplayType.Visible && !is_blip)
      .map((unit) => this.copy(unit))
      .filter((e) => e !== NONE);
    const listed = new Set(inSight);
    for (const unit of units) if (unit.display_type === Api.DisplayType.Snapshot) listed.add(this.remember(unit));
    for (const e of livingSlots(g, ENEMY)) {
      if (listed.has(e)) continue;
      const { footprint, traits } = typeOf(g, e);
      if (footprint > 0 || traits & Trait.Temporary) this.bodies.remove(e);
      else writer.putInside(e);
    }
    return inSight;
  }

  private copy(unit: Api.Unit): number {
    const { g, writer, links } = this.bodies;
    const linked = links.slotOf(unit.tag);
    const known = linked === NONE ? this.buildingAt(unit) : linked;
    if (known === NONE && !hasFreeSlot(g, ENEMY)) this.makeRoom();
    const e = this.bodies.copy(ENEMY, unit, known);
    if (e === NONE) return NONE;
    // The game decides what is in sight, and not the mirror.
    writer.setField(e, "revealedUntil", g.loop + 1);
    if (typeOf(g, e).traits & Trait.Worker) writer.setField(e, "attackTarget", this.victimOf(e));
    for (const line of this.upgradeLines) {
      const shown = line.shownBy[g.type(e)] ? unit[LEVEL_FIELDS[line.raises]] : 0;
      for (const level of line.levels.slice(levelOf(g, ENEMY, line), shown)) grantUpgrade(g, ENEMY, level - UNIT_COUNT);
    }
    return e;
  }

  /** One that was in sight only between two looks is new to the mirror. */
  private remember(snapshot: Api.Unit): number {
    const { links, types } = this.bodies;
    const known = this.buildingAt(snapshot);
    const isNew = known === NONE && types.get(snapshot.unit_type)?.footprint && links.slotOf(snapshot.tag) === NONE;
    return isNew ? this.copy(snapshot) : known;
  }

  /** The retail game gives a building in the fog another tag, so it is known by its place. */
  private buildingAt(unit: Api.Unit): number {
    const { g, links, types } = this.bodies;
    const type = types.get(unit.unit_type);
    if (!type?.footprint) return NONE;
    const { x, y } = links.mirrorPlace(placeOf(unit));
    const found = near.subarray(0, findNear(g, ENEMY, x, y, 0, near));
    return found.find((e) => g.x(e) === x && g.y(e) === y && typeOf(g, e).footprint === type.footprint) ?? NONE;
  }

  /** Units that died out of sight would fill the mirror in the end. */
  private makeRoom(): void {
    const { g } = this.bodies;
    const unseen = livingSlots(g, ENEMY).find((e) => g.status(e) === Status.Inside);
    if (unseen !== undefined) this.bodies.remove(unseen, false);
  }

  /** The API does not say what an enemy attacks. */
  private victimOf(worker: number): number {
    const { g } = this.bodies;
    const found = near.subarray(0, findNear(g, OWN, g.x(worker), g.y(worker), g.radius(worker) + MELEE_GAP, near));
    const victim = found.find((e) => g.loop - g.hurtAt(e) <= LATELY_LOOPS && gap(g, worker, e) <= MELEE_GAP);
    return victim === undefined ? 0 : g.tag(victim);
  }
}
