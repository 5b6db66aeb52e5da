/** Our drawing of each type, within about 1 of the origin. Units face along x, and buildings stand with y up. */
import type { RecordedType } from "../recording/format.js";
import { closed, type Outline, type Painter, placed, polygon } from "./painter.js";

/** The sides differ in lightness too: a dark body with a white rim, and a light body with a black one. */
export const TEAM_COLOURS = [
  { body: 0x2f7fe8, rim: 0xeaf5ff, mark: 0xeaf5ff, shot: 0x9fe0ff },
  { body: 0xffa63d, rim: 0x160c04, mark: 0x47210a, shot: 0xffdf8e },
] as const;
type TeamColours = (typeof TEAM_COLOURS)[number];

/** The body, and the marks on it. */
type Sprite = readonly [Outline[], Outline[]];

const { PI } = Math;
const dot = (x: number, y: number, radius: number) => polygon(14, radius, 0, x, y);
const bar = (x0: number, y0: number, x1: number, y1: number) => [x0, y0, x1, y0, x1, y1, x0, y1];
const pairsOf = (outline: Outline) =>
  Array.from({ length: outline.length / 2 }, (_, i) => outline.slice(2 * i, 2 * i + 2));
const flipped = (outline: Outline) =>
  pairsOf(outline)
    .reverse()
    .flatMap(([x, y]) => [x, -y]);
/** A shape from its upper half. */
const symmetric = (...half: number[]) => [...half, ...flipped(half)];
const withMirror = (outline: Outline) => [outline, flipped(outline)];
const around = (count: number, outline: Outline, turn = 0) =>
  Array.from({ length: count }, (_, i) => placed(flipped(outline), 0, 0, 1, turn + (2 * PI * i) / count));
const star = (points: number, outer: number, inner: number, turn = PI / 2) =>
  pairsOf(polygon(2 * points, 1, turn)).flatMap((corner, i) => corner.map((at) => at * (i % 2 ? inner : outer)));
const hoop = (outer: number, inner: number) => around(16, symmetric(inner, inner * 0.2, outer, outer * 0.2));
const cross = (arm: number, half: number) => [bar(-arm, -half, arm, half), bar(-half, -arm, half, arm)];
const chevron = (y: number) => [-0.55, y - 0.3, 0, y, 0.55, y - 0.3, 0.55, y - 0.04, 0, y + 0.26, -0.55, y - 0.04];

const PLATE = [symmetric(0.92, 0.7, 0.7, 0.92, -0.7, 0.92, -0.92, 0.7)];
const HEXAGON = [polygon(6, 1.02)];
const OCTAGON = [polygon(8, 1, PI / 8)];
const DISC = [polygon(24, 0.95)];
const GEAR = [...hoop(0.46, 0.22), ...around(8, bar(0.4, -0.1, 0.64, 0.1))];
const BOLT = [0.2, 0.7, -0.42, -0.1, -0.04, -0.1, -0.2, -0.7, 0.42, 0.14, 0.05, 0.14];
const TECH_LAB: Sprite = [PLATE, [[-0.16, 0.6, -0.16, 0.15, -0.55, -0.55, 0.55, -0.55, 0.16, 0.15, 0.16, 0.6]]];
const REACTOR: Sprite = [PLATE, [bar(-0.5, -0.55, -0.14, 0.55), bar(0.14, -0.55, 0.5, 0.55)]];
const DROP = [0, 0.65, -0.36, 0, -0.38, -0.25, -0.2, -0.5, 0.2, -0.5, 0.38, -0.25, 0.36, 0];
const ADEPT = [symmetric(1.1, 0, 0.1, 0.5, -0.3, 1, -0.9, 0.85, -0.45, 0.3, -0.7, 0)];
const MEDIVAC: Sprite = [
  [symmetric(1, 0.2, 0.6, 0.5, -0.9, 0.45), ...withMirror(bar(-0.75, 0.45, 0.1, 0.92))],
  cross(0.4, 0.13),
];
const HYDRALISK: Sprite = [
  [symmetric(0.75, 0, 0.4, 0.35, -0.25, 0.8, -0.3, 0.25, -1.15, 0), ...withMirror([0.2, 0.4, 1.1, 0.35, 0.35, 0.7])],
  [symmetric(0.45, 0, -0.1, 0.3, 0, 0)],
];

