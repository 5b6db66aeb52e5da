/** Random access to a recording's moments, while frames may still be arriving. */
import { applyChanges, type Columns, copyColumns, makeColumns, SUBCELLS } from "../recording/columns.js";
import type { Frame, Header, Recording } from "../recording/format.js";
import { applySightRange, resourcesSeenBy } from "./fog.js";
import {
  agentSeat,
  DEATH_LOOPS,
  type Entity,
  isShown,
  type Moment,
  type Neutral,
  NO_SEAT,
  type Point,
  type Viewer,
} from "./moment.js";
import { levelsOf } from "./terrain.js";

const FRAME_LOOPS = 8;
const KEYFRAME_GAP = 64;
/** A unit that moves more cells than this between frames has teleported, and is not interpolated. */
const LONGEST_MOVE = 4;
const FIGHT_RADIUS = 10;
const FOCUS_FRAMES = 16;

/** What is kept of every frame, for the charts and the camera. Lists are by seat. */
interface Summary {
  readonly shots: number;
  /** Where the action is, with no fog. */
  readonly focus: Point;
  readonly focusInFog: Point[];
  readonly resourcesSeen: Int32Array[];
  readonly gathered: number[];
  readonly workers: number[];
  readonly armyValue: number[];
}

interface State {
  readonly columns: Columns;
  readonly headings: Float32Array;
}

const copyOf = ({ columns, headings }: State): State => ({ columns: copyColumns(columns), headings: headings.slice() });

export class Playback {
  readonly frames: Frame[] = [];
  readonly summaries: Summary[] = [];
  private readonly deaths: Moment["deaths"][] = [];
  private readonly keyframes: State[] = [];
  private readonly newest: State;
  private living: Entity[] = [];
  private readonly livingTags: Int32Array;
  private readonly levels: Uint8Array;
  private cursor: { index: number; now: State; next: State } | undefined;

