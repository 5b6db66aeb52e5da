/** Shields and energy come back, and badly damaged buildings burn, a beat's worth at a time. */
import { BURN_PER_LOOP, ENERGY_PER_LOOP, SHIELD_REGENERATION_DELAY, SHIELDS_PER_LOOP } from "../catalog/abilities.js";
import { UNITS } from "../catalog/catalog.js";
import { addHit, HitKind } from "./damage.js";
import { type Game, Status } from "./game.js";
import { BEAT } from "./schedule.js";

export function regenerate(g: Game): void {
  const { loop, status, shields } = g;
  if (loop % BEAT !== BEAT - 1) return;
  const end = g.slotEnd[0];
  for (let e = 0; e < end; e++) {
    if (status[e] < Status.Ready) continue;
    const type = UNITS[g.type[e]];
    if (type.maxEnergy > 0) g.energy[e] = Math.min(type.maxEnergy, g.energy[e] + BEAT * ENERGY_PER_LOOP);
    if (shields[e] < type.shields && loop - g.hurtAt[e] >= SHIELD_REGENERATION_DELAY) {
      shields[e] = Math.min(type.shields, shields[e] + BEAT * SHIELDS_PER_LOOP);
    }
    if (type.footprint > 0 && 3 * g.hp[e] < type.hp && type.race.buildingsBurn) {
      addHit(g, e, BEAT * BURN_PER_LOOP, HitKind.Spell, 0);
    }
  }
}
