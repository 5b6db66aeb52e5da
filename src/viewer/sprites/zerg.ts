import { type Outline, polygon } from "../painter.js";
import {
  around,
  bar,
  DROP,
  dot,
  emblem,
  forLiberty,
  forSmac,
  hoop,
  moved,
  oval,
  PI,
  rich,
  type Sprite,
  star,
  symmetric,
  withMirror,
  withParts,
} from "./shapes.js";

const claws = (x: number, y: number, reach: number) => withMirror([x - 0.35, y - 0.2, x + reach, y - 0.1, x, y + 0.3]);
const DRONE: Sprite = [
  [symmetric(0.5, 0.2, 0, 0.85, -0.55, 0.6, -1, 0), ...withMirror([0.3, 0.15, 1.1, 0.2, 0.6, 0.6, 0.15, 0.5])],
  [oval(-0.2, 0, 0.32, 0.2)],
];
const QUEEN: Sprite = [
  [
    oval(-0.5, 0, 0.65, 0.42),
    symmetric(1.1, 0, 0.55, 0.25, 0.15, 0.6, 0.1, 0),
    ...[0.9, 1.6, 2.3].flatMap((turn) => moved([symmetric(1.15, 0, 0.2, 0.16)], 1, turn).flatMap(withMirror)),
  ],
  [[0.75, 0, 0.3, 0.3, 0.42, 0, 0.3, -0.3], oval(-0.55, 0, 0.32, 0.16)],
];
const ZERGLING: Sprite = [
  [symmetric(0.9, 0, 0.2, 0.5, -0.5, 0.35, -1.3, 0), ...withMirror([-0.2, 0.35, 1.25, 0.55, 0.1, 0.95])],
  [symmetric(0.45, 0, -0.3, 0.18)],
];
const BANELING: Sprite = [[dot(-0.15, 0, 0.9), symmetric(1.2, 0, 0.5, 0.45)], around(3, dot(0.42, 0, 0.24), PI)];
const ROACH: Sprite = [
  [
    oval(0, 0, 0.95, 0.62),
    ...[-0.55, 0, 0.5].flatMap((x) => withMirror([x - 0.2, 0.35, x + 0.3, 1.05, x + 0.25, 0.35])),
  ],
  [-0.5, -0.1, 0.3].map((x) => bar(x, -0.36, x + 0.17, 0.36)),
];
const RAVAGER: Sprite = [[star(7, 1.1, 0.68, 0), symmetric(1.3, 0, 0.6, 0.35)], [...hoop(0.5, 0.28)]];
const HYDRALISK: Sprite = [
  [symmetric(0.75, 0, 0.4, 0.35, -0.25, 0.8, -0.3, 0.25, -1.15, 0), ...withMirror([0.2, 0.4, 1.1, 0.35, 0.35, 0.7])],
  [symmetric(0.45, 0, -0.1, 0.3, 0, 0)],
];
const LURKER: Sprite = [
  [
    symmetric(1.2, 0, 0.3, 0.45, -0.8, 0.2),
    ...withMirror([0.3, 0.3, 0.35, 0.8, 1, 1.1, 0, 1, -0.1, 0.3]),
    ...withMirror([-0.2, 0.3, -0.55, 0.95, -1.25, 0.9, -0.7, 0.65, -0.6, 0.15]),
  ],
  [-0.5, -0.1, 0.3].map((x) => symmetric(x + 0.4, 0, x, 0.18)),
];
const INFESTOR: Sprite = [
  [oval(-0.3, 0, 0.85, 0.72), dot(0.6, 0, 0.38), ...withMirror([0.7, 0.1, 1.3, 0.35, 0.7, 0.35])],
  [dot(0.1, 0, 0.16), ...withMirror(dot(-0.25, 0.36, 0.17)), ...withMirror(dot(-0.7, 0.2, 0.15))],
];
const SWARM_HOST: Sprite = [
  [polygon(5, 0.85), ...around(4, symmetric(1.2, 0.14, 0.5, 0.28), PI / 4)],
  [dot(0, 0, 0.15), ...around(5, dot(0.45, 0, 0.15))],
];
const ULTRALISK: Sprite = [
  [
    symmetric(0.7, 0, 0.35, 0.4, -0.1, 0.65, -0.8, 0.5, -1.1, 0),
    ...withMirror([0, 0.4, 0.6, 0.62, 1.35, 0.2, 0.95, 0.85, 0.2, 0.98]),
  ],
  [symmetric(0.5, 0, -0.15, 0.42, 0, 0), symmetric(-0.2, 0, -0.65, 0.3, -0.55, 0)],
];
const INFESTED_TERRAN: Sprite = [
  [star(7, 0.9, 0.62), bar(0.2, -0.5, 1.3, -0.15)],
  [dot(0.1, 0.1, 0.22), dot(-0.3, -0.2, 0.14)],
];
const TENTACLES = [-0.4, 0, 0.4].map((y) => [-0.4, y - 0.14, -1.25, 1.4 * y, -0.4, y + 0.14]);
const OVERLORD: Sprite = [[oval(0.15, 0, 0.82, 0.72), ...TENTACLES], withMirror(oval(0.1, 0.36, 0.38, 0.15))];
const OVERLORD_TRANSPORT = withParts(OVERLORD, withMirror(oval(0, 0.78, 0.5, 0.28)), [bar(-0.1, -0.1, 0.35, 0.1)]);
const EYE = [...hoop(0.44, 0.3), dot(0, 0, 0.15)];
const OVERSEER: Sprite = [
  [
    oval(0, 0, 0.75, 0.68),
    symmetric(1.2, 0, 0.5, 0.35),
    ...around(2, dot(0.8, 0, 0.2), 2.2),
    ...around(2, dot(0.8, 0, 0.2), -2.2),
  ],
  EYE,
];
const MUTALISK: Sprite = [
  [symmetric(0.9, 0, 0.45, 0.2, 0.6, 0.7, 0, 1.3, -0.05, 0.75, -0.35, 0.65, -0.25, 0.2, -1.25, 0)],
  [oval(0.2, 0, 0.35, 0.12)],
];
const BROOD_LORD: Sprite = [
  [symmetric(0.85, 0.15, 0.55, 0.6, -0.35, 1.3, -0.3, 0.55, -0.55, 0.18, -1.35, 0)],
  [oval(0.15, 0, 0.45, 0.12), ...withMirror(dot(0.1, 0.45, 0.11)), ...withMirror(dot(-0.1, 0.75, 0.09))],
];
const LOCUST: Sprite = [[oval(-0.15, 0, 0.8, 0.42), ...claws(0.5, 0.4, 0.6)], [bar(-0.6, -0.1, 0.2, 0.1)]];

