import { polygon } from "../painter.js";
import {
  around,
  BOLT,
  bar,
  DISC,
  DROP,
  dot,
  emblem,
  forLiberty,
  GEAR,
  HEXAGON,
  hoop,
  moved,
  OCTAGON,
  oval,
  PI,
  rich,
  type Sprite,
  star,
  symmetric,
  withMirror,
} from "./shapes.js";

const ADEPT = [symmetric(1.1, 0, 0.1, 0.5, -0.3, 1, -0.9, 0.85, -0.45, 0.3, -0.7, 0)];
const ASSIMILATOR: Sprite = [DISC, [DROP]];
const SCYTHE = [0.1, 0.55, 0.75, 0.85, 1.3, 0.3, 1.15, -0.5, 0.95, 0.25, 0.65, 0.5, 0.2, 0.3];
const CRESCENT = [0.35, 0.62, -0.25, 0.55, -0.58, 0, -0.25, -0.55, 0.35, -0.62, -0.05, -0.32, -0.18, 0, -0.05, 0.32];
const PHOENIX: Sprite = [
  [symmetric(0.8, 0, 0.1, 0.25, 0.2, 0.7, 1, 0.95, -0.1, 1.05, -0.55, 0.55, -0.5, 0.2, -1.05, 0)],
  [oval(0, 0, 0.4, 0.14)],
];
const CARRIER: Sprite = [
  [oval(0, 0, 1.25, 0.34), ...withMirror([1, 0.22, 0.3, 0.68, -0.6, 0.68, -1.05, 0.42, -0.2, 0.3])],
  [...withMirror(bar(-0.6, 0.28, 0.55, 0.36)), dot(-0.65, 0, 0.16)],
];

const STALKER: Sprite = [
  [...around(4, symmetric(1.2, 0, 0.3, 0.3), PI / 4), symmetric(0.85, 0, 0, 0.55, -0.65, 0)],
  [symmetric(0.5, 0, -0.2, 0.2)],
];

const COLOSSUS: Sprite = [
  [
    ...around(4, bar(0.2, -0.07, 1.15, 0.07), PI / 4),
    ...around(4, dot(1.15, 0, 0.15), PI / 4),
    symmetric(0.7, 0.2, 0.35, 0.48, -0.3, 0.4, -0.95, 0.1),
    ...withMirror(bar(0.3, 0.2, 1.1, 0.36)),
  ],
  [symmetric(0.45, 0, 0.1, 0.24, -0.6, 0)],
];

