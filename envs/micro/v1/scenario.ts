/** A scenario file and a capability config together: what holds in every episode, and how each is drawn. */
import type { UnitName, UpgradeName } from "../../../src/catalog/ids.js";
import type { RandomStream } from "../../../src/core/random.js";
import type { GameMap } from "../../../src/maps/game-map.js";
import type { Placement } from "../scenarios/scenario.js";
import { entriesOf, isArmed } from "../scenarios/scenario-file.js";
import type { Capabilities } from "./capabilities.js";
import {
  anyTeam,
  mixed,
  type Places,
  type Point,
  reflected,
  surrounded,
  type Team,
  teamWith,
  times,
  weightedTeam,
} from "./distributions.js";
import { ALLY_TYPES, LIBERTY_TYPES } from "./roster.js";
import { type Army, balanceFault, groupsOf, type ScenarioFile, sizeOf, typesOf } from "./scenario-file.js";
import { mapOf } from "./terrain.js";

export interface Side {
  readonly size: number;
  /** Every type that the side can have. */
  readonly types: readonly UnitName[];
  /** The types that have a field in observations, in order. It is empty or has all of `types`. */
  readonly typeFields: readonly UnitName[];
  readonly upgrades: readonly UpgradeName[];
  /** The rows of the types that do not have their ladder figures. */
  readonly rows: Partial<Record<UnitName, UnitName>>;
}

export interface Scenario {
  /** Whose view it is. */
  readonly player: number;
  /** That player's, and then the other's. */
  readonly sides: readonly [Side, Side];
  readonly map: GameMap;
  readonly enemyOrder: NonNullable<ScenarioFile["enemyOrder"]>;
  readonly isSmacV2: boolean;
  readonly stepLimit: number;
  /** One episode's armies, by player, in the order in which they are placed. */
  draw(random: RandomStream): Placement[][];
}

/** By player, where an army starts if nothing says otherwise. */
// biome-ignore format: a list of pairs reads better on one line
const STARTS: Record<number, readonly Point[]> = { 1: [[9, 16], [23, 16]], 2: [[8, 16], [24, 16]] };

const FILE_PLACES = { fixed: undefined, reflected, surrounded, mixed: mixed(0.5) };

function placesOf(file: ScenarioFile, { teamGen, startPositions }: Capabilities): Places | undefined {
  if (!startPositions) return teamGen ? undefined : FILE_PLACES[file.positions];
  const { distType, p } = startPositions;
  return { surrounded, reflect_position: reflected, surrounded_and_reflect: mixed(p) }[distType];
}

/** `teamGen` replaces the file's armies. */
function armiesOf(file: ScenarioFile, { teamGen, nUnits, nEnemies }: Capabilities): [Army, Army] {
  if (!teamGen) return [file.allies, file.enemies];
  const weights: Army["weights"] = {};
  teamGen.unitTypes.forEach((name, i) => {
    weights[name] = (weights[name] ?? 0) + ("weights" in teamGen ? teamGen.weights[i] : 1);
  });
  const kept = ({ upgrades, typeFields }: Army) => ({ upgrades, typeFields });
  return [
    { ...kept(file.allies), size: nUnits, weights, notOnly: teamGen.exceptionUnitTypes },
    { ...kept(file.enemies), size: nEnemies },
  ];
}

function teamOf(army: Army, allies: Army, isUniform: boolean): Team {
  const types = typesOf(army, allies);
  const notOnly: readonly UnitName[] = (army.weights ? army.notOnly : (army.notOnly ?? allies.notOnly)) ?? [];
  const needed = types.filter((name) => isArmed(name) && !notOnly.includes(name));
  return teamWith(needed, isUniform ? anyTeam(types) : weightedTeam(entriesOf(army.weights ?? allies.weights)));
}

