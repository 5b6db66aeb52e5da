/** Any moment of a recording at once, while frames may still be arriving. */
import { LOOPS_PER_SECOND } from "../core/fixed.js";
import { applyChanges, type Columns, copyColumns, Flag, makeColumns, SUBCELLS } from "../recording/columns.js";
import type { Frame, Header, RecordedType, Recording } from "../recording/format.js";

const FRAME_LOOPS = 8;
export const BURST_LOOPS = 14;
const KEYFRAME_GAP = 64;
/** A unit that moves farther than this between frames has jumped, and does not glide there. */
const LONGEST_STRIDE = 4;
const FIGHT_RADIUS = 10;
const FOCUS_FRAMES = 16;

/** Places are in cells. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Entity extends Point {
  readonly slot: number;
  readonly seat: number;
  readonly type: RecordedType;
  readonly flags: number;
  readonly heading: number;
}

export interface Moment {
  readonly header: Header;
  readonly loop: number;
  readonly columns: Columns;
  readonly entities: readonly Entity[];
  /** `share` is how far along its way the shot is. */
  readonly shots: readonly { from: Entity; to: Entity; share: number }[];
  readonly deaths: readonly (Entity & { loop: number })[];
  readonly effects: NonNullable<Frame["effects"]>;
}

/** What the charts and the camera need of each frame. Lists are by seat. */
interface Summary extends Point {
  readonly shots: number;
  readonly gathered: number[];
  readonly workers: number[];
  readonly armyValue: number[];
}

interface State {
  readonly columns: Columns;
  readonly headings: Float32Array;
}

const copyOf = ({ columns, headings }: State): State => ({ columns: copyColumns(columns), headings: headings.slice() });

