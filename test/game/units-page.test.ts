/** After changing a row, `npx vitest run units-page --update` rewrites docs/units.md. */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { type Entry, UNIT_ROWS, UPGRADE_ROWS } from "../../src/catalog/ids.js";
import { RACES } from "../../src/catalog/races.js";
import type { UnitRow, UpgradeRow, WeaponRow } from "../../src/catalog/rows.js";
import { abilitiesSection } from "./ability-tables.js";

const MARK = "<!-- generated -->\n";

type Cell = string | number | false | undefined;

function table(title: string, head: string[], rows: Cell[][]): string {
  const line = (cells: Cell[]) => `| ${cells.map((cell) => cell || "").join(" | ")} |\n`;
  return `### ${title}\n\n${[head, head.map(() => "---"), ...rows].map(line).join("")}`;
}

const listed = (...parts: Cell[]) => parts.filter(Boolean).join(", ");
const price = ({ minerals, gas }: Pick<UnitRow, "minerals" | "gas">) =>
  (minerals || gas) && `${minerals ?? 0}/${gas ?? 0}`;

function bodyCells({ name, row }: Entry<string, UnitRow>): Cell[] {
  const { made } = row;
  return [
    name,
    price(row),
    listed(row.supply, row.supplyProvided && `+${row.supplyProvided}`),
    row.buildLoops,
    made && listed(made.by, made.requires, made.techLab && "Tech Lab", made.research),
    row.shields ? `${row.hp} + ${row.shields}` : row.hp,
    row.armor,
    row.energy?.join("/"),
    row.speed,
    row.sight,
    row.attributes.filter((each) => each !== "Structure").join(", "),
  ];
}

function weaponCells(name: string, weapon: WeaponRow): Cell[] {
  const { damage, hits, bonus, upgrade, splash } = weapon;
  return [
    name,
    weapon.targets,
    hits ? `${damage} × ${hits}` : damage || "none",
    bonus?.[1] && `+${bonus[1]} ${bonus[0]}`,
    weapon.minRange ? `${weapon.minRange} to ${weapon.range}` : weapon.range,
    weapon.cooldown,
    splash?.at(-1)?.[0],
    upgrade && `+${upgrade[1]}${upgrade[2] ? ` (+${upgrade[2]})` : ""}`,
  ];
}

function upgradeCells({ name, row }: Entry<string, UpgradeRow>): Cell[] {
  return [name, price(row), row.researchLoops, listed(row.at, row.requires)];
}

function sectionsOf(race: string): string[] {
  const types = UNIT_ROWS.filter((each) => each.race === race);
  const bodies = (areBuildings: boolean) =>
    types.filter(({ row }) => row.attributes.includes("Structure") === areBuildings).map(bodyCells);
  const head = [
    "Type",
    "Price",
    "Supply",
    "Loops",
    "From",
    "Health",
    "Armour",
    "Energy",
    "Speed",
    "Sight",
    "Attributes",
  ];
  const title = race[0].toUpperCase() + race.slice(1);
  return [
    `## ${title}\n`,
    table(`${title} units`, head, bodies(false)),
    table(`${title} buildings`, head, bodies(true)),
    table(
      `${title} weapons`,
      ["Type", "Targets", "Damage", "Bonus", "Range", "Cooldown", "Splash", "Each level"],
      types.flatMap(({ name, row }) => (row.weapons ?? []).map((weapon) => weaponCells(name, weapon))),
    ),
    table(
      `${title} upgrades`,
      ["Upgrade", "Price", "Loops", "From"],
      UPGRADE_ROWS.filter((each) => each.race === race).map(upgradeCells),
    ),
  ];
}

test("the page of units has the catalog's figures", async () => {
  const [introduction] = readFileSync("docs/units.md", "utf8").replaceAll("\r\n", "\n").split(MARK);
  const page = [introduction + MARK, ...Object.keys(RACES).flatMap(sectionsOf), abilitiesSection()].join("\n");
  await expect(page).toMatchFileSnapshot("../../docs/units.md");
});
