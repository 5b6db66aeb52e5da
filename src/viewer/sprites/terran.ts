import { polygon } from "../painter.js";
import {
  around,
  bar,
  chevron,
  cross,
  DROP,
  dot,
  forSmac,
  GEAR,
  hoop,
  moved,
  OCTAGON,
  oval,
  PI,
  PLATE,
  rich,
  type Sprite,
  star,
  symmetric,
  withMirror,
} from "./shapes.js";

const TECH_LAB: Sprite = [PLATE, [[-0.16, 0.6, -0.16, 0.15, -0.55, -0.55, 0.55, -0.55, 0.16, 0.15, 0.16, 0.6]]];
const REACTOR: Sprite = [PLATE, [bar(-0.5, -0.55, -0.14, 0.55), bar(0.14, -0.55, 0.5, 0.55)]];
const MEDIVAC: Sprite = [
  [symmetric(1, 0.2, 0.6, 0.5, -0.9, 0.45), ...withMirror(bar(-0.75, 0.45, 0.1, 0.92))],
  cross(0.4, 0.13),
];
const COMMAND_CENTER: Sprite = [
  PLATE,
  [...hoop(0.62, 0.5), polygon(8, 0.28, PI / 8), ...around(4, dot(0.92, 0, 0.09), PI / 4)],
];
const ORBITAL_COMMAND: Sprite = [
  PLATE,
  [...hoop(0.68, 0.58), star(4, 0.52, 0.16), ...around(4, dot(0.92, 0, 0.09), PI / 4)],
];
const BARRACKS: Sprite = [PLATE, [chevron(0.3), chevron(-0.2)]];
const FACTORY: Sprite = [PLATE, GEAR];
const STARPORT: Sprite = [PLATE, [[0, 0.68, -0.62, -0.5, 0, -0.2, 0.62, -0.5]]];
const REFINERY: Sprite = [PLATE, [DROP]];
const THOR = [
  bar(-0.6, -0.5, 0.5, 0.5),
  ...withMirror(bar(-0.45, 0.5, 0.35, 1)),
  ...withMirror(bar(0.3, 0.62, 1.05, 0.9)),
];
const THOR_CAB = bar(0.05, -0.22, 0.38, 0.22);

/** It has an engine at each corner. */
const liftedOff = ([body, marks]: Sprite): Sprite => [
  [...moved(body, 0.85), ...around(4, dot(1.1, 0, 0.26), PI / 4)],
  [...moved(marks, 0.85), ...around(4, dot(1.15, 0, 0.12), PI / 4)],
];
/** The sign of its building is below its own. */
const addOn = ([body, marks]: Sprite, [, sign]: Sprite): Sprite => [
  body,
  [...moved(marks, 0.75, 0, 0, 0.3), ...moved(sign, 0.5, 0, 0, -0.53)],
];

