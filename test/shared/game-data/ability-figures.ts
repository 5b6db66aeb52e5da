/** What the game's data says of an ability, in the fields of a catalog row. */
import { abilities, requiredBy, stableIds } from "./catalogs.js";
import { LADDER_COMMANDS } from "./ladder.js";
import { isPurchase, morphLoops } from "./unit-figures.js";
import type { Entry } from "./xml.js";

/** The engine has these as orders. */
const ORDERS = /^CAbil(Move|Stop|Attack|Harvest|Rally|Queue|Buildable|Redirect\w+)$/;
const WHOLE_MAP = 500;

/** The buttons that are neither an order nor a purchase. */
export const LADDER_CASTS = LADDER_COMMANDS.filter(
  (command) => !ORDERS.test(command.ability.kind) && !isPurchase(command) && !/Cancel|Halt/.test(command.index),
);

/** The ability that an id of the game's API is a command of. */
export function abilityWithId(gameId: number | undefined): { ability: Entry; index: number } | undefined {
  const listed = stableIds.Abilities.find(({ id }) => id === gameId);
  return listed && abilities.has(listed.name)
    ? { ability: abilities.get(listed.name), index: listed.index ?? 0 }
    : undefined;
}

export function castOf(ability: Entry) {
  // A building's cost is beside it in the ability's list.
  const build = ability.kind === "CAbilBuild" ? ability.at("InfoArray[Build1]") : undefined;
  const cost = build ?? ability.at("Cost");
  const requirement = LADDER_CASTS.find((each) => each.ability === ability)?.requirement;
  const isMorph = ability.kind.startsWith("CAbilMorph");
  return {
    energy: cost.number("Vital[Energy]"),
    health: cost.number("Vital[Life]"),
    cooldown: cost.number("Cooldown.TimeUse"),
    range: ability.number("Range") >= WHOLE_MAP ? Infinity : ability.number("Range"),
    research: requiredBy(requirement).upgrades[0],
    becomes: isMorph ? ability.list("InfoArray").at(-1)?.text("Unit") : undefined,
    morphLoops: isMorph ? morphLoops(ability) : undefined,
  };
}