export function clockOf(loop: number): string {
  const seconds = Math.floor(loop / LOOPS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The seat that is drawn in blue, and whose fog a picture has. */
export const homeSeat = (header: Header) => header.agents[0] ?? 0;

/** Both seats, with the home seat first. */
export const seatsOf = (header: Header) => [homeSeat(header), 1 - homeSeat(header)];

/** With no `viewer`, everything is shown. */
export const isShown = ({ seat, flags }: Entity, viewer: number | undefined) =>
  !(flags & Flag.Inside) && (viewer === undefined || seat === viewer || (flags & Flag.SeenByEnemy) !== 0);

export class Playback {
  readonly frames: Frame[] = [];
  readonly summaries: Summary[] = [];
  private readonly deaths: Moment["deaths"][] = [];
  private readonly keyframes: State[] = [];
  private readonly newest: State;
  private living: Entity[] = [];
  private readonly livingTags: Int32Array;
  private cursor: { index: number; now: State; next: State } | undefined;

  constructor(readonly header: Header) {
    this.newest = { columns: makeColumns(header), headings: new Float32Array(header.engine.slots) };
    this.livingTags = new Int32Array(header.engine.slots);
  }

  static of({ header, frames }: Recording): Playback {
    const playback = new Playback(header);
    for (const frame of frames) playback.add(frame);
    return playback;
  }

  get firstLoop(): number {
    return this.frames[0].loop;
  }

  get lastLoop(): number {
    return this.frames[this.frames.length - 1].loop;
  }

  add(frame: Frame): void {
    const { columns } = this.newest;
    this.advance(this.newest, frame);
    if (this.frames.length % KEYFRAME_GAP === 0) this.keyframes.push(copyOf(this.newest));
    const dead = this.living.filter(({ slot }) => columns.tag[slot] !== this.livingTags[slot]);
    this.deaths.push(dead.map((entity) => ({ ...entity, loop: frame.loop })));
    this.living = this.entitiesOf(this.newest, this.newest, 0);
    this.livingTags.set(columns.tag);
    const since = Math.max(0, frame.loop - FRAME_LOOPS);
    const firing = this.living.filter(({ slot }) => columns.firedAt[slot] > since);
    this.summaries.push({
      ...this.centreOfAction(firing),
      ...{ shots: firing.length, gathered: [...columns.gathered] },
      ...{ workers: [...columns.workers], armyValue: [...columns.armyValue] },
    });
    this.frames.push(frame);
    if (this.cursor?.index === this.frames.length - 2) this.cursor = undefined;
  }

  /** Of the last frame that is not after `loop`. */
  indexAt(loop: number): number {
    let [low, high] = [0, this.frames.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.frames[middle].loop <= loop) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  momentAt(loop: number): Moment {
    const index = this.indexAt(loop);
    const { now, next } = this.seek(index);
    const [frame, following = frame] = this.frames.slice(index, index + 2);
    const span = following.loop - frame.loop;
    const share = span > 0 ? Math.max(0, loop - frame.loop) / span : 0;
    const entities = this.entitiesOf(now, next, share);
    const bySlot = new Map(entities.map((entity) => [entity.slot, entity]));
    // A shot is drawn on the way to the frame that reports it, while its target still stands.
    const since = span > 0 ? frame.loop : Math.max(0, frame.loop - FRAME_LOOPS);
    const shots = entities.flatMap((from) => {
      const { slot } = from;
      if (next.columns.tag[slot] !== now.columns.tag[slot] || next.columns.firedAt[slot] <= since) return [];
      const aimedAt = now.columns.target[slot] - 1;
      const wasKilled = aimedAt >= 0 && next.columns.tag[aimedAt] !== now.columns.tag[aimedAt];
      const to = bySlot.get(wasKilled ? aimedAt : (next.columns.target[slot] || aimedAt + 1) - 1);
      return to && to.seat !== from.seat ? [{ from, to, share: (share + 0.6 + slot * 0.382) % 1 }] : [];
    });
    const recent = this.deaths.slice(Math.max(0, index - 2), index + 1).flat();
    const deaths = recent.filter((death) => loop - death.loop < BURST_LOOPS);
    return { header: this.header, loop, columns: now.columns, entities, shots, deaths, effects: frame.effects ?? [] };
  }

  /** Where to look: a mean over the frames around `loop`, in which heavy fighting counts the most. */
  focusAt(loop: number): Point {
    const index = this.indexAt(loop);
    let [x, y, total] = [0, 0, 0];
    for (let i = Math.max(0, index - FOCUS_FRAMES); i <= index + FOCUS_FRAMES && i < this.frames.length; i++) {
      const nearness = Math.max(0, 1 - Math.abs(this.frames[i].loop - loop) / (FOCUS_FRAMES * FRAME_LOOPS));
      const summary = this.summaries[i];
      const weight = nearness ** 2 * (0.1 + summary.shots);
      [x, y, total] = [x + weight * summary.x, y + weight * summary.y, total + weight];
    }
    return { x: x / total, y: y / total };
  }

  /** The middle of the thickest group of those who fire, or else of the agent's army, or else of all it has. */
  private centreOfAction(firing: Entity[]): Point {
    const own = this.living.filter(({ seat }) => seat === homeSeat(this.header));
    const group = [firing, own.filter(({ type }) => type.role === "fighter"), own].find(({ length }) => length > 0);
    if (!group) return { x: this.header.map.width / 2, y: this.header.map.height / 2 };
    const crowd = group
      .filter((_, i) => i % Math.ceil(group.length / 8) === 0)
      .map((centre) => group.filter(({ x, y }) => (x - centre.x) ** 2 + (y - centre.y) ** 2 < FIGHT_RADIUS ** 2))
      .reduce((best, each) => (each.length > best.length ? each : best));
    const mean = (axis: "x" | "y") => crowd.reduce((sum, entity) => sum + entity[axis], 0) / crowd.length;
    return { x: mean("x"), y: mean("y") };
  }

  private seek(index: number): { now: State; next: State } {
    let { cursor } = this;
    if (!cursor || cursor.index > index || index - cursor.index > KEYFRAME_GAP) {
      const keyframe = Math.floor(index / KEYFRAME_GAP);
      const state = this.keyframes[keyframe];
      cursor = { index: keyframe * KEYFRAME_GAP, now: copyOf(state), next: copyOf(state) };
      this.advance(cursor.next, this.frames[cursor.index + 1]);
    }
    while (cursor.index < index) {
      this.advance(cursor.now, this.frames[++cursor.index]);
      this.advance(cursor.next, this.frames[cursor.index + 1]);
    }
    this.cursor = cursor;
    return cursor;
  }

  /** A recording has no headings: a unit faces what it fights, or else the way it last went. */
  private advance({ columns, headings }: State, frame: Frame | undefined): void {
    if (!frame) return;
    const { tag, x, y, target, firedAt } = columns;
    const [wasTag, wasX, wasY] = [tag.slice(), x.slice(), y.slice()];
    applyChanges(columns, frame.changes);
    const { width, height } = this.header.map;
    for (let slot = 0; slot < tag.length; slot++) {
      if (!tag[slot]) continue;
      const [aim, dx, dy] = [target[slot] - 1, x[slot] - wasX[slot], y[slot] - wasY[slot]];
      const isNew = tag[slot] !== wasTag[slot];
      const hasMoved = !isNew && Math.abs(dx) + Math.abs(dy) > 2;
      if (aim >= 0 && tag[aim] && (!hasMoved || frame.loop - firedAt[slot] < FRAME_LOOPS)) {
        headings[slot] = Math.atan2(y[aim] - y[slot], x[aim] - x[slot]);
      } else if (hasMoved) headings[slot] = Math.atan2(dy, dx);
      else if (isNew) headings[slot] = Math.atan2(height / 2 - y[slot] / SUBCELLS, width / 2 - x[slot] / SUBCELLS);
    }
  }

  private entitiesOf(now: State, next: State, share: number): Entity[] {
    const { tag, x, y, type, flags } = now.columns;
    const entities: Entity[] = [];
    for (let slot = 0; slot < tag.length; slot++) {
      if (!tag[slot]) continue;
      const [dx, dy] = [next.columns.x[slot] - x[slot], next.columns.y[slot] - y[slot]];
      const glides = next.columns.tag[slot] === tag[slot] && dx * dx + dy * dy < (LONGEST_STRIDE * SUBCELLS) ** 2;
      const part = glides ? share : 0;
      const turn = ((next.headings[slot] - now.headings[slot] + 3 * Math.PI) % (2 * Math.PI)) - Math.PI;
      entities.push({
        slot,
        seat: slot % 2,
        type: this.header.types[type[slot]],
        flags: flags[slot],
        x: (x[slot] + dx * part) / SUBCELLS,
        y: (y[slot] + dy * part) / SUBCELLS,
        heading: now.headings[slot] + turn * Math.min(1, 3 * part),
      });
    }
    return entities;
  }
}