/** A ring of thrown-up earth, with the unit's shape in it. */
const burrowed = ([body]: Sprite): Sprite => [[star(11, 1.1, 0.92)], moved(body, 0.68)];
const SHELL = [oval(0, 0, 1.1, 0.85)];
/** It shows what will come out. */
const cocoon = ([body]: Sprite): Sprite => [SHELL, moved(body, 0.58)];

/** The round, lobed body of a building. */
const lobed = (lobes: number) => [polygon(20, 0.82), ...around(lobes, dot(0.74, 0, 0.3), PI / 2)];
const den = (unit: Sprite): Sprite => [lobed(7), emblem(unit)];
const hall = (spikes: number, marks: Outline[]): Sprite => [
  [polygon(20, 0.8), ...around(spikes, symmetric(1.15, 0, 0.65, 0.3), PI / 2)],
  marks,
];
const EXTRACTOR: Sprite = [lobed(5), [DROP]];
const SPINE = [[0, 0.75, -0.25, -0.3, 0, -0.45, 0.25, -0.3]];
const SPORES = [dot(0, 0, 0.2), ...around(3, dot(0.42, 0, 0.17), PI / 2)];
const LEGS = [dot(0, 0, 0.65), ...around(6, bar(0.4, -0.08, 1.1, 0.08)), ...around(6, dot(1.1, 0, 0.15))];
const TEETH = around(8, [0.62, -0.2, 0.62, 0.2, 0.25, 0]);

