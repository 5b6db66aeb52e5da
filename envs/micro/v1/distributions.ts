/** SMACv2's random teams, places and figures. */
import type { UnitName } from "../../../src/catalog/ids.js";
import type { RandomStream } from "../../../src/core/random.js";
import { FIELD_SIDE } from "../scenarios/scenario.js";
import type { Capabilities } from "./capabilities.js";

export type Point = readonly [number, number];
/** For the allies, and for the enemies. */
export type Places = (allies: number, enemies: number, random: RandomStream) => [Point[], Point[]];
export type Team = (size: number, random: RandomStream) => UnitName[];

const MIDDLE = FIELD_SIDE / 2;
/** How near the middle line reflected armies start, and how near the centre, along each axis, surrounding ones. */
const REFLECTED_GAP = 1;
const SURROUNDING_GAP = 2;
/** A team that is still refused after this many draws is given one unit that makes it acceptable. */
const MOST_DRAWS = 100;

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  const items = [];
  for (let index = 0; index < count; index++) items.push(make(index));
  return items;
}

/** In place. */
export function shuffle<Item>(items: Item[], random: RandomStream): Item[] {
  for (let i = items.length - 1; i > 0; i--) {
    const other = random.between(0, i);
    const swapped = items[other];
    items[other] = items[i];
    items[i] = swapped;
  }
  return items;
}

function uniform(low: number, high: number, random: RandomStream): number {
  return low + random.next() * (high - low);
}

export function weightedTeam(weights: readonly (readonly [UnitName, number])[]): Team {
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  return (size, random) =>
    times(size, () => {
      let left = random.next() * total;
      for (const [name, weight] of weights) {
        left -= weight;
        if (left < 0) return name;
      }
      return weights[0][0];
    });
}

/** Every mix of counts is as likely as any other: units and the dividers between types are shuffled together. */
export function anyTeam(types: readonly UnitName[]): Team {
  return (size, random) => {
    const team: UnitName[] = [];
    let type = 0;
    for (const isUnit of shuffle(
      times(size + types.length - 1, (i) => i < size),
      random,
    )) {
      if (isUnit) team.push(types[type]);
      else type++;
    }
    return shuffle(team, random);
  };
}

/** Draws again until the team has one of `needed`. */
export function teamWith(needed: readonly UnitName[], team: Team): Team {
  return (size, random) => {
    for (let draws = 1; ; draws++) {
      const drawn = team(size, random);
      if (drawn.some((name) => needed.includes(name))) return drawn;
      if (draws === MOST_DRAWS) return [random.pick(needed), ...drawn.slice(1)];
    }
  };
}

export const reflected: Places = (allies, enemies, random) => {
  const within = (left: number, right: number): Point => [uniform(left, right, random), uniform(0, FIELD_SIDE, random)];
  const west = times(allies, () => within(0, MIDDLE - REFLECTED_GAP));
  return [
    west,
    times(enemies, (i) => (i < allies ? [FIELD_SIDE - west[i][0], west[i][1]] : within(MIDDLE, FIELD_SIDE))),
  ];
};

/** The allies stand in the centre, and the enemies in one to four groups, each on a diagonal of its own. */
export const surrounded: Places = (allies, enemies, random) => {
  const diagonals = shuffle([0, 1, 2, 3], random).slice(0, random.between(1, 4));
  const groups = diagonals.map((diagonal): Point => {
    const out = uniform(SURROUNDING_GAP, MIDDLE, random);
    return [MIDDLE + (diagonal & 1 ? out : -out), MIDDLE + (diagonal & 2 ? out : -out)];
  });
  const members = times(enemies, () => random.between(0, groups.length - 1)).sort();
  return [times(allies, () => [MIDDLE, MIDDLE]), members.map((group) => groups[group])];
};

export function mixed(reflectedShare: number): Places {
  return (allies, enemies, random) =>
    (random.next() < reflectedShare ? reflected : surrounded)(allies, enemies, random);
}

export function perAgentFigures(config: Capabilities["attack"], agents: number, random: RandomStream): number[] {
  if (!config) return [];
  if (config.distType === "fixed") return shuffle([...random.pick(config.items)], random);
  const [low, high] = [config.lowerBound, config.upperBound].flat();
  return times(agents, () => uniform(low, high, random));
}
