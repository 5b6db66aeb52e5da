/** The tables of abilities in docs/units.md. */

import { ABILITY_ROWS, type RaceName, UNIT_ROWS } from "../../src/catalog/ids.js";
import { SMAC_COPIES } from "../../src/catalog/roster-smac.js";

const INTRODUCTION = `## Abilities

[Rules](rules.md#abilities) says what the abilities do. Ranges are in cells, and
cooldowns and changes of mode in game loops. An ability whose aim is "none" acts by itself and cannot be ordered.`;
const HEAD = ["Ability", "General name", "Caster", "Aim", "Energy", "Range", "Cooldown", "Change", "Needs"];

const code = (name?: string) => (name ? `\`${name}\`` : "");
const line = (cells: readonly unknown[]) => `| ${cells.join(" | ")} |`;

function rowsOf(race: RaceName): string[] {
  return ABILITY_ROWS.filter((each) => each.race === race && each.row.effects.length > 0).map(({ name, row }) => {
    const casters = UNIT_ROWS.filter((unit) => unit.row.abilities?.includes(name) && !SMAC_COPIES.includes(unit.name));
    const [first] = row.effects;
    const range = first.kind === "load" || first.kind === "teleport" ? first.range : row.range;
    return line([
      code(name),
      code(row.general),
      casters.map((unit) => unit.name).join(", "),
      row.aim,
      row.energy,
      range === Infinity ? "any" : range,
      row.cooldown === Infinity ? "once" : row.cooldown && Math.round(16 * row.cooldown),
      first.kind === "morph" ? first.loops : "",
      code(row.research ?? row.requires),
    ]);
  });
}

export function abilitiesSection(): string {
  const tables = (["protoss", "terran", "zerg"] as const).map((race) => {
    const title = `### ${race[0].toUpperCase()}${race.slice(1)} abilities`;
    return [title, "", line(HEAD), `|${"---|".repeat(HEAD.length)}`, ...rowsOf(race)].join("\n");
  });
  return `${[INTRODUCTION, ...tables].join("\n\n")}\n`;
}
