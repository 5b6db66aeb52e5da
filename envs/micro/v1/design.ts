/** What all fights with the same options share. It holds no state. */
import { RULE_SETS } from "../../../src/catalog/rules.js";
import { OUTCOME_FIELD } from "../../core/outcome.js";
import { type InfoField, joinSpaces, type Spaces, withComponents } from "../../core/spaces.js";
import { ALLIES } from "../battle.js";
import { SmacActions } from "./actions.js";
import { hasHealers, setupFor } from "./battle.js";
import { times } from "./distributions.js";
import { scalerFor } from "./field-scales.js";
import { AgentObservation } from "./observation.js";
import { fileOf, type Options } from "./options.js";
import { fromSecondSide, type Scenario, scenarioOf } from "./scenario.js";
import { Senses } from "./senses.js";
import { GlobalState, UnitTable } from "./state.js";

/** In the order in which `Team.writeInfo` writes them. */
const INFO: readonly InfoField[] = [
  OUTCOME_FIELD,
  { name: "loop", kind: "int" },
  { name: "battleWon", kind: "bool" },
  { name: "deadAllies", kind: "int" },
  { name: "deadEnemies", kind: "int" },
  { name: "maskedActions", kind: "int" },
  { name: "stepLimit", kind: "int" },
  { name: "maxReward", kind: "float" },
  { name: "smacVersion", kind: "int" },
];

function teamDesignOf(scenario: Scenario, options: Options) {
  const senses = new Senses(options, scenario.player);
  const actions = new SmacActions(scenario, senses, options);
  const views = [
    new AgentObservation(scenario, actions, senses, options),
    ...(options.state ? [new GlobalState(scenario, actions, senses, options)] : []),
    ...(options.unitTable ? [new UnitTable(scenario, senses)] : []),
  ];
  const action = withComponents(
    actions.spec,
    times(actions.allies, (ally) => `ally${ally}`),
  );
  const spaces = { observation: views.map(({ spec }) => spec).map(scalerFor(options)), action, info: INFO };
  return { scenario, options, senses, actions, views, spaces };
}

/** A scripted enemy has the agents' actions and ranges, but none of their handicaps. */
function scriptOptions(options: Options): Options {
  return { ...options, capabilityConfig: undefined, conicFov: false, probObsEnemy: 1 };
}

function designOf(options: Options) {
  const scenario = scenarioOf(fileOf(options.scenario), options.capabilityConfig, options.players);
  const isShared = options.players === 2;
  const teams = [
    teamDesignOf(scenario, options),
    teamDesignOf(fromSecondSide(scenario), isShared ? options : scriptOptions(options)),
  ];
  const spaces: Spaces = isShared
    ? joinSpaces(teams.map((team, i) => ({ name: `player_${i}`, ...team.spaces })))
    : {
        ...teams[ALLIES].spaces,
        info: options.enemy === "scenario" ? INFO : [...INFO, { name: "enemy", kind: "text" }],
      };
  const rules = RULE_SETS[options.rules];
  return {
    ...{ scenario, teams, spaces },
    /** For enemies that follow the scenario, and for those that get an order each step. */
    setups: { scenario: setupFor(scenario, rules), ordered: setupFor(scenario, rules, "player") },
    tieLoses: !isShared && hasHealers(scenario.sides[ALLIES]),
  };
}

export type Design = ReturnType<typeof designOf>;
export type TeamDesign = ReturnType<typeof teamDesignOf>;

const designs = new WeakMap<Options, Design>();

export function sharedDesign(options: Options): Design {
  const design = designs.get(options) ?? designOf(options);
  designs.set(options, design);
  return design;
}