  constructor(readonly header: Header) {
    this.newest = { columns: makeColumns(header), headings: new Float32Array(header.engine.slots) };
    this.livingTags = new Int32Array(header.engine.slots);
    this.levels = levelsOf(header.map);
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

  /** Undefined until the last frame has come. */
  get end(): Frame["end"] {
    return this.frames.at(-1)?.end;
  }

  add(frame: Frame): void {
    const { columns } = this.newest;
    this.advance(this.newest, frame);
    if (this.frames.length % KEYFRAME_GAP === 0) this.keyframes.push(copyOf(this.newest));
    const dead = this.living.filter(({ slot }) => columns.tag[slot] !== this.livingTags[slot]);
    this.deaths.push(dead.map((entity) => ({ ...entity, loop: frame.loop })));
    this.living = this.entitiesOf(this.newest, this.newest, 0);
    this.livingTags.set(columns.tag);
    this.summaries.push(this.summarise(frame));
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
    const neutrals = this.neutralsOf(now.columns);
    const bySlot = new Map([...entities, ...neutrals].map((entity) => [entity.slot, entity]));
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
    const deaths = recent.filter((death) => loop - death.loop < DEATH_LOOPS);
    const [{ effects = [] }, { resourcesSeen }] = [frame, this.summaries[index]];
    return {
      header: this.header,
      loop,
      columns: now.columns,
      entities,
      neutrals,
      shots,
      deaths,
      effects,
      resourcesSeen,
    };
  }

  /** Where to options: a mean over the frames around `loop`, in which heavy fighting counts the most. */
  focusAt(loop: number, viewer?: Viewer): Point {
    const index = this.indexAt(loop);
    let [x, y, total] = [0, 0, 0];
    for (let i = Math.max(0, index - FOCUS_FRAMES); i <= index + FOCUS_FRAMES && i < this.frames.length; i++) {
      const nearness = Math.max(0, 1 - Math.abs(this.frames[i].loop - loop) / (FOCUS_FRAMES * FRAME_LOOPS));
      const summary = this.summaries[i];
      const weight = nearness ** 2 * (0.1 + summary.shots);
      const focus = viewer === undefined ? summary.focus : summary.focusInFog[viewer];
      [x, y, total] = [x + weight * focus.x, y + weight * focus.y, total + weight];
    }
    return { x: x / total, y: y / total };
  }

  private summarise({ loop, effects = [] }: Frame): Summary {
    const { header, living: entities, levels } = this;
    const { firedAt, gathered, workers, armyValue, resourceLeft } = this.newest.columns;
    const firing = entities.filter(({ slot }) => firedAt[slot] > Math.max(0, loop - FRAME_LOOPS));
    const surroundings = { header, entities, effects, neutrals: this.neutralsOf(this.newest.columns) };
    const seenBefore = (seat: number) =>
      this.summaries.at(-1)?.resourcesSeen[seat] ?? Int32Array.from(header.map.resources, ({ amount }) => amount);
    return {
      shots: firing.length,
      focus: this.centreOfAction(firing, agentSeat(header)),
      focusInFog: [0, 1].map((seat) =>
        this.centreOfAction(
          firing.filter((entity) => isShown(entity, seat)),
          seat,
        ),
      ),
      resourcesSeen: [0, 1].map((seat) => resourcesSeenBy(surroundings, levels, seat, seenBefore(seat), resourceLeft)),
      ...{ gathered: [...gathered], workers: [...workers], armyValue: [...armyValue] },
    };
  }

  /** The middle of the densest group of those who fire, or else of the seat's army, or else of all that it has. */
  private centreOfAction(firing: Entity[], seat: number): Point {
    const own = this.living.filter((entity) => entity.seat === seat);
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
    const { tag, x, y, target, firedAt, neutralX, neutralY } = columns;
    const [wasTag, wasX, wasY] = [tag.slice(), x.slice(), y.slice()];
    applyChanges(columns, frame.changes);
    const { width, height } = this.header.map;
    for (let slot = 0; slot < tag.length; slot++) {
      if (!tag[slot]) continue;
      const [aim, dx, dy] = [target[slot] - 1, x[slot] - wasX[slot], y[slot] - wasY[slot]];
      const rock = aim - tag.length;
      const isNew = tag[slot] !== wasTag[slot];
      const hasMoved = !isNew && Math.abs(dx) + Math.abs(dy) > 2;
      if (aim >= 0 && tag[aim] && (!hasMoved || frame.loop - firedAt[slot] < FRAME_LOOPS)) {
        headings[slot] = Math.atan2(y[aim] - y[slot], x[aim] - x[slot]);
      } else if (rock >= 0 && !hasMoved) {
        headings[slot] = Math.atan2(neutralY[rock] - y[slot], neutralX[rock] - x[slot]);
      } else if (hasMoved) headings[slot] = Math.atan2(dy, dx);
      else if (isNew) headings[slot] = Math.atan2(height / 2 - y[slot] / SUBCELLS, width / 2 - x[slot] / SUBCELLS);
    }
  }

  private neutralsOf(columns: Columns): Neutral[] {
    const { types, engine } = this.header;
    const neutrals: Neutral[] = [];
    for (let i = 0; columns.neutralType[i] > 0; i++) {
      neutrals.push({
        ...{ slot: engine.slots + i, seat: NO_SEAT, type: types[columns.neutralType[i] - 1], heading: 0 },
        ...{ x: columns.neutralX[i] / SUBCELLS, y: columns.neutralY[i] / SUBCELLS, flags: columns.neutralFlags[i] },
        ...{ health: columns.neutralHealth[i], maxHealth: columns.neutralMaxHealth[i] },
      });
    }
    return neutrals;
  }

  private entitiesOf(now: State, next: State, share: number): Entity[] {
    const { tag, x, y, type, flags } = now.columns;
    const entities: Entity[] = [];
    for (let slot = 0; slot < tag.length; slot++) {
      if (!tag[slot]) continue;
      const [dx, dy] = [next.columns.x[slot] - x[slot], next.columns.y[slot] - y[slot]];
      const isInterpolated = next.columns.tag[slot] === tag[slot] && dx * dx + dy * dy < (LONGEST_MOVE * SUBCELLS) ** 2;
      const part = isInterpolated ? share : 0;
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
    return applySightRange(this.header, entities);
  }
}
