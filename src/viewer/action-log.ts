/** Every action of a recording, the returns, and the changes of stance. It reads frames as they arrive. */
import type { Frame, Header, Step } from "../recording/format.js";
import { countsByType, fightNumber, type Moment } from "./moment.js";
import type { Playback } from "./playback.js";

const FIGHT_ACTION = /^ally(\d+)\.(?:target(\d+)|(\w+))$/;
/** Macro actions and EnemyAI's plan name the stances alike, but for the first letter's case. */
const STANCE = /^(defend|retreat|attack|drop|harass)(main|expansion)?$/i;

/** A whole action or, in a fight, one ally's part of it. */
export interface ActionLine {
  readonly text: string;
  /** Why it was not carried out. */
  readonly refusal?: string;
}

/** What one agent did and earned in one step. */
export interface LogEntry extends Pick<Step, "loop" | "endLoop"> {
  readonly seat: number;
  readonly lines: readonly ActionLine[];
  readonly reward: number;
}

export interface StanceChange {
  readonly loop: number;
  readonly seat: number;
  readonly name: string;
  readonly kind: string;
}

/** Raw actions name units by their rows in an observation, so only their intents say which units those were. */
export const hasRawActions = (header: Header) => header.options.actions === "raw";

export class ActionLog {
  readonly entries: LogEntry[] = [];
  readonly stances: StanceChange[] = [];
  private readonly lastStance = ["defend", "defend"];
  private framesRead = 0;

  constructor(private readonly playback: Playback) {
    this.update();
  }

  update(): void {
    const { frames } = this.playback;
    for (; this.framesRead < frames.length; this.framesRead++) {
      const frame = frames[this.framesRead];
      for (const step of frame.steps ?? []) this.addStep(step);
      this.addPlan(frame);
    }
  }

  /** The rewards of the steps that have ended by `loop`, with those from before the recording if they are known. */
  returnAt(loop: number, seat: number): number {
    const { agents, earlierReturns } = this.playback.header;
    return this.entries.reduce(
      (sum, entry) => (entry.seat === seat && entry.endLoop <= loop ? sum + entry.reward : sum),
      earlierReturns?.[agents.indexOf(seat)] ?? 0,
    );
  }

  private addStep({ loop, endLoop, actions, rewards, refusals = [] }: Step): void {
    const { header } = this.playback;
    header.agents.forEach((seat, agent) => {
      const [action, reward] = [actions[agent] ?? "", rewards[agent] ?? 0];
      if (!action && !reward) return;
      const refused = refusals.filter((refusal) => refusal.agent === agent);
      this.entries.push({ loop, endLoop, seat, reward, lines: this.linesOf(action, refused, loop, seat) });
      // Where refusals are unknown, a repeated stance was most likely refused.
      const isRepeat = !header.hasRefusals && action.toLowerCase() === this.lastStance[seat];
      const isMacro = header.options.actions === "macro" || header.options.actions === "saving";
      if (isMacro && refused.length === 0 && !isRepeat) this.addStance(loop, seat, action);
    });
  }

  private addPlan({ loop, plan = [] }: Frame): void {
    const seat = [0, 1].find((each) => !this.playback.header.agents.includes(each));
    const name = /^Stance: (\w+)/m.exec(plan.join("\n"))?.[1];
    if (name && seat !== undefined && name.toLowerCase() !== this.lastStance[seat]) this.addStance(loop, seat, name);
  }

  private addStance(loop: number, seat: number, name: string): void {
    const kind = STANCE.exec(name)?.[1].toLowerCase();
    if (!kind) return;
    this.stances.push({ loop, seat, name, kind });
    this.lastStance[seat] = name.toLowerCase();
  }

  private linesOf(action: string, refusals: NonNullable<Step["refusals"]>, loop: number, seat: number): ActionLine[] {
    const parts = action.split(" ");
    if (parts.every((part) => FIGHT_ACTION.test(part))) {
      const moment = this.playback.momentAt(loop);
      return parts.flatMap((part, i) => {
        const refusal = refusals.find(({ component }) => component === i)?.reason;
        // Only the dead may do nothing.
        return part.endsWith(".noOp") && !refusal ? [] : [{ text: describeFightAction(part, moment, seat), refusal }];
      });
    }
    const line = { text: action || "no action", refusal: refusals[0]?.reason };
    const units = hasRawActions(this.playback.header) ? describeIntents(this.playback, loop, seat) : "";
    return units ? [line, { text: units }] : [line];
  }
}

/** `ally0.target5` becomes `ally0 Stalker → target5 Zealot`. */
function describeFightAction(action: string, { entities }: Moment, seat: number): string {
  const [, ally, target, other] = FIGHT_ACTION.exec(action) ?? [];
  const unit = (side: number, number: string) =>
    entities.find((entity) => entity.seat === side && fightNumber(entity) === Number(number));
  const actor = unit(seat, ally);
  const subject = `ally${ally} ${actor?.type.name ?? "(dead)"}`;
  if (other) return `${subject}: ${other}`;
  if (!actor) return `${subject} → target${target}`;
  const heals = actor.type.range === 0 && !actor.type.isMelee;
  return `${subject} ${heals ? "heals" : "→"} target${target} ${unit(heals ? seat : 1 - seat, target)?.type.name ?? "(none)"}`;
}

/** Who took the seat's orders at `loop`, and their target, such as `3 Zealot, 1 Stalker → Marine`. */
function describeIntents(playback: Playback, loop: number, seat: number): string {
  const { intents = [] } = playback.frames[playback.indexAt(loop) + 1] ?? {};
  const own = intents.flatMap(([at, player, intent]) => (at === loop && player === seat ? [intent] : []));
  if (own.length === 0) return "";
  const { entities, columns } = playback.momentAt(loop);
  const tagged = (tags: unknown[]) => entities.filter(({ slot }) => tags.includes(columns.tag[slot]));
  const [target] = tagged([own[0].target]);
  const actors = countsByType(tagged(own.map(({ unit, building }) => unit ?? building)));
  return target ? `${actors} → ${target.type.name}` : actors;
}