/** By the type's name. */
const SPRITES = new Map<string, Sprite>(
  Object.entries({
    Probe: [[symmetric(1, 0, 0, 0.7, -0.8, 0.4, -0.5, 0)], [dot(0.1, 0, 0.22)]],
    Zealot: [[dot(-0.2, 0, 0.62), ...withMirror([-0.3, 0.4, 1.3, 0.5, -0.3, 0.92])], [dot(-0.15, 0, 0.25)]],
    Stalker: [
      [...around(4, symmetric(1.2, 0, 0.3, 0.3), PI / 4), symmetric(0.85, 0, 0, 0.55, -0.65, 0)],
      [symmetric(0.5, 0, -0.2, 0.2)],
    ],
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
    Colossus: [
      [
        ...around(4, bar(0.2, -0.07, 1.15, 0.07), PI / 4),
        ...around(4, dot(1.15, 0, 0.15), PI / 4),
        symmetric(0.7, 0.2, 0.35, 0.48, -0.3, 0.4, -0.95, 0.1),
        ...withMirror(bar(0.3, 0.2, 1.1, 0.36)),
      ],
      [symmetric(0.45, 0, 0.1, 0.24, -0.6, 0)],
    ],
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
    ...{ Medivac: MEDIVAC, MedivacRL: MEDIVAC },
    Liberator: [
      [symmetric(0.95, 0, -0.2, 0.4, -0.8, 0.2), ...withMirror(dot(-0.15, 0.62, 0.42))],
      withMirror(dot(-0.15, 0.62, 0.2)),
    ],
    LiberatorAG: [
      [symmetric(1.4, 0.12, -0.6, 0.3), ...withMirror(dot(-0.3, 0.68, 0.42))],
      [...withMirror(dot(-0.3, 0.68, 0.2)), bar(-0.3, -0.07, 1.25, 0.07)],
    ],
    Zergling: [
      [symmetric(0.9, 0, 0.2, 0.5, -0.5, 0.35, -1.3, 0), ...withMirror([-0.2, 0.35, 1.25, 0.55, 0.1, 0.95])],
      [symmetric(0.45, 0, -0.3, 0.18)],
    ],
    Baneling: [[dot(-0.15, 0, 0.9), symmetric(1.2, 0, 0.5, 0.45)], around(3, dot(0.42, 0, 0.24), PI)],
    ...{ Hydralisk: HYDRALISK, HydraliskRL: HYDRALISK },
    SpineCrawler: [[star(6, 1.1, 0.6)], [[0, 0.75, -0.25, -0.3, 0, -0.45, 0.25, -0.3]]],
    Nexus: [OCTAGON, [...around(4, symmetric(0.8, 0.1, 0.48, 0.26), PI / 4), polygon(4, 0.38)]],
    Pylon: [[[0, 1.05, -0.72, 0, 0, -1.05, 0.72, 0]], [[0, 0.6, -0.3, 0, 0, -0.6, 0.3, 0]]],
    Assimilator: [DISC, [DROP]],
    Gateway: [
      HEXAGON,
      [
        [
          -0.5, -0.5, -0.24, -0.5, -0.24, 0.15, 0, 0.32, 0.24, 0.15, 0.24, -0.5, 0.5, -0.5, 0.5, 0.28, 0, 0.62, -0.5,
          0.28,
        ],
      ],
    ],
    WarpGate: [HEXAGON, [...hoop(0.62, 0.46), star(4, 0.38, 0.14)]],
    Forge: [HEXAGON, [bar(-0.5, 0.12, 0.5, 0.5), bar(-0.11, -0.6, 0.11, 0.2)]],
    CyberneticsCore: [HEXAGON, [dot(0, 0, 0.24), ...around(6, dot(0.55, 0, 0.13))]],
    PhotonCannon: [DISC, [dot(0, 0, 0.26), ...around(4, bar(0.4, -0.1, 0.82, 0.1))]],
    ShieldBattery: [DISC, [[-0.45, 0.48, -0.45, -0.1, 0, -0.62, 0.45, -0.1, 0.45, 0.48]]],
    TwilightCouncil: [HEXAGON, [star(5, 0.66, 0.28)]],
    RoboticsFacility: [HEXAGON, GEAR],
    RoboticsBay: [HEXAGON, around(3, polygon(6, 0.27, PI / 6, 0.34, 0), PI / 2)],
    TemplarArchive: [HEXAGON, [BOLT]],
    CommandCenter: [PLATE, [...hoop(0.62, 0.5), polygon(8, 0.28, PI / 8), ...around(4, dot(0.92, 0, 0.09), PI / 4)]],
    OrbitalCommand: [PLATE, [...hoop(0.68, 0.58), star(4, 0.52, 0.16), ...around(4, dot(0.92, 0, 0.09), PI / 4)]],
    SupplyDepot: [PLATE, around(4, bar(0.1, 0.1, 0.55, 0.55))],
    SupplyDepotLowered: [PLATE, around(4, bar(0.45, -0.55, 0.58, 0.55))],
    Refinery: [PLATE, [DROP]],
    Barracks: [PLATE, [chevron(0.3), chevron(-0.2)]],
    EngineeringBay: [PLATE, [[0, 0.65, -0.55, 0.05, -0.2, 0.05, -0.2, -0.6, 0.2, -0.6, 0.2, 0.05, 0.55, 0.05]]],
    Bunker: [OCTAGON, around(4, bar(0.42, -0.3, 0.64, 0.3))],
    MissileTurret: [[polygon(3, 1.2, PI / 2, 0, -0.2)], [bar(-0.3, -0.55, -0.08, 0.2), bar(0.08, -0.55, 0.3, 0.2)]],
    Factory: [PLATE, GEAR],
    Armory: [PLATE, around(4, bar(-0.1, -0.12, 0.75, 0.12), PI / 4)],
    Starport: [PLATE, [[0, 0.68, -0.62, -0.5, 0, -0.2, 0.62, -0.5]]],
    ...{ BarracksTechLab: TECH_LAB, FactoryTechLab: TECH_LAB, StarportTechLab: TECH_LAB },
    ...{ BarracksReactor: REACTOR, FactoryReactor: REACTOR, StarportReactor: REACTOR },
  } satisfies Record<string, Sprite>),
);