// biome-ignore format: a table reads better with a few lines to a drawing
export const TERRAN_SPRITES: Record<string, Sprite> = {
  SCV: [[bar(-0.7, -0.6, 0.35, 0.6), ...withMirror(bar(0.2, 0.3, 0.95, 0.6))], [bar(-0.3, -0.22, 0.1, 0.22)]],
  MULE: [[bar(-0.9, -0.7, 0.4, 0.7), symmetric(1.2, 0, 0.4, 0.5)], cross(0.45, 0.12)],
  Marine: [[dot(0, 0, 0.78), bar(0.2, -0.5, 1.35, -0.15)], [dot(0.1, 0, 0.3)]],
  Marauder: [
    [symmetric(0.45, 0.5, -0.5, 0.7, -0.8, 0.35), ...withMirror(bar(-0.4, 0.45, 0.95, 0.95))],
    [bar(-0.25, -0.3, 0.2, 0.3)],
  ],
  Hellion: [
    [
      symmetric(1.15, 0.2, -0.9, 0.45),
      ...withMirror(bar(-0.9, 0.4, -0.3, 0.75)),
      ...withMirror(bar(0.3, 0.25, 0.8, 0.6)),
    ],
    [symmetric(0.8, 0, -0.5, 0.2)],
  ],
  WidowMine: [[dot(0, 0, 0.55), ...around(3, symmetric(1.1, 0.12, 0.3, 0.25))], [dot(0, 0, 0.25)]],
  WidowMineBurrowed: [[polygon(6, 0.75)], around(3, symmetric(0.6, 0.28, 0.1, 0))],
  SiegeTank: [
    [bar(-0.85, -0.65, 0.75, 0.65), bar(0, -0.14, 1.2, 0.14)],
    [...withMirror(bar(-0.75, 0.42, 0.65, 0.55)), dot(-0.1, 0, 0.28), bar(0, -0.07, 1.1, 0.07)],
  ],
  SiegeTankSieged: [
    [...around(4, bar(0.3, -0.17, 1.15, 0.17), PI / 4), dot(0, 0, 0.68), bar(0, -0.16, 1.55, 0.16)],
    [dot(0, 0, 0.36), bar(0, -0.08, 1.45, 0.08)],
  ],
  VikingFighter: [
    [symmetric(1.1, 0, 0.1, 0.28, 0.35, 1, -0.15, 1, -0.5, 0.28, -0.95, 0.45, -0.8, 0)],
    [symmetric(0.65, 0, -0.2, 0.14)],
  ],
  VikingAssault: [
    [symmetric(0.6, 0, 0.2, 0.5, -0.8, 0.5, -0.5, 0), ...withMirror(bar(-0.3, 0.5, 1, 0.75))],
    [symmetric(0.35, 0, -0.3, 0.22)],
  ],
  Medivac: MEDIVAC,
  MedivacRL: forSmac(MEDIVAC),
  Liberator: [
    [symmetric(0.95, 0, -0.2, 0.4, -0.8, 0.2), ...withMirror(dot(-0.15, 0.62, 0.42))],
    withMirror(dot(-0.15, 0.62, 0.2)),
  ],
  LiberatorAG: [
    [symmetric(1.4, 0.12, -0.6, 0.3), ...withMirror(dot(-0.3, 0.68, 0.42))],
    [...withMirror(dot(-0.3, 0.68, 0.2)), bar(-0.3, -0.07, 1.25, 0.07)],
  ],
  Reaper: [
    [dot(0.1, 0, 0.58), ...withMirror([-0.1, 0.25, -0.3, 0.9, -1.1, 0.75, -0.7, 0.2]), ...withMirror(bar(0.4, 0.25, 1.1, 0.48))],
    withMirror(dot(-0.55, 0.55, 0.2)),
  ],
  Ghost: [[oval(-0.25, 0, 0.55, 0.78), bar(-0.2, -0.1, 1.6, 0.1)], moved(around(3, dot(0.27, 0, 0.14)), 1, 0, -0.25)],
  Nuke: [[symmetric(1.2, 0, 0.6, 0.5, -0.5, 0.45, -1.1, 0.8, -0.9, 0)], around(3, [0, 0, 0.42, 0.24, 0.42, -0.24])],
  HellionTank: [
    [bar(-0.75, -0.45, 0.4, 0.45), ...withMirror([-0.3, 0.4, 0.6, 0.25, 0.95, 0.45, 0.75, 0.95, -0.3, 0.85])],
    [[0.3, 0, -0.1, 0.3, -0.55, 0.2, -0.35, 0, -0.55, -0.2, -0.1, -0.3]],
  ],
  Cyclone: [
    [symmetric(1, 0.25, 0.6, 0.4, -0.8, 0.4), ...withMirror([0.7, 0.4, 0.45, 0.85, -0.95, 0.85, -0.7, 0.4])],
    [-0.45, 0, 0.45].flatMap((x) => withMirror(dot(x - 0.1, 0.5, 0.16))),
  ],
  Thor: [THOR, [THOR_CAB, ...withMirror(dot(-0.05, 0.75, 0.16))]],
  ThorAP: [[...THOR, ...withMirror(bar(-1, 0.22, 1.3, 0.42))], [bar(-0.3, -0.12, 0.38, 0.12), ...withMirror(bar(-0.9, 0.27, 1.2, 0.37))]],
  Raven: [[symmetric(1, 0.15, 0.5, 0.4, -0.1, 0.35, -0.35, 1.05, -0.8, 0.95, -0.6, 0.25, -1, 0.15)], moved(hoop(0.3, 0.15), 1, 0, 0.25)],
  Banshee: [
    [symmetric(1.15, 0.08, 0.4, 0.28, -0.9, 0.1, -1.15, 0.42, -1.2, 0), ...withMirror(dot(0.1, 0.62, 0.46))],
    [-0.62, 0.62].flatMap((y) => moved(cross(0.34, 0.06), 1, PI / 4, 0.1, y)),
  ],
  Battlecruiser: [
    [symmetric(1.15, 0.3, 0.95, 0.68, 0.65, 0.68, 0.6, 0.2, 0.1, 0.2, -0.1, 0.5, -0.25, 0.95, -0.6, 0.95, -0.65, 0.45, -1.15, 0.38)],
    [bar(-0.75, -0.1, 0.95, 0.1), ...withMirror(bar(-1.05, 0.16, -0.8, 0.3))],
  ],
  CommandCenter: COMMAND_CENTER,
  CommandCenterFlying: liftedOff(COMMAND_CENTER),
  OrbitalCommand: ORBITAL_COMMAND,
  OrbitalCommandFlying: liftedOff(ORBITAL_COMMAND),
  SupplyDepot: [PLATE, around(4, bar(0.1, 0.1, 0.55, 0.55))],
  SupplyDepotLowered: [PLATE, around(4, bar(0.45, -0.55, 0.58, 0.55))],
  Refinery: REFINERY,
  RefineryRich: rich(REFINERY),
  Barracks: BARRACKS,
  BarracksFlying: liftedOff(BARRACKS),
  EngineeringBay: [PLATE, [[0, 0.65, -0.55, 0.05, -0.2, 0.05, -0.2, -0.6, 0.2, -0.6, 0.2, 0.05, 0.55, 0.05]]],
  Bunker: [OCTAGON, around(4, bar(0.42, -0.3, 0.64, 0.3))],
  MissileTurret: [[polygon(3, 1.2, PI / 2, 0, -0.2)], [bar(-0.3, -0.55, -0.08, 0.2), bar(0.08, -0.55, 0.3, 0.2)]],
  Factory: FACTORY,
  FactoryFlying: liftedOff(FACTORY),
  Armory: [PLATE, around(4, bar(-0.1, -0.12, 0.75, 0.12), PI / 4)],
  Starport: STARPORT,
  StarportFlying: liftedOff(STARPORT),
  PlanetaryFortress: [[...PLATE, ...around(4, polygon(4, 0.3, PI / 4, 0.85, 0))], [polygon(8, 0.42, PI / 8, 0, -0.15), bar(-0.28, 0, -0.1, 0.78), bar(0.1, 0, 0.28, 0.78)]],
  SensorTower: [[polygon(3, 1.3, -PI / 2, 0, 0.2)], [dot(0, 0.15, 0.18), ...moved(hoop(0.52, 0.38), 1, 0, 0, 0.15)]],
  GhostAcademy: [PLATE, [...hoop(0.5, 0.4), ...around(4, bar(0.2, -0.05, 0.72, 0.05))]],
  FusionCore: [PLATE, [dot(0, 0, 0.16), ...around(3, [0.22, -0.12, 0.62, -0.36, 0.72, 0, 0.62, 0.36, 0.22, 0.12], PI / 2)]],
  AutoTurret: [[dot(0, -0.15, 0.7), bar(-0.36, 0, -0.08, 1.15), bar(0.08, 0, 0.36, 1.15)], [polygon(4, 0.36, 0, 0, -0.15)]],
  TechLab: TECH_LAB,
  Reactor: REACTOR,
  BarracksTechLab: addOn(TECH_LAB, BARRACKS),
  BarracksReactor: addOn(REACTOR, BARRACKS),
  FactoryTechLab: addOn(TECH_LAB, FACTORY),
  FactoryReactor: addOn(REACTOR, FACTORY),
  StarportTechLab: addOn(TECH_LAB, STARPORT),
  StarportReactor: addOn(REACTOR, STARPORT),
};
