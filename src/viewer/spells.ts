/** Draws the spells that lie on the map. */
import { GAS, HIGHLIGHT, Layer, SHIELDS, SPELL, WARNING, WHITE } from "./layer.js";
import type { Moment } from "./moment.js";
import { circle, closed, type Outline, placed, polygon } from "./painter.js";

interface Style {
  /** Its caster's, if left out. */
  readonly colour?: number;
  /** Of its fill. */
  readonly alpha: number;
  /** A line, in radii, which is drawn `count` times round the centre. */
  readonly line?: Outline;
  readonly count?: number;
  /** The angle of the first line at a loop. */
  turn?(loop: number): number;
  readonly lineColour?: number;
}

const FIRE = 0xff8a3d;
const RECALL_ARROW = [0.8, 0.15, 0.55, 0, 0.8, -0.15];
const PLAIN: Style = { alpha: 0.06 };

/** By the effect's name. */
const SPELL_STYLES = new Map<string, Style>(
  Object.entries({
    GuardianShield: { alpha: 0.1 },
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
    Nuke: {
      colour: WARNING,
      alpha: 0.12,
      count: 3,
      line: [0.06, 0, 0.3, 0.17, 0.3, -0.17, 0.06, 0],
      turn: (loop) => loop / 16,
    },
    KD8Charge: { colour: WARNING, alpha: 0.1, count: 8, line: [0.08, 0, 0.25, 0] },
    CorrosiveBile: { colour: FIRE, alpha: 0.5, count: 4, line: [1.2, 0, 2, 0] },
    RavenShredderMissile: { colour: FIRE, alpha: 0.15, count: 3, line: [0.9, 0.2, 0.6, 0, 0.9, -0.2] },
    PurificationNova: { colour: WHITE, alpha: 0.4, count: 12, line: [0.5, 0, 1, 0] },
    EMP: { colour: SHIELDS, alpha: 0.3, count: 8, line: [0.5, -0.1, 0.7, 0.1, 0.8, -0.1, 1, 0] },
    TemporalField: { colour: SHIELDS, alpha: 0.2, count: 12, line: [0.85, 0, 1, 0], turn: (loop) => -loop / 64 },
    OracleStasisTrap: { colour: SHIELDS, alpha: 0.15, count: 6, line: [0.2, 0, 0.5, 0.12, 0.8, 0, 0.5, -0.12, 0.2, 0] },
    OracleRevelation: { colour: HIGHLIGHT, alpha: 0.12, count: 2, line: [-0.3, 0, 0, 0.16, 0.3, 0] },
    NexusMassRecall: { colour: SHIELDS, alpha: 0.2, count: 4, line: RECALL_ARROW },
    MassRecall: { colour: SHIELDS, alpha: 0.2, count: 8, line: RECALL_ARROW },
    CloakField: { alpha: 0.04, count: 16, line: [0.92, -0.08, 0.92, 0.08] },
    FungalGrowth: { colour: GAS, alpha: 0.35, count: 5, line: [0, 0, 0.5, 0, 0.85, 0.2, 0.5, 0, 0.85, -0.2] },
    BlindingCloud: {
      colour: 0xb08a4a,
      alpha: 0.55,
      count: 6,
      line: [0.55, -0.15, 0.7, 0, 0.55, 0.15],
      turn: (loop) => loop / 40,
    },
    ParasiticBomb: {
      colour: 0xb6e04a,
      alpha: 0.2,
      count: 7,
      line: [0.4, 0, 0.5, 0.08, 0.6, 0, 0.7, 0.08],
      turn: (loop) => loop / 10,
    },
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
