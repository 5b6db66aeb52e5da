/** The scale of each field of the built-in observations, from the constants that their encoders write with. */
import { MAX_SUPPLY } from "../../../src/catalog/figures.js";
import { Unit, type UnitName } from "../../../src/catalog/ids.js";
import { typeNamed } from "../../../src/catalog/units.js";
import { POINT } from "../../../src/core/fixed.js";
import { FLAG, INDEX, linear, type ScaleRule, SHARE, saturating, scaler } from "../../core/field-scales.js";
import { HALF, halfCount, MINUTE } from "./scales.js";
import { LIFE_PER_STEP, PER_LEVEL, PER_UNIT, PRICE_PER_STEP } from "./spatial-observation.js";
import { LEVEL_COUNT } from "./upgrade-lines.js";

const byName = ([, name]: RegExpExecArray) => saturating(HALF[name as keyof typeof HALF]);
/** An upgrade is done or not. */
const byType = ([, name]: RegExpExecArray) =>
  name in Unit ? saturating(halfCount(typeNamed(name as UnitName))) : FLAG;

/** Of `vector`, and of each side in `state`. */
const SIDE: readonly ScaleRule[] = [
  ["(?:own.|enemy.)?(time|minerals|gas|gathered|lost)", byName],
  ["(?:own.|enemy.)?supply(Used|Cap)", linear(MAX_SUPPLY)],
  ["(own.army|enemy.army|army|enemyArmy).value", saturating(HALF.army)],
];

export const withScales = scaler({
  vector: [
    ...SIDE,
    ["(rushDistance|patches|mineralWorkers|gasWorkers|mineralsLeft|gasLeft)", byName],
    ["(supplyFree)(Soon)?", byName],
    ["army.(toObjective)", byName],
    ["(fight).enemyValue", byName],
    ["(intruders).value", byName],
    ["(pending|idle)\\..+", byName],
    ["stanceAge|.+\\.age", saturating(MINUTE)],
    [".+\\.freshness", { kind: "fading", half: MINUTE }],
    ["(?:own|enemy)\\.(\\w+)", byType],
    ["enemyUpgrade\\..+", linear(LEVEL_COUNT)],
    ["(race|enemyRace|stance)\\..+|gasIsOn|scouting", FLAG],
    ["saturation|(upgrade|army|enemyArmy|fight)\\..+", SHARE],
  ],
  state: [
    ...SIDE,
    ["\\w+\\.army\\..+", SHARE],
    ["\\w+\\.(\\w+)\\.pending", ([, name]) => (name in Unit ? saturating(HALF.pending) : FLAG)],
    ["\\w+\\.(\\w+)", byType],
  ],
  entities: [
    ["(price|life|amount|weaponWait|abilityWait|queue|ammunition)", byName],
    ["queuedOrders", saturating(HALF.queue)],
    ["age", saturating(MINUTE)],
    ["\\w+Level", linear(LEVEL_COUNT)],
    ["x|y|goalX|goalY|health|shields|energy|progress|cargo|queueProgress", SHARE],
    ["own|enemy|neutral|resource|visible|building|worker|flying|cloaked|burrowed|hallucination", FLAG],
    ["idle|moving|attacking|gathering|constructing|casting|boosted|inside|carrying|powered", FLAG],
  ],
  entity_buffs: [[".+", FLAG]],
  resources: [
    ["(amount)", byName],
    ["x|y", SHARE],
    ["minerals|gas|rich|visible", FLAG],
  ],
  spatial: [
    ["height", linear(1 / PER_LEVEL)],
    ["radar|\\w+\\.(workers|flyers)", linear(1 / PER_UNIT)],
    ["\\w+\\.army", linear(PRICE_PER_STEP)],
    ["\\w+\\.life", linear(LIFE_PER_STEP / POINT)],
    ["\\w+\\.(types|spells)", INDEX],
    ["walkable|buildable|visible|explored|creep|power|minerals|gas|\\w+\\.buildings", FLAG],
  ],
});
