/** Random play with the whole catalog, in each matchup. */
import { expect, it } from "vitest";
import { ABILITIES } from "../../../src/catalog/abilities.js";
import type { UpgradeName } from "../../../src/catalog/ids.js";
import { Aim, Condition, Trait } from "../../../src/catalog/kinds.js";
import { RACES, type RaceName } from "../../../src/catalog/races.js";
import { WHOLE_ROSTER } from "../../../src/catalog/rosters.js";
import type { RuleSetName } from "../../../src/catalog/rules.js";
import { UNITS, type UnitType } from "../../../src/catalog/units.js";
import { InputError } from "../../../src/core/errors.js";
import { RandomStream } from "../../../src/core/random.js";
import { type SceneCommand, setScene } from "../../../src/game/index.js";
import { Arena } from "../arena.js";
import { CHAOS_MAP } from "../chaos.js";
import { checkRandomPlay } from "../random-play.js";

const MATCHUPS = [
  ["protoss", "protoss"],
  ["protoss", "terran"],
  ["terran", "terran"],
  ["zerg", "protoss"],
  ["terran", "zerg"],
  ["zerg", "zerg"],
] as const;

function fieldable(race: RaceName): UnitType[] {
  const isLoose = ({ traits, conditions }: UnitType) =>
    !(traits & (Trait.EndsWithCreator | Trait.GasMine)) && !(conditions & Condition.Immature);
  return UNITS.filter((type) => type.race?.name === race && isLoose(type));
}

/** Every building that has room, and one of each unit at full energy, near enough to cast on the enemy. */
function settle(a: Arena, player: number, race: RaceName, random: RandomStream): void {
  const create = ({ name }: UnitType, x: number, y: number) => {
    const unit = tryCreate(a, { kind: "create", player, type: name, x, y });
    if (unit !== undefined) setScene(a.g, { kind: "set", unit, energy: 200 });
    return unit;
  };
  const types = fieldable(race);
  create(UNITS[RACES[race].townHall], player === 0 ? 16.5 : 47.5, 16.5);
  const buildings = [...types, ...Array(4).fill(UNITS[RACES[race].supply])].filter(({ footprint }) => footprint > 0);
  for (const type of buildings) {
    for (
      let tries = 0;
      tries < 20 && !create(type, 3 + 32 * player + random.between(0, 26), random.between(3, 28));
      tries++
    );
  }
  for (const type of [...types, ...Array(6).fill(UNITS[RACES[race].supply])].filter(
    ({ footprint }) => footprint === 0,
  )) {
    create(type, 14 + 22 * player + random.between(0, 14), random.between(26, 42));
  }
  for (const { how, name, maker } of WHOLE_ROSTER.products) {
    if (how === "research" && UNITS[maker].race.name === race && random.between(0, 4) > 0)
      a.upgrade(player, name as UpgradeName);
  }
}

function tryCreate(a: Arena, command: SceneCommand): number | undefined {
  try {
    return setScene(a.g, command);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

it.each(MATCHUPS)(
  "holds the invariants and replays from a snapshot in %s against %s",
  (...races) => {
    function arena(seed: number, rules: RuleSetName, fog: boolean): Arena {
      const random = new RandomStream(`${seed}`, "arena");
      // Half of the games are peaceful, so that casters live to cast.
      const fights = fog === (rules === "ladder");
      const a = new Arena({
        map: CHAOS_MAP,
        roster: WHOLE_ROSTER,
        rules,
        fog,
        autoAttack: [fights, fights],
        seed: `${seed}`,
      });
      for (const [player, race] of races.entries()) settle(a, player, race, random);
      return a;
    }
    const accepted = checkRandomPlay(arena, 2, MATCHUPS.map(String).indexOf(String(races)));
    // The games must reach most abilities, or they would show little.
    const forms = new Set(races.flatMap(fieldable).flatMap(({ abilities }) => abilities));
    const castable = [...forms].filter(({ aim }) => aim !== Aim.none);
    const missed = castable.filter(
      ({ name, general }) => !accepted.has(name) && !accepted.has(ABILITIES[general]?.name),
    );
    expect(missed.length, missed.map(({ name }) => name).join()).toBeLessThan(0.6 * castable.length);
  },
  600_000,
);
