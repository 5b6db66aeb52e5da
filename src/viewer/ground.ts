/** Draws what lies under the fog and the units: creep, resources, rocks and towers. */
import { hasCreep, NeutralFlag } from "../recording/columns.js";
import { contoursOf } from "./contours.js";
import { GAS, healthColour, Layer, MINERALS } from "./layer.js";
import { knowsSeat, type Neutral, standing } from "./moment.js";
import { circle, closed, type Outline, placed, polygon } from "./painter.js";

const CREEP = 0x6d3f8c;
const CREEP_RIM = 0xa877c9;
const RICH_GAS = 0xd78bf5;
const CRYSTAL_COLOURS = { plain: [0x49b4c9, MINERALS], rich: [0xd19a26, 0xffe07a] };
const STONE = 0x7d7365;
const STONE_LIGHT = 0xa3988a;
const STONE_RIM = 0x221e19;
const CRYSTALS = [
  [-0.95, -0.3, -0.5, -0.45, -0.3, 0.05, -0.7, 0.5],
  [-0.4, -0.3, 0, -0.5, 0.4, -0.25, 0.3, 0.35, -0.02, 0.72, -0.3, 0.3],
  [0.35, -0.05, 0.55, -0.45, 0.95, -0.25, 0.75, 0.45],
];
const FACET = [0, -0.5, 0.4, -0.25, 0.3, 0.35, -0.02, 0.72];

/** Round its centre, in cells. */
function shapeOf({ type: { outline = [0, 0, 0, 0] } }: Neutral): Outline {
  const [x, y, left, right] = [outline[0] / 2, outline[1] / 2, outline[2] + 0.4, outline[3] + 0.4];
  const half = [x, y - right, x - right, y, left - x, y, -x, y - left];
  return [...half, ...half.map((at) => -at)];
}

export class Ground extends Layer {
  /** `sight` is that of `sightOf`, if a seat's fog is shown. */
  draw(sight: Float32Array | undefined): void {
    this.drawCreep(sight);
    this.drawResources();
    for (const neutral of standing(this.moment.neutrals, this.options.viewer)) {
      if (neutral.type.sight > 0) this.drawTower(neutral);
      else this.drawRock(neutral);
    }
  }

  private drawCreep(sight: Float32Array | undefined): void {
    const { header, columns } = this.moment;
    if (columns.creep.every((bits) => bits === 0)) return;
    const { width, height, ground } = header.map;
    const depths = new Float32Array(width * height).map((_, cell) =>
      hasCreep(columns, cell) && ground[cell] !== "0" && (!sight || sight[cell] > 0) ? 1 : -1,
    );
    const origin = this.pixel({ x: 0, y: 0 });
    const outlines = contoursOf(depths, width, height).map((outline) => placed(outline, ...origin, this.scale));
    this.painter.fill(outlines, CREEP, 0.5);
    this.painter.stroke(outlines.map(closed), this.lineWidth, CREEP_RIM, 0.5);
  }

  private drawResources(): void {
    const { painter, scale } = this;
    const { header, columns, resourcesSeen } = this.moment;
    const { viewer } = this.options;
    const amounts = viewer === undefined ? columns.resourceLeft : resourcesSeen[viewer];
    header.map.resources.forEach((resource, index) => {
      const left = amounts[index] / Math.max(1, resource.amount);
      const [x, y] = this.pixel(resource);
      if (resource.kind === "gas") {
        const colour = resource.isRich ? RICH_GAS : GAS;
        painter.fill([polygon(7, 1.35 * scale, 0.3, x, y)], 0x1b2a2a);
        this.ring(x, y, 0.9 * scale, left > 0 ? colour : 0x66757a, 0.6);
        if (left > 0) painter.fill([circle(x, y, (0.3 + 0.3 * left) * scale)], colour, 0.9);
      } else if (left > 0) {
        const size = (0.65 + 0.35 * left) * scale;
        const [dark, light] = CRYSTAL_COLOURS[resource.isRich ? "rich" : "plain"];
        const crystals = CRYSTALS.map((outline) => placed(outline, x, y, size));
        painter.fill(crystals, dark);
        painter.fill([placed(FACET, x, y, size)], light);
      }
    });
  }

  private drawRock(rock: Neutral): void {
    const { painter, scale, lineWidth } = this;
    const { viewer } = this.options;
    const [[x, y], shape] = [this.pixel(rock), shapeOf(rock)];
    const outline = placed(shape, x, y, scale);
    if (rock.type.name.startsWith("Unbuildable")) {
      const hatching = [
        [-0.7, -0.7, 0.7, 0.7],
        [-0.7, 0.7, 0.7, -0.7],
      ].map((line) => placed(line, x, y, scale));
      painter.stroke([closed(outline), ...hatching], lineWidth, STONE_LIGHT, 0.8);
    } else {
      const boulder = (i: number, share: number) =>
        placed(
          polygon(5, 0.3 * Math.min(3, rock.type.radius), i, share * shape[2 * i], share * shape[2 * i + 1]),
          x,
          y,
          scale,
        );
      painter.stroke([closed(outline)], 2 * lineWidth, STONE_RIM);
      painter.fill([outline], STONE);
      painter.fill([boulder(0, 0), ...[0, 2, 4, 6].map((i) => boulder(i, 0.55))], STONE_LIGHT);
    }
    const share = rock.health / Math.max(1, rock.maxHealth);
    if (share < 1 && (viewer === undefined || rock.flags & (NeutralFlag.Seen << viewer))) {
      this.bar(x, y, 1.5 * rock.type.radius * scale, share, healthColour(share));
    }
  }

  private drawTower(tower: Neutral): void {
    const { painter, scale } = this;
    const [x, y] = this.pixel(tower);
    const holder = [0, 1].find(
      (seat) => tower.flags & (NeutralFlag.Held << seat) && knowsSeat(this.options.viewer, seat),
    );
    const size = Math.max(4, 1.2 * scale);
    painter.stroke([closed(polygon(4, size, 0, x, y))], 2 * this.lineWidth, STONE_RIM);
    painter.fill([polygon(4, size, 0, x, y)], STONE_LIGHT);
    painter.fill([circle(x, y, 0.45 * size)], holder === undefined ? STONE_RIM : this.colours(holder).body);
    if (holder !== undefined) this.ring(x, y, tower.type.sight * scale, this.colours(holder).shot, 0.2);
  }
}