// biome-ignore format: a table reads better with a few lines to a drawing
export const ZERG_SPRITES: Record<string, Sprite> = {
  Larva: [[dot(0.6, 0, 0.42), dot(0.05, 0.12, 0.48), dot(-0.5, 0, 0.38), dot(-0.92, -0.18, 0.24)], [dot(0.65, 0, 0.16)]],
  Egg: [SHELL, [dot(0.35, 0.2, 0.2), dot(-0.35, 0.25, 0.15), dot(-0.1, -0.3, 0.22)]],
  Drone: DRONE,
  DroneBurrowed: burrowed(DRONE),
  Queen: QUEEN,
  QueenBurrowed: burrowed(QUEEN),
  Zergling: ZERGLING,
  ZerglingBurrowed: burrowed(ZERGLING),
  Baneling: BANELING,
  BanelingBurrowed: burrowed(BANELING),
  Roach: ROACH,
  RoachBurrowed: burrowed(ROACH),
  Ravager: RAVAGER,
  RavagerBurrowed: burrowed(RAVAGER),
  Hydralisk: HYDRALISK,
  HydraliskBurrowed: burrowed(HYDRALISK),
  LurkerMP: LURKER,
  LurkerMPBurrowed: burrowed(LURKER),
  Infestor: INFESTOR,
  InfestorBurrowed: burrowed(INFESTOR),
  SwarmHostMP: SWARM_HOST,
  SwarmHostBurrowedMP: burrowed(SWARM_HOST),
  Ultralisk: ULTRALISK,
  UltraliskBurrowed: burrowed(ULTRALISK),
  InfestorTerran: INFESTED_TERRAN,
  InfestorTerranBurrowed: burrowed(INFESTED_TERRAN),
  HydraliskRL: forSmac(HYDRALISK),
  HydraliskLiberty: forLiberty(HYDRALISK),
  Overlord: OVERLORD,
  OverlordTransport: OVERLORD_TRANSPORT,
  Overseer: OVERSEER,
  OverseerSiegeMode: [[dot(0, 0, 0.7), ...around(8, dot(0.92, 0, 0.2)), ...around(8, bar(0.5, -0.05, 0.9, 0.05))], EYE],
  Mutalisk: MUTALISK,
  Corruptor: [[symmetric(1.1, 0, 0.6, 0.6, 0, 0.65, -0.1, 0), ...[-0.75, -0.25, 0.25, 0.75].map((y) => [0.1, 0.6 * y - 0.17, -1.2, 1.2 * y, 0.1, 0.6 * y + 0.17])], [symmetric(0.8, 0, 0.3, 0.3, 0.45, 0)]],
  BroodLord: BROOD_LORD,
  Viper: [
    [symmetric(1.1, 0, 0.7, 0.3, -0.3, 0.2, -1.4, 0), ...withMirror([0.5, 0.2, 0.75, 1.05, 0.15, 0.75, 0.2, 0.15]), ...withMirror([0.1, 0.15, -0.2, 1, -0.55, 0.6, -0.25, 0.1])],
    [0.6, 0.2, -0.2].map((x) => dot(x, 0, 0.12)),
  ],
  Broodling: [[polygon(3, 0.85), ...claws(0, 0.6, 0.8)], []],
  LocustMP: LOCUST,
  LocustMPFlying: withParts(LOCUST, withMirror([0.1, 0.2, -0.4, 1.25, -0.9, 0.95, -0.4, 0.2])),
  Changeling: [[dot(0.3, 0.1, 0.62), dot(-0.4, 0.35, 0.42), dot(-0.35, -0.4, 0.5)], withMirror(dot(0.45, 0.22, 0.13))],
  BanelingCocoon: cocoon(BANELING),
  RavagerCocoon: cocoon(RAVAGER),
  LurkerMPEgg: cocoon(LURKER),
  OverlordCocoon: cocoon(OVERSEER),
  TransportOverlordCocoon: cocoon(OVERLORD_TRANSPORT),
  BroodLordCocoon: cocoon(BROOD_LORD),
  InfestedTerransEgg: cocoon(INFESTED_TERRAN),
  Hatchery: hall(5, hoop(0.42, 0.24)),
  Lair: hall(7, [...hoop(0.36, 0.2), ...around(3, symmetric(0.75, 0, 0.42, 0.18), PI / 2)]),
  Hive: hall(10, [...hoop(0.32, 0.2), dot(0, 0, 0.1), ...around(6, symmetric(0.8, 0, 0.38, 0.16), PI / 2)]),
  Extractor: EXTRACTOR,
  ExtractorRich: rich(EXTRACTOR),
  SpawningPool: [lobed(7), [oval(0, -0.12, 0.58, 0.34), dot(-0.2, 0.42, 0.11), dot(0.15, 0.5, 0.14)]],
  EvolutionChamber: [lobed(7), [...[PI / 5, -PI / 5].flatMap((turn) => moved([bar(-0.08, -0.68, 0.08, 0.68)], 1, turn)), ...withMirror(bar(-0.3, 0.38, 0.3, 0.5))]],
  RoachWarren: den(ROACH),
  BanelingNest: [lobed(7), around(3, dot(0.34, 0, 0.27), PI / 2)],
  HydraliskDen: den(HYDRALISK),
  LurkerDenMP: den(LURKER),
  InfestationPit: den(INFESTOR),
  UltraliskCavern: den(ULTRALISK),
  Spire: [lobed(4), emblem(MUTALISK)],
  GreaterSpire: [lobed(6), emblem(BROOD_LORD, 0.6)],
  NydusNetwork: [lobed(7), [...hoop(0.68, 0.58), ...TEETH]],
  NydusCanal: [[star(12, 1.05, 0.85)], [...TEETH, dot(0, 0, 0.12)]],
  SpineCrawler: [[star(6, 1.1, 0.6)], SPINE],
  SpineCrawlerLiberty: forLiberty([[star(6, 1.1, 0.6)], SPINE]),
  SpineCrawlerUprooted: [LEGS, SPINE],
  SporeCrawler: [[star(6, 1.1, 0.72)], SPORES],
  SporeCrawlerUprooted: [LEGS, SPORES],
  CreepTumor: [lobed(5), [dot(0, 0, 0.35)]],
  CreepTumorQueen: [lobed(5), [star(3, 0.7, 0.22)]],
  CreepTumorBurrowed: [[star(5, 1.2, 0.55)], hoop(0.42, 0.2)],
};
