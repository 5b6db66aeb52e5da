/** From a scenario file to each episode's armies. The random ones follow SMACv2's distributions. */
import type { UnitName } from "../../../src/catalog/ids.js";
import { FIELD_SIDE, type Scenario, type Side, TERRAINS } from "./scenario.js";
import { entriesOf, isArmed, type ScenarioFile, totalOf } from "./scenario-file.js";

type Army = ScenarioFile["allies"];
type Random = () => number;
type Point = readonly [number, number];
type Places = (file: ScenarioFile, allies: number, enemies: number, random: Random) => [Point[], Point[]];

const MIDDLE = FIELD_SIDE / 2;
const ALLY_START: Point = [9, 16];
const ENEMY_START: Point = [23, 16];
/** How near the middle line reflected armies start, and how near the centre, along each axis, surrounding ones. */
const REFLECTED_GAP = 1;
const SURROUNDING_GAP = 2;
const EDGE_GAP = 0.5;

function times<Item>(count: number, make: (index: number) => Item): Item[] {
  const items = [];
  for (let index = 0; index < count; index++) items.push(make(index));
  return items;
}

const fixed: Places = (file, allies, enemies) => [
  times(allies, () => file.allies.at ?? ALLY_START),
  times(enemies, () => file.enemies.at ?? ENEMY_START),
];

const reflected: Places = (file, allies, enemies, random) => {
  const { x, y } = TERRAINS[file.terrain];
  const between = (low: number, high: number) => low + random() * (high - low);
  const west = times<Point>(Math.max(allies, enemies), () => [
    between(x[0] + EDGE_GAP, MIDDLE - REFLECTED_GAP),
    between(y[0] + EDGE_GAP, y[1] - EDGE_GAP),
  ]);
  return [west.slice(0, allies), times(enemies, (i) => [FIELD_SIDE - west[i][0], west[i][1]])];
};

/** The allies stand in the centre, and the enemies in one to four groups, each on a diagonal of its own. */
const surrounded: Places = (file, allies, enemies, random) => {
  const { x, y } = TERRAINS[file.terrain];
  const below = (count: number) => Math.floor(random() * count);
  const diagonals = [0, 1, 2, 3];
  const groups = times<Point>(1 + below(diagonals.length), () => {
    const [diagonal] = diagonals.splice(below(diagonals.length), 1);
    const share = random();
    const out = (edge: number) => SURROUNDING_GAP + share * (edge - EDGE_GAP - MIDDLE - SURROUNDING_GAP);
    return [MIDDLE + (diagonal & 1 ? 1 : -1) * out(x[1]), MIDDLE + (diagonal & 2 ? 1 : -1) * out(y[1])];
  });
  return [times(allies, () => [MIDDLE, MIDDLE]), times(enemies, () => groups[below(groups.length)])];
};

const mixed: Places = (file, allies, enemies, random) =>
  (random() < 0.5 ? reflected : surrounded)(file, allies, enemies, random);

const PLACES = { fixed, reflected, surrounded, mixed };

function drawType(weights: readonly [UnitName, number][], random: Random): UnitName {
  let left = random() * weights.reduce((sum, [, weight]) => sum + weight, 0);
  for (const [name, weight] of weights) {
    left -= weight;
    if (left < 0) return name;
  }
  return weights[0][0];
}

/** An army without weights of its own starts as a copy of `model`. */
function drawArmy(file: ScenarioFile, army: Army, model: readonly UnitName[], random: Random): UnitName[] {
  if (!army.size) return entriesOf(army.units).flatMap(([name, count]) => times(count, () => name));
  const weights = entriesOf(army.weights ?? file.allies.weights);
  const types = times(army.size, (i) => (army.weights ? undefined : model[i]) ?? drawType(weights, random));
  if (!types.some(isArmed)) {
    const armed = weights.filter(([name]) => isArmed(name));
    types[0] = drawType(armed, random);
  }
  return types;
}

function sideOf(file: ScenarioFile, { units, size, weights, upgrades }: Army): Side {
  const types = entriesOf(units ?? weights ?? file.allies.weights).map(([name]) => name);
  return { size: size ?? totalOf(units), types, upgrades };
}

export function scenarioOf(file: ScenarioFile): Scenario {
  return {
    allies: sideOf(file, file.allies),
    enemies: sideOf(file, file.enemies),
    stepLimit: file.stepLimit,
    terrain: file.terrain,
    draw(random) {
      const allies = drawArmy(file, file.allies, [], random);
      const enemies = drawArmy(file, file.enemies, allies, random);
      const [allyPlaces, enemyPlaces] = PLACES[file.positions](file, allies.length, enemies.length, random);
      const place = (types: UnitName[], places: Point[]) =>
        types.map((type, i) => ({ type, x: places[i][0], y: places[i][1] }));
      return { allies: place(allies, allyPlaces), enemies: place(enemies, enemyPlaces) };
    },
  };
}
