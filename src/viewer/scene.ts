/** Draws everything that stands on the terrain at one moment. */
import { Flag, QUEUE_LANES, QUEUE_PLACES } from "../recording/columns.js";
import type { RecordedType } from "../recording/format.js";
import { contoursOf } from "./contours.js";
import { rememberedBy, sightOf } from "./fog.js";
import { Ground } from "./ground.js";
import {
  GAS,
  HIGHLIGHT,
  healthColour,
  Layer,
  MINERALS,
  type SceneOptions,
  SHIELDS,
  SPELL,
  WARNING,
  WHITE,
} from "./layer.js";
import { linesOfText } from "./lettering.js";
import { DEATH_LOOPS, type Entity, fightNumber, isShown, knowsSeat, type Moment, type Point } from "./moment.js";
import { box, circle, closed, type Painter, placed, polygon } from "./painter.js";
import { Spells } from "./spells.js";
import { drawSprite } from "./sprites.js";
import { BACKGROUND, type Terrain } from "./terrain.js";

export type { SceneOptions };

const SMALLEST_RADIUS = 3;

/** In cells. Small units are drawn a little larger than they are, so that their shapes can be read. */
export const drawnRadius = ({ footprint, radius }: RecordedType) =>
  footprint ? 0.46 * footprint : 0.17 + 0.8 * radius;

export function drawScene(painter: Painter, terrain: Terrain, moment: Moment, options: SceneOptions): void {
  new Scene(painter, moment, options).draw(terrain);
}

class Scene extends Layer {
  draw(terrain: Terrain): void {
    const { moment, painter, options } = this;
    const { viewer, selected, isNumbered } = options;
    const { width, height } = terrain.map;
    const sight = viewer === undefined ? undefined : sightOf(moment, terrain.levels, viewer);
    const isInSight = ({ x, y }: Point) => !sight || sight[Math.floor(y) * width + Math.floor(x)] > 0;
    const layer = ({ type }: Entity) => (type.flies ? 3 : type.seesUpCliffs ? 2 : type.footprint ? 0 : 1);
    const shown = moment.entities.filter((entity) => isShown(entity, viewer) && this.isOnScreen(entity));
    new Ground(painter, moment, options).draw(sight);
    if (sight) {
      const [x, y] = this.pixel({ x: 0, y: 0 });
      const darkness = sight.map((depth) => -depth);
      const fog = contoursOf(darkness, width, height).map((outline) => placed(outline, x, y, this.scale));
      painter.fill(fog, BACKGROUND, 0.52);
    }
    if (viewer !== undefined) for (const entity of rememberedBy(moment, viewer)) this.drawBody(entity, 0.4);
    const spells = new Spells(painter, moment, options);
    for (const effect of moment.effects) {
      if (knowsSeat(viewer, effect.seat) || isInSight(effect)) spells.draw(effect);
    }
    for (const entity of shown.sort((a, b) => layer(a) - layer(b) || b.y - a.y)) this.drawEntity(entity);
    for (const entity of moment.entities) {
      if (entity.flags & Flag.OnRadar && !isShown(entity, viewer)) this.drawContact(entity);
    }
    for (const entity of shown) if (entity.flags & Flag.Healing) this.drawHealing(entity);
    for (const shot of moment.shots) if (isShown(shot.from, viewer) || isShown(shot.to, viewer)) this.drawShot(shot);
    for (const death of moment.deaths) if (isShown(death, viewer)) this.drawDeath(death);
    for (const entity of shown) this.drawBars(entity);
    if (isNumbered) for (const entity of shown) this.drawNumber(entity);
    if (selected) this.drawSelection(selected);
  }

  private radius({ type }: Entity): number {
    return Math.max(SMALLEST_RADIUS, drawnRadius(type) * this.scale);
  }

  private isOnScreen(entity: Entity): boolean {
    const [[x, y], margin] = [this.pixel(entity), 8 * this.scale];
    return x > -margin && y > -margin && x < this.painter.width + margin && y < this.painter.height + margin;
  }

