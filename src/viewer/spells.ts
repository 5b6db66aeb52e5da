/** Draws the spells that lie on the map. */
import { Layer, SHIELDS, SPELL, WHITE } from "./layer.js";
import type { Moment } from "./moment.js";
import { circle, closed, type Outline, placed, polygon } from "./painter.js";

interface Style {
  /** Its caster's, if left out. */
  readonly colour?: number;
  /** Of its fill. */
  readonly alpha: number;
  /** A line within the circle of radius 1, which is drawn `count` times round the centre. */
  readonly line?: Outline;
  readonly count?: number;
  /** The angle of the first line at a loop. */
  turn?(loop: number): number;
  readonly lineColour?: number;
}

const PLAIN: Style = { alpha: 0.06 };

/** By the effect's name. */
export const SPELL_STYLES = new Map<string, Style>(
  Object.entries({
    GuardianShield: PLAIN,
    Storm: {
      colour: SPELL,
      alpha: 0.35,
      count: 5,
      line: [0.1, 0, 0.4, 0.2, 0.55, -0.12, 0.98, 0.1],
      lineColour: WHITE,
      turn: (loop) => 2 * Math.floor(loop / 3),
    },
    LiberationZone: { ...PLAIN, count: 4, line: [0.8, 0, 1, 0] },
    Scan: { ...PLAIN, count: 1, line: [0, 0, 1, 0], turn: (loop) => loop / 8 },
  } satisfies Record<string, Style>),
);

export class Spells extends Layer {
  draw(effect: Moment["effects"][number]): void {
    const { painter, lineWidth } = this;
    const [[x, y], radius] = [this.pixel(effect), effect.radius * this.scale];
    if (effect.name === "ForceField") {
      const wall = polygon(6, radius, 0, x, y);
      painter.fill([wall], SHIELDS, 0.25);
      painter.stroke([closed(wall), closed(polygon(6, 0.6 * radius, 0, x, y))], lineWidth, SHIELDS, 0.8);
      return;
    }
    const style = SPELL_STYLES.get(effect.name) ?? PLAIN;
    const { colour = this.colours(effect.seat).shot, lineColour = colour, line = [], count = 0 } = style;
    const turn = style.turn?.(this.moment.loop) ?? 0;
    painter.fill([circle(x, y, radius)], colour, style.alpha);
    this.ring(x, y, radius, colour, 0.5);
    const lines = Array.from({ length: count }, (_, i) => placed(line, x, y, radius, turn + (2 * Math.PI * i) / count));
    painter.stroke(lines, lineWidth, lineColour, 0.8);
  }
}
