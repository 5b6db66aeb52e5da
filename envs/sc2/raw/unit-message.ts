import { CELL } from "../../../src/core/fixed.js";
import type { Api, Draft } from "../protocol/messages.js";

export type UnitMessage = Draft<Api.Unit>;

/**
 * A unit with only its kind and place filled in. Every field is there from the start, so that the encoder meets one
 * shape; it leaves out those that stay empty.
 */
export function unitMessage(
  display_type: Api.DisplayType,
  alliance: Api.Alliance,
  owner: number,
  unit_type: number,
  tag: number,
  radius: number,
  x: number,
  y: number,
  z: number,
): UnitMessage {
  // biome-ignore format: a list of fields reads better with several to a line
  return {
    display_type, alliance, tag, unit_type, owner, pos: { x: x / CELL, y: y / CELL, z }, facing: 0, radius,
    build_progress: 1, cloak: 0, buff_ids: undefined, detect_range: 0, radar_range: 0, is_selected: false,
    is_on_screen: false, is_blip: false, is_powered: false, is_active: false, attack_upgrade_level: 0,
    armor_upgrade_level: 0, shield_upgrade_level: 0, health: 0, health_max: 0, shield: 0, shield_max: 0, energy: 0,
    energy_max: 0, mineral_contents: 0, vespene_contents: 0, is_flying: false, is_burrowed: false,
    is_hallucination: false, orders: undefined, add_on_tag: 0, passengers: undefined, cargo_space_taken: 0,
    cargo_space_max: 0, assigned_harvesters: 0, ideal_harvesters: 0, weapon_cooldown: 0, engaged_target_tag: 0,
    buff_duration_remain: 0, buff_duration_max: 0, rally_targets: undefined,
  };
}
