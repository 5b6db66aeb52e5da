/** The catalogs of a ladder game, and the ways to follow the links between them. */
import { readFileSync } from "node:fs";
import { Catalog, type Entry, type Field } from "./xml.js";

export const units = new Catalog("Unit");
export const abilities = new Catalog("Abil");
export const weapons = new Catalog("Weapon");
export const effects = new Catalog("Effect");
export const behaviors = new Catalog("Behavior");
export const upgrades = new Catalog("Upgrade");
export const footprints = new Catalog("Footprint");
export const turrets = new Catalog("Turret");
const requirements = new Catalog("Requirement");
const requirementNodes = new Catalog("RequirementNode");

export const stableIds: Record<string, { id: number; name: string; index?: number }[]> = JSON.parse(
  readFileSync("../shared/game-data/core/stableid.json", "utf8"),
);

/** The entries that a unit lists, such as its `WeaponArray`. */
export function linked(unit: Entry, list: string, catalog: Catalog): Entry[] {
  const ids = unit.list(list).map((each) => each.text("Link"));
  return ids.filter((id) => catalog.has(id)).map((id) => catalog.get(id));
}

/** Every value under a field, with the name of the field that holds it. */
export function valuesUnder(field: Field, name = ""): [string, string][] {
  const inner = [...field.fields].flatMap(([key, table]) =>
    // These name an effect only to tell its targets apart.
    /^(Include|Exclude)Array$/.test(key) ? [] : [...table.values()].flatMap((each) => valuesUnder(each, key)),
  );
  return field.value ? [[name, field.value], ...inner] : inner;
}

/** An entry, and all the effects and behaviours that it can set off. */
export function withConsequences(entry: Entry): Entry[] {
  const found = new Set([entry]);
  for (const each of found) {
    for (const [name, id] of valuesUnder(each)) {
      if (/^(?!Display|Cursor).*Effect|^CaseDefault$/.test(name) && effects.has(id)) found.add(effects.get(id));
      if (name === "Behavior" && behaviors.has(id)) found.add(behaviors.get(id));
    }
  }
  return [...found];
}

/** The finished units and upgrades that a requirement asks for. Of alternatives, it gives the first. */
export function requiredBy(requirement: string | undefined): { units: string[]; upgrades: string[] } {
  const countsOf = (id: string | undefined): Entry[] => {
    if (!requirementNodes.has(id)) return [];
    const node = requirementNodes.get(id);
    if (node.kind === "CRequirementNot") return [];
    const operands = node.list("OperandArray").map(({ value }) => countsOf(value));
    return node.kind === "CRequirementOr" ? operands[0] : [node, ...operands.flat()];
  };
  const use = requirements.has(requirement) ? requirements.get(requirement).text("NodeArray[Use].Link") : undefined;
  const counts = countsOf(use).filter((node) => node.text("Count.State")?.startsWith("Complete"));
  const named = (kind: string) => counts.flatMap((node) => (node.kind === kind && node.text("Count.Link")) || []);
  return { units: named("CRequirementCountUnit"), upgrades: named("CRequirementCountUpgrade") };
}
