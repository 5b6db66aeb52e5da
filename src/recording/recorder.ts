/** Follows a game, and writes it down as lines of JSON. */
import manifest from "../../package.json" with { type: "json" };
import { cells } from "../core/fixed.js";
import { type Game, type GameListener, Outcome } from "../sim/game.js";
import type { Directive, Intent } from "../sim/intent.js";
import { BEAT } from "../sim/schedule.js";
import { stateBytes, worldHash } from "../sim/snapshot.js";
import { captureColumns, captureEffects, captureLegend } from "./capture.js";
import { changesBetween, makeColumns } from "./columns.js";
import { type Frame, type Header, RECORDING_FORMAT, type Recording } from "./format.js";

const HASH_LOOPS = 28 * BEAT;

/** What the game itself does not know of its episode. */
export interface EpisodeMetadata extends Pick<Header, "env" | "options" | "seed" | "agents"> {
  /** By seat. */
  readonly names: readonly string[];
  /** What the scripted opponent means to do now. */
  plan?(): string[];
}

function headerOf(g: Game, { env, options, seed, agents, names }: EpisodeMetadata, state: string): Header {
  const { rules, races, defeat, autoAttack } = g.setup;
  return {
    ...{ format: RECORDING_FORMAT, formatVersion: 1, pylonGymVersion: manifest.version, env, options, seed, agents },
    players: races.map((race, seat) => ({ name: names[seat], race: race.name })),
    ...captureLegend(g),
    engine: { rules: rules.name, defeat, engagesUnbidden: [...autoAttack], slots: g.slots, state },
  };
}

/** The present moment as a recording of one frame, to draw. */
export function singleFrameOf(g: Game, metadata: EpisodeMetadata): Recording {
  const columns = makeColumns();
  captureColumns(g, columns);
  const frame = { loop: g.loop, changes: changesBetween(makeColumns(), columns), effects: captureEffects(g) };
  return { header: headerOf(g, metadata, ""), frames: [{ ...frame, plan: metadata.plan?.() }] };
}

export class Recorder implements GameListener {
  /** The header, and then a line for each frame. The caller may take them out as they come. */
  readonly lines: string[] = [];
  private last = makeColumns();
  private next = makeColumns();
  private steps: NonNullable<Frame["steps"]> = [];
  private intents: NonNullable<Frame["intents"]> = [];
  private plan = "";

  /** It may start at any point of a game that has no other recorder. */
  constructor(
    private readonly g: Game,
    private readonly metadata: EpisodeMetadata,
  ) {
    const state = btoa(Array.from(stateBytes(g), (byte) => String.fromCharCode(byte)).join(""));
    this.lines.push(JSON.stringify(headerOf(g, metadata, state)));
    this.addFrame(true);
    g.listener = this;
  }

  noteIntent(player: number, intent: Intent): void {
    const { x, y } = intent as { x?: unknown; y?: unknown };
    const exact = typeof x === "number" && typeof y === "number" ? { x: cells(x), y: cells(y) } : {};
    this.intents.push([this.g.loop, player, { ...intent, ...exact }]);
  }

  noteDirective(player: number, directive: Directive): void {
    this.intents.push([this.g.loop, player, { ...directive }]);
  }

  noteTick(): void {
    if (this.g.loop % BEAT === 0) this.addFrame(this.g.loop % HASH_LOOPS === 0);
  }

  /** A step in which nothing was done or earned is left out. */
  noteStep(loop: number, actions: string[], rewards: number[]): void {
    if (actions.some(Boolean) || rewards.some(Boolean)) this.steps.push({ loop, actions, rewards });
  }

  /** Takes the last frame, and returns what ends the recording. That no longer reads the game. */
  prepareEnd(isTruncated: boolean): () => void {
    const { outcome, loop } = this.g;
    const reason = outcome !== Outcome.Playing ? "decided" : isTruncated ? "truncated" : "unfinished";
    const winner = outcome === Outcome.FirstPlayerWon ? 0 : outcome === Outcome.SecondPlayerWon ? 1 : null;
    this.addFrame(true);
    return () => {
      this.lines.push(JSON.stringify({ loop, changes: {}, end: { reason, winner } } satisfies Frame));
      this.g.listener = undefined;
    };
  }

  private addFrame(withHash: boolean): void {
    const { g, last, next, steps, intents } = this;
    captureColumns(g, next);
    const plan = this.metadata.plan?.() ?? [];
    const unlessEmpty = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);
    const frame: Frame = {
      loop: g.loop,
      changes: changesBetween(last, next),
      effects: unlessEmpty(captureEffects(g)),
      steps: unlessEmpty(steps),
      plan: plan.join("\n") === this.plan ? undefined : plan,
      intents: unlessEmpty(intents),
      hash: withHash ? worldHash(g) : undefined,
    };
    this.lines.push(JSON.stringify(frame));
    [this.last, this.next, this.steps, this.intents, this.plan] = [next, last, [], [], plan.join("\n")];
  }
}
