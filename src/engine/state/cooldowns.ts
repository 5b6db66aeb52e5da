/** Each ability's cooldown and autocast switch, for one entity. */
import { NEVER } from "../../core/fixed.js";
import { AbilityType } from "./catalog.js";
import { ifResearched } from "./counts.js";
import { AbilityState, abilityStateAt, Entity } from "./entity.js";
import { Cheat, MAX_ABILITIES } from "./enums.js";
import { cheats, game, playerOf } from "./game.js";

function isInUse(state: AbilityState): boolean {
  return state.readyAt > game.loop || state.isSwitched;
}

function findState(e: Entity, ability: AbilityType): AbilityState | null {
  for (let i = 0; i < MAX_ABILITIES; i++) {
    const state = abilityStateAt(e, i);
    if (state.ability === ability.id && isInUse(state)) return state;
  }
  return null;
}

/** If all places are in use, which takes morphs between many types, the last one is forgotten. */
function takeState(e: Entity, ability: AbilityType): AbilityState {
  const known = findState(e, ability);
  if (known !== null) return known;
  let index = 0;
  while (index < MAX_ABILITIES - 1 && isInUse(abilityStateAt(e, index))) index++;
  const state = abilityStateAt(e, index);
  state.ability = i16(ability.id);
  state.readyAt = 0;
  state.isSwitched = false;
  return state;
}

export function cooldownLeft(e: Entity, ability: AbilityType): i32 {
  if (ability.cooldown === 0) return 0;
  if (ability.sharesCooldown) return max(0, playerOf(e).sharedReadyAt - game.loop);
  const state = findState(e, ability);
  return state === null ? 0 : max(0, state.readyAt - game.loop);
}

/** It leaves out an ability that is used up. */
export function longestCooldownLeft(e: Entity): i32 {
  let readyAt = game.loop;
  for (let i = 0; i < MAX_ABILITIES; i++) {
    if (abilityStateAt(e, i).readyAt < NEVER) readyAt = max(readyAt, abilityStateAt(e, i).readyAt);
  }
  return readyAt - game.loop;
}

export function setCooldown(e: Entity, ability: AbilityType, loops: i32): void {
  if (ability.sharesCooldown) playerOf(e).sharedReadyAt = game.loop + loops;
  else takeState(e, ability).readyAt = min(NEVER, game.loop + loops);
}

export function startCooldown(e: Entity, ability: AbilityType): void {
  if (ability.cooldown === 0) return;
  // An autocast without its cooldown would never rest.
  if (ability.trigger === 0 && cheats(e.owner, Cheat.ignoreCooldowns)) return;
  setCooldown(
    e,
    ability,
    ability.cooldown + ifResearched(e.owner, ability.cooldownUpgrade, ability.cooldownUpgradeAdds),
  );
}

export function isAutocastOn(e: Entity, ability: AbilityType): boolean {
  const state = findState(e, ability);
  return ability.autocastStartsOn !== (state !== null && state.isSwitched);
}

export function setAutocast(e: Entity, ability: AbilityType, on: boolean): void {
  takeState(e, ability).isSwitched = on !== ability.autocastStartsOn;
}