/** For a type with no entry above. */
const DEFAULT_SPRITES: Record<RecordedType["role"], Sprite> = {
  worker: [[polygon(4, 0.9)], []],
  fighter: [[polygon(5, 1)], []],
  building: [PLATE, []],
};

interface Pose {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly heading: number;
  readonly alpha: number;
}

export function drawSprite(painter: Painter, type: RecordedType, colours: TeamColours, pose: Pose): void {
  const { x, y, radius, alpha } = pose;
  const turn = type.role === "building" ? 0 : pose.heading;
  const [body, marks] = (SPRITES.get(type.name) ?? DEFAULT_SPRITES[type.role]).map((outlines) =>
    outlines.map((outline) => placed(anticlockwise(outline), x, y, radius, turn)),
  );
  const drop = type.flies ? 0.7 * radius : Math.min(0.18 * radius, 4);
  const shadow = body.map((outline) => outline.map((at, i) => at + (i % 2 ? drop : drop / 2)));
  painter.fill(shadow, 0, 0.35 * alpha);
  painter.stroke(body.map(closed), Math.max(1.2, Math.min(0.19 * radius, 3.2)), colours.rim, alpha);
  painter.fill(body, colours.body, alpha);
  painter.fill(marks, colours.mark, alpha);
}

const turned = new Map<Outline, Outline>();

/** Parts that overlap must run the same way round, or they would cut holes in each other. */
function anticlockwise(outline: Outline): Outline {
  let result = turned.get(outline);
  if (!result) {
    const corners = pairsOf(outline);
    const area = corners.reduce((sum, [x, y], i) => {
      const [nextX, nextY] = corners[(i + 1) % corners.length];
      return sum + x * nextY - nextX * y;
    }, 0);
    result = area > 0 ? outline : corners.reverse().flat();
    turned.set(outline, result);
  }
  return result;
}