  private drawBody(entity: Entity, alpha: number): void {
    const [x, y] = this.pixel(entity);
    const pose = { x, y, radius: this.radius(entity), heading: entity.heading, alpha };
    drawSprite(this.painter, entity.type, this.colours(entity.seat), pose);
  }

  /** Radar gives a place and nothing else. */
  private drawContact(entity: Entity): void {
    const [[x, y], radius] = [this.pixel(entity), Math.max(SMALLEST_RADIUS, 0.5 * this.scale)];
    this.ring(x, y, radius, WARNING, 0.9);
    this.painter.fill([circle(x, y, 0.4 * radius)], WARNING);
  }

  private drawEntity(entity: Entity): void {
    const { painter, lineWidth } = this;
    const { flags, heading, type } = entity;
    const [[x, y], radius] = [this.pixel(entity), this.radius(entity)];
    const part = (outline: number[], turn = heading) => placed(outline, x, y, radius, turn);
    const illusion = knowsSeat(this.options.viewer, entity.seat) ? Flag.Hallucination : 0;
    const isFaint = flags & (Flag.Unfinished | Flag.Cloaked | illusion) || type.name === "AdeptPhaseShift";
    this.drawBody(entity, isFaint ? 0.45 : 1);
    if (flags & Flag.Unfinished) {
      const share = this.moment.columns.progress[entity.slot] / 100;
      const arc = Array.from({ length: 33 }, (_, i) => polygon(1, 1.1, Math.PI * (0.5 - (share * i) / 16))).flat();
      this.ring(x, y, 1.1 * radius, WHITE, 0.2);
      painter.stroke([part(arc, 0)], 1.6 * lineWidth, WHITE, 0.95);
    }
    if (flags & (Flag.CarriesMinerals | Flag.CarriesGas)) {
      painter.fill([part(polygon(4, 0.45, 0, 1.15, 0))], flags & Flag.CarriesGas ? GAS : MINERALS);
    }
    if (flags & Flag.Boosted && type.footprint) this.ring(x, y, 1.15 * radius, HIGHLIGHT, 0.8);
    else if (flags & Flag.Boosted) {
      painter.stroke([part([-1, 0.4, -1.8, 0.4]), part([-1, -0.4, -1.8, -0.4])], lineWidth, HIGHLIGHT, 0.8);
    }
    if (flags & (Flag.Slowed | Flag.Afflicted))
      painter.stroke([closed(part(polygon(4, 1.5), 0))], lineWidth, SPELL, 0.8);
    if (flags & Flag.Disabled) painter.fill([part(polygon(6, 1.35, Math.PI / 6), 0)], SPELL, 0.4);
    if (flags & Flag.Barrier) painter.stroke([closed(part(polygon(6, 1.4), 0))], lineWidth, SHIELDS, 0.9);
    if (flags & Flag.Unpowered) {
      painter.stroke([part([-0.7, -0.7, 0.7, 0.7], 0), part([-0.7, 0.7, 0.7, -0.7], 0)], 2 * lineWidth, WARNING);
    }
  }

  private drawBars(entity: Entity): void {
    const { health, maxHealth, shields, queue, queueProgress } = this.moment.columns;
    const { slot, type, flags } = entity;
    const [[x, y], radius] = [this.pixel(entity), this.radius(entity)];
    const thickness = this.barThickness;
    const bar = (top: number, share: number, colour: number) => this.bar(x, top, 1.8 * radius, share, colour);
    if ((health[slot] < maxHealth[slot] || shields[slot] < type.shields) && !(flags & Flag.Unfinished)) {
      const [share, top] = [health[slot] / Math.max(1, maxHealth[slot]), y - radius - 1.8 * thickness];
      bar(top, share, healthColour(share));
      if (type.shields) bar(top - thickness - 0.5, shields[slot] / type.shields, SHIELDS);
    }
    if (!knowsSeat(this.options.viewer, entity.seat)) return;
    for (let place = 0; place < QUEUE_PLACES && queue[slot * QUEUE_PLACES + place]; place++) {
      const top = y + radius + thickness;
      if (place === 0) bar(top, queueProgress[slot * QUEUE_LANES] / 100, WHITE);
      const pip = box(x - 0.9 * radius + 1.6 * place * thickness, top + 1.6 * thickness, thickness, thickness);
      this.painter.fill([pip], WHITE, 0.9);
    }
  }

