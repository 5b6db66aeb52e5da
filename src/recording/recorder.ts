/** Follows a game, and writes it down as lines of JSON. */

import manifest from "../../package.json" with { type: "json" };
import { ROSTERS } from "../catalog/rosters.js";
import { cells } from "../core/fixed.js";
import {
  type Game,
  type GameListener,
  type Intent,
  Outcome,
  type SceneCommand,
  stateBytes,
  UPDATE_LOOPS,
  worldHash,
} from "../game/index.js";
import { captureColumns, captureEffects, captureLegend } from "./capture.js";
import { type Columns, changesBetween, makeColumns } from "./columns.js";
import { FORMAT_VERSION, type Frame, type Header, RECORDING_FORMAT, type Recording, type Step } from "./format.js";

const HASH_LOOPS = 28 * UPDATE_LOOPS;

/** What the game itself does not know of its episode. */
export interface EpisodeMetadata extends Pick<Header, "env" | "options" | "seed" | "agents"> {
  /** By seat. */
  readonly names: readonly string[];
  /** What the scripted opponent means to do now. */
  plan?(): string[];
}

function headerOf(g: Game, metadata: EpisodeMetadata, state: string, earlierReturns: number[] | null): Header {
  const { env, options, seed, agents, names } = metadata;
  const { rules, races, defeat, autoAttack, isPlainFight } = g.setup;
  const roster = Object.keys(ROSTERS).find((name) => ROSTERS[name] === g.setup.roster);
  return {
    ...{ format: RECORDING_FORMAT, formatVersion: FORMAT_VERSION, pylonGymVersion: manifest.version },
    ...{ env, options, seed, agents, earlierReturns, hasRefusals: true },
    players: races.map((race, seat) => ({ name: names[seat], race: race.name })),
    ...captureLegend(g),
    engine: {
      ...{ rules: rules.name, defeat, autoAttack: [...autoAttack], slots: g.slots, state },
      ...(roster !== "v0" && { roster }),
      ...(isPlainFight && { isPlainFight }),
    },
  };
}

/** The present moment as a recording of one frame, to draw. */
export function singleFrameOf(g: Game, metadata: EpisodeMetadata): Recording {
  const header = headerOf(g, metadata, "", null);
  const columns = makeColumns(header);
  captureColumns(g, columns);
  const frame = { loop: g.loop, changes: changesBetween(makeColumns(header), columns), effects: captureEffects(g) };
  return { header, frames: [{ ...frame, plan: metadata.plan?.() }] };
}

export class Recorder implements GameListener {
  /** What `takeLines` has not yet returned. */
  private header: Header | undefined;
  private readonly frames: Frame[] = [];
  private readonly steps: Step[] = [];
  private last: Columns;
  private next: Columns;
  private intents: NonNullable<Frame["intents"]> = [];
  private plan = "";

  /** It may start at any point of a game that has no other recorder. */
  constructor(
    private readonly g: Game,
    private readonly metadata: EpisodeMetadata,
    earlierReturns: Header["earlierReturns"],
  ) {
    const state = btoa(Array.from(stateBytes(g), (byte) => String.fromCharCode(byte)).join(""));
    this.header = headerOf(g, metadata, state, earlierReturns);
    this.last = makeColumns(this.header);
    this.next = makeColumns(this.header);
    this.addFrame(true);
    g.listener = this;
  }

  noteIntent(player: number, intent: Intent): void {
    const { x, y } = intent as { x?: unknown; y?: unknown };
    const exact = typeof x === "number" && typeof y === "number" ? { x: cells(x), y: cells(y) } : {};
    this.intents.push([this.g.loop, player, { ...intent, ...exact }]);
  }

  noteScene(command: SceneCommand): void {
    this.intents.push([this.g.loop, 0, { kind: "scene", command }]);
  }

  noteUpdate(): void {
    this.addFrame(this.g.loop % HASH_LOOPS === 0);
  }

  /** A step in which nothing was done or earned is left out. */
  noteStep(step: Step): void {
    if (step.actions.some(Boolean) || step.rewards.some(Boolean)) this.steps.push(step);
  }

  /** The lines since the last call. The first is the header. */
  takeLines(): string[] {
    const { header, frames, steps } = this;
    // Steps go with the first frame, so that a live viewer has an action no later than its effects.
    if (frames.length > 0 && steps.length > 0) frames[0].steps = steps.splice(0);
    this.header = undefined;
    return [...(header ? [header] : []), ...frames.splice(0)].map((line) => JSON.stringify(line));
  }

  /** Captures the last frame. The returned function ends the recording, and may run after the game is overwritten. */
  prepareEnd(isTruncated: boolean): () => void {
    const { outcome, loop } = this.g;
    const reason = outcome !== Outcome.Playing ? "decided" : isTruncated ? "truncated" : "unfinished";
    const winner = outcome === Outcome.FirstPlayerWon ? 0 : outcome === Outcome.SecondPlayerWon ? 1 : null;
    this.addFrame(true);
    return () => {
      this.frames.push({ loop, changes: {}, end: { reason, winner } });
      this.g.listener = undefined;
    };
  }

  private addFrame(withHash: boolean): void {
    const { g, last, next, intents } = this;
    captureColumns(g, next);
    const plan = this.metadata.plan?.() ?? [];
    const unlessEmpty = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);
    const frame: Frame = {
      loop: g.loop,
      changes: changesBetween(last, next),
      effects: unlessEmpty(captureEffects(g)),
      plan: plan.join("\n") === this.plan ? undefined : plan,
      intents: unlessEmpty(intents),
      hash: withHash ? worldHash(g) : undefined,
    };
    this.frames.push(frame);
    [this.last, this.next, this.intents, this.plan] = [next, last, [], plan.join("\n")];
  }
}