// biome-ignore format: a table reads better with a few lines to a drawing
export const PROTOSS_SPRITES: Record<string, Sprite> = {
  Probe: [[symmetric(1, 0, 0, 0.7, -0.8, 0.4, -0.5, 0)], [dot(0.1, 0, 0.22)]],
  Zealot: [[dot(-0.2, 0, 0.62), ...withMirror([-0.3, 0.4, 1.3, 0.5, -0.3, 0.92])], [dot(-0.15, 0, 0.25)]],
  Stalker: STALKER,
  StalkerLiberty: forLiberty(STALKER),
  Sentry: [[dot(0, 0, 0.88)], [...hoop(0.6, 0.4), dot(0, 0, 0.18)]],
  Adept: [ADEPT, [symmetric(0.6, 0, -0.1, 0.22)]],
  AdeptPhaseShift: [ADEPT, withMirror(bar(-0.3, 0.1, 0.3, 0.25))],
  HighTemplar: [[symmetric(1.2, 0, -1, 1.1, -0.7, 0)], [BOLT]],
  Archon: [[star(10, 1.05, 0.72)], [dot(0, 0, 0.4)]],
  Observer: [[symmetric(0.6, 0, 0.4, 0.6, 0, 1.1, -0.4, 0.6, -0.6, 0)], [dot(0, 0, 0.3)]],
  Immortal: [
    [polygon(6, 0.8), ...withMirror(bar(-0.5, 0.42, 1.1, 0.8))],
    [polygon(6, 0.34), ...withMirror(bar(0.4, 0.53, 1, 0.69))],
  ],
  Colossus: COLOSSUS,
  ColossusLiberty: forLiberty(COLOSSUS),
  DarkTemplar: [[symmetric(0.55, 0, 0.2, 0.55, -0.9, 0.75, -0.6, 0.25, -1, 0), SCYTHE], [symmetric(0.35, 0, -0.25, 0.28, -0.1, 0)]],
  ObserverSiegeMode: [[star(8, 1.2, 0.6)], [...hoop(0.5, 0.36), dot(0, 0, 0.2)]],
  WarpPrism: [
    [symmetric(1.1, 0, 0.2, 0.42, -0.7, 0), ...withMirror([0.5, 0.45, -0.2, 0.95, -1, 0.7, -0.4, 0.25])],
    [symmetric(0.65, 0, 0.15, 0.24, -0.35, 0)],
  ],
  WarpPrismPhasing: [[polygon(4, 0.62), ...around(3, symmetric(1.2, 0, 0.9, 0.5, 0.45, 0.1))], [polygon(4, 0.36), ...around(3, dot(0.88, 0, 0.14))]],
  Disruptor: [[dot(0, 0, 0.72), ...around(3, symmetric(1.05, 0.4, 0.5, 0.3), PI / 3)], [dot(0, 0, 0.3), ...around(3, bar(0.3, -0.07, 0.7, 0.07))]],
  DisruptorPhased: [[star(12, 1.25, 0.7)], [star(6, 0.7, 0.3)]],
  Phoenix: PHOENIX,
  VoidRay: [
    [symmetric(0.2, 0.3, -0.6, 0.5, -1.15, 0), ...withMirror([1.3, 0.2, 0.3, 0.62, -0.3, 0.45, 0.2, 0.22])],
    [symmetric(0.75, 0, 0.1, 0.2, -0.45, 0)],
  ],
  Oracle: [[dot(0.25, 0, 0.6), ...withMirror([0.4, 0.5, -0.3, 0.85, -1.1, 0.5, -0.2, 0.35]), symmetric(-0.2, 0.2, -1.15, 0)], moved(hoop(0.42, 0.2), 1, 0, 0.25)],
  Tempest: [
    [symmetric(-0.2, 0, 0.1, 0.45, 1.15, 0.4, 0.4, 0.85, -0.5, 0.7, -1.1, 0), dot(0.45, 0, 0.22)],
    [dot(0.45, 0, 0.16), symmetric(-0.35, 0, -0.4, 0.35, -0.85, 0)],
  ],
  Carrier: CARRIER,
  Interceptor: [[symmetric(1, 0, -0.7, 0.75, -0.3, 0)], []],
  Mothership: [
    [dot(0, 0, 0.72), ...around(3, symmetric(1.25, 0, 0.95, 0.45, 0.4, 0.5))],
    [...hoop(0.56, 0.46), dot(0, 0, 0.24), ...around(3, symmetric(1.05, 0, 0.7, 0.16))],
  ],
  Nexus: [OCTAGON, [...around(4, symmetric(0.8, 0.1, 0.48, 0.26), PI / 4), polygon(4, 0.38)]],
  Pylon: [[[0, 1.05, -0.72, 0, 0, -1.05, 0.72, 0]], [[0, 0.6, -0.3, 0, 0, -0.6, 0.3, 0]]],
  Assimilator: ASSIMILATOR,
  AssimilatorRich: rich(ASSIMILATOR),
  Gateway: [HEXAGON, [[-0.5, -0.5, -0.24, -0.5, -0.24, 0.15, 0, 0.32, 0.24, 0.15, 0.24, -0.5, 0.5, -0.5, 0.5, 0.28,
    0, 0.62, -0.5, 0.28]]],
  WarpGate: [HEXAGON, [...hoop(0.62, 0.46), star(4, 0.38, 0.14)]],
  Forge: [HEXAGON, [bar(-0.5, 0.12, 0.5, 0.5), bar(-0.11, -0.6, 0.11, 0.2)]],
  CyberneticsCore: [HEXAGON, [dot(0, 0, 0.24), ...around(6, dot(0.55, 0, 0.13))]],
  PhotonCannon: [DISC, [dot(0, 0, 0.26), ...around(4, bar(0.4, -0.1, 0.82, 0.1))]],
  ShieldBattery: [DISC, [[-0.45, 0.48, -0.45, -0.1, 0, -0.62, 0.45, -0.1, 0.45, 0.48]]],
  TwilightCouncil: [HEXAGON, [star(5, 0.66, 0.28)]],
  RoboticsFacility: [HEXAGON, GEAR],
  RoboticsBay: [HEXAGON, around(3, polygon(6, 0.27, PI / 6, 0.34, 0), PI / 2)],
  TemplarArchive: [HEXAGON, [BOLT]],
  DarkShrine: [HEXAGON, [CRESCENT, dot(0.32, 0, 0.14)]],
  Stargate: [HEXAGON, emblem(PHOENIX, 0.6)],
  FleetBeacon: [HEXAGON, [dot(0, 0, 0.2), ...withMirror([-0.62, 0.2, -0.3, 0.62, 0.3, 0.62, 0.62, 0.2, 0.25, 0.42, -0.25, 0.42])]],
  OracleStasisTrap: [[star(4, 1.2, 0.5)], [[-0.3, 0.4, 0.3, 0.4, 0, 0], [-0.3, -0.4, 0.3, -0.4, 0, 0]]],
};
