/** Our drawing of each type, within about 1 of the origin. Units face along x, and buildings stand with y up. */
import type { RecordedType } from "../recording/format.js";
import { closed, type Outline, type Painter, placed, polygon } from "./painter.js";
import { PROTOSS_SPRITES } from "./sprites/protoss.js";
import { PLATE, pairsOf, type Sprite } from "./sprites/shapes.js";
import { TERRAN_SPRITES } from "./sprites/terran.js";
import { ZERG_SPRITES } from "./sprites/zerg.js";

/** The sides differ in lightness too: a dark body with a white rim, and a light body with a black one. */
export const TEAM_COLOURS = [
  { body: 0x2f7fe8, rim: 0xeaf5ff, mark: 0xeaf5ff, shot: 0x9fe0ff },
  { body: 0xffa63d, rim: 0x160c04, mark: 0x47210a, shot: 0xffdf8e },
] as const;
type TeamColours = (typeof TEAM_COLOURS)[number];

/** By the type's name. */
const SPRITES = new Map(Object.entries({ ...PROTOSS_SPRITES, ...TERRAN_SPRITES, ...ZERG_SPRITES }));

/** For a type with no entry above. */
const DEFAULT_SPRITES: Record<RecordedType["role"], Sprite> = {
  worker: [[polygon(4, 0.9)], []],
  fighter: [[polygon(5, 1)], []],
  building: [PLATE, []],
  other: [[polygon(7, 0.9)], []],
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