  private drawNumber(entity: Entity): void {
    const [[x, y], radius] = [this.pixel(entity), this.radius(entity)];
    const [text, size] = [String(fightNumber(entity)), Math.max(1.1, Math.min(1.8, 0.07 * this.scale))];
    const lines = linesOfText(text, x + 0.6 * radius, y + 0.7 * radius, size);
    this.painter.stroke(lines, 3.2 * size, BACKGROUND, 0.9);
    this.painter.stroke(lines, 0.95 * size, this.colours(entity.seat).shot);
  }

  private drawShot({ from, to, share }: Moment["shots"][number]): void {
    const { painter, lineWidth, scale } = this;
    const [[x0, y0], [x1, y1]] = [this.pixel(from), this.pixel(to)];
    const at = (part: number) => [x0 + (x1 - x0) * part, y0 + (y1 - y0) * part] as const;
    const colour = this.colours(from.seat).shot;
    if (from.type.isMelee) {
      const slash = placed([-0.1, 0.55, 0.25, 0, -0.1, -0.55, 0.08, 0], ...at(0.6), scale, from.heading + share - 0.5);
      painter.fill([slash], WHITE, 0.95);
      return;
    }
    const weight = lineWidth * (from.type.radius > 0.7 ? 1.9 : 1);
    const bolt = [...at(Math.max(0.08, share - 0.15)), ...at(Math.min(1, share + 0.15))];
    painter.stroke([[...at(0.08), x1, y1]], 0.7 * weight, colour, 0.3);
    painter.stroke([bolt], 3 * weight, colour, 0.22);
    painter.stroke([bolt], weight, colour);
    if (share > 0.55) painter.fill([circle(x1, y1, 2.4 * weight * share)], WHITE, 0.8);
  }

  private drawHealing(healer: Entity): void {
    const slot = this.moment.columns.target[healer.slot] - 1;
    const target = this.moment.entities.find((entity) => entity.slot === slot);
    if (!target || !isShown(target, this.options.viewer)) return;
    const [[x, y], arm] = [this.pixel(target), 0.25 * this.scale];
    const lines = [
      [...this.pixel(healer), x, y],
      [x - arm, y, x + arm, y],
      [x, y - arm, x, y + arm],
    ];
    this.painter.stroke(lines, 1.3 * this.lineWidth, GAS, 0.8);
  }

  private drawDeath(death: Moment["deaths"][number]): void {
    const age = (this.moment.loop - death.loop) / DEATH_LOOPS;
    const [[x, y], radius] = [this.pixel(death), this.radius(death) * (1 + age)];
    const sparks = Array.from({ length: 8 }, (_, i) => placed([0.8, 0, 1.25, 0], x, y, radius, death.slot + i * 0.785));
    this.painter.fill([circle(x, y, 0.7 * radius)], 0xfff3d6, 0.8 * (1 - age) ** 2);
    this.painter.stroke(sparks, 1.3 * this.lineWidth, this.colours(death.seat).shot, 1 - age);
  }

  private drawSelection(entity: Entity): void {
    const [[x, y], radius] = [this.pixel(entity), this.radius(entity) + 4];
    const corners = [0, 1, 2, 3].map((i) => placed([1, 0.5, 1, 1, 0.5, 1], x, y, radius, (i * Math.PI) / 2));
    this.painter.stroke(corners, 2, HIGHLIGHT);
    const { range, isMelee } = entity.type;
    if (range && !isMelee) this.ring(x, y, (range + entity.type.radius) * this.scale, HIGHLIGHT, 0.3);
  }
}