/** Why the two do not fit together. */
export function capabilityFault(
  file: ScenarioFile,
  capabilities: Capabilities,
  players: number,
): [string[], string] | undefined {
  const armies = armiesOf(file, capabilities);
  for (const { typeFields } of armies) {
    const stranger = capabilities.teamGen?.unitTypes.find((name) => typeFields?.length && !typeFields.includes(name));
    if (stranger) return [["teamGen", "unitTypes"], `the scenario has no ${stranger}, only ${typeFields?.join(", ")}`];
  }
  const unbalanced = balanceFault(file.balance, armies[0], armies[0]);
  if (unbalanced) return [["teamGen", "unitTypes"], unbalanced[1]];
  const sizes = armies.map(sizeOf);
  for (const [player, key] of (["nUnits", "nEnemies"] as const).entries()) {
    if ((capabilities[key] ?? sizes[player]) !== sizes[player]) return [[key], `the scenario has ${sizes[player]}`];
  }
  for (const key of ["attack", "health"] as const) {
    const config = capabilities[key];
    const items = config?.distType === "fixed" ? config.items : [];
    const size = sizes.slice(0, players).find((each) => items.some((item) => item.length !== each));
    if (size) return [[key, "items"], `expected ${size} figures in each, one for each agent`];
  }
  return undefined;
}

export function scenarioOf(file: ScenarioFile, capabilities: Capabilities = {}, players = 1): Scenario {
  const armies = armiesOf(file, capabilities);
  const types = armies.map((army) => typesOf(army, armies[0]));
  const usualFields = types.some((own) => own.length > 1) ? [...new Set(types.flat())].sort() : [];
  const [allies, enemies] = armies.map((army, player) => ({
    ...{ size: sizeOf(army), types: types[player], upgrades: army.upgrades },
    typeFields: army.typeFields ?? usualFields,
    rows: file.balance === "liberty" ? LIBERTY_TYPES : player < players ? ALLY_TYPES : {},
  }));
  const places = placesOf(file, capabilities);
  const teams = armies.map((army) => teamOf(army, armies[0], capabilities.teamGen?.distType === "all_teams"));

  /** A random army without weights of its own starts as a copy of `model`. */
  function drawArmy(player: number, model: readonly Placement[], random: RandomStream): Placement[] {
    const army = armies[player];
    const unit = (type: UnitName, [x, y] = army.at ?? STARTS[file.smacVersion][player]) => ({ type, x, y });
    if (!army.size) return groupsOf(army).flatMap(({ type, count, at }) => times(count, () => unit(type, at)));
    const copied = army.weights ? [] : model.slice(0, army.size).map(({ type }) => type);
    // A shorter copy may have lost every unit that can fight.
    const kept = copied.some(isArmed) ? copied : [];
    const added = kept.length < army.size ? teams[player](army.size - kept.length, random) : [];
    return [...kept, ...added].map((type) => unit(type));
  }

  return {
    player: 0,
    sides: [allies, enemies],
    map: mapOf(file.terrain),
    enemyOrder: file.enemyOrder ?? (places || file.smacVersion === 2 ? "nearest" : "advance"),
    isSmacV2: file.smacVersion === 2,
    stepLimit: file.stepLimit,
    draw(random) {
      const own = drawArmy(0, [], random);
      const drawn = [own, drawArmy(1, own, random)];
      const points = places?.(allies.size, enemies.size, random);
      if (!points) return drawn;
      return drawn.map((army, player) =>
        army.map(({ type }, i) => ({ type, x: points[player][i][0], y: points[player][i][1] })),
      );
    },
  };
}

/** Where both sides have the same type fields, the second player reads them in the order that the first does. */
export function fromSecondSide(scenario: Scenario): Scenario {
  const [first, second] = scenario.sides;
  const areAlike = first.typeFields.toSorted().join() === second.typeFields.toSorted().join();
  const inPlaceOf = (side: Side, other: Side) => (areAlike ? { ...side, typeFields: other.typeFields } : side);
  return { ...scenario, player: 1, sides: [inPlaceOf(second, first), inPlaceOf(first, second)] };
}
