/** Hands intents to the engine's validator. Callers without types may pass anything, so every field is checked. */
import { cells, NEVER, NONE } from "../core/fixed.js";
import { IntentKind } from "../engine/state/enums.js";
import { MAX_MAP_SIDE } from "../maps/game-map.js";
import type { Game } from "./game.js";
import type { Intent } from "./intent.js";
import { type CheckResult, resultOf } from "./refusal.js";

/** A coordinate that the engine refuses, and a tag that names nothing. */
const OFF_MAP = 0;
const NOBODY = -1;

type Fields = Partial<Record<"unit" | "building" | "target" | "resource" | "position" | "x" | "y", unknown>> & {
  readonly kind: Intent["kind"];
  readonly type: string;
  readonly ability: string;
  readonly on?: unknown;
  readonly queue?: unknown;
};

function tagIn(value: unknown): number {
  if (value === undefined) return 0;
  return typeof value === "number" && value === (value | 0) && value !== 0 ? value : NOBODY;
}

function indexIn(value: unknown): number {
  if (value === undefined || value === null) return NONE;
  return typeof value === "number" && value === (value | 0) && value >= 0 ? value : NEVER;
}

function coordinateIn(value: unknown): number {
  return typeof value === "number" && value >= 1 && value < MAX_MAP_SIDE ? cells(value) : OFF_MAP;
}

function productIn(g: Game, { type }: Fields): number {
  return g.setup.roster.productByName.get(type)?.id ?? NONE;
}

function abilityIn(g: Game, { ability }: Fields): number {
  return g.setup.roster.abilityByName.get(ability)?.id ?? NONE;
}

/** An intent as the engine takes it. One is reused, since intents are many. */
const encoded = { kind: 0, actor: 0, target: 0, subject: 0, x: 0, y: 0 };

function set(kind: IntentKind, actor: unknown, target = 0, subject = NONE): void {
  encoded.kind = kind;
  encoded.actor = tagIn(actor);
  encoded.target = target;
  encoded.subject = subject;
  encoded.x = encoded.y = NONE;
}

function setPoint({ x, y }: Fields): void {
  encoded.x = coordinateIn(x);
  encoded.y = coordinateIn(y);
}

function encode(g: Game, intent: Fields): void {
  switch (intent?.kind) {
    case "move":
      set(IntentKind.move, intent.unit);
      setPoint(intent);
      break;
    case "attack":
      set(IntentKind.attack, intent.unit, tagIn(intent.target));
      break;
    case "attackMove":
    case "patrol":
      set(IntentKind[intent.kind], intent.unit);
      setPoint(intent);
      break;
    case "stop":
    case "hold":
    case "returnCargo":
      set(IntentKind[intent.kind], intent.unit);
      break;
    case "follow":
      set(IntentKind.follow, intent.unit, tagIn(intent.target));
      break;
    case "gather":
      set(IntentKind.gather, intent.unit, tagIn(intent.target), indexIn(intent.resource));
      break;
    case "build":
      set(IntentKind.build, intent.unit, 0, productIn(g, intent));
      setPoint(intent);
      break;
    case "cast":
      set(IntentKind.cast, intent.unit, tagIn(intent.target), abilityIn(g, intent));
      if (intent.x !== undefined && intent.y !== undefined) setPoint(intent);
      break;
    case "autocast": {
      const ability = typeof intent.on === "boolean" ? abilityIn(g, intent) : NONE;
      set(intent.on ? IntentKind.autocastOn : IntentKind.autocastOff, intent.unit, 0, ability);
      break;
    }
    case "train":
    case "morph":
    case "addOn":
    case "research":
      set(IntentKind[intent.kind], intent.building, 0, productIn(g, intent));
      break;
    case "warpIn":
      set(IntentKind.warpIn, intent.building, 0, productIn(g, intent));
      setPoint(intent);
      break;
    case "cancel":
      set(IntentKind.cancel, intent.building, 0, indexIn(intent.position));
      break;
    case "rally":
      set(IntentKind.rally, intent.building, tagIn(intent.target), indexIn(intent.resource));
      if (intent.x !== undefined || intent.y !== undefined) setPoint(intent);
      break;
    default:
      set(NONE as number, undefined);
  }
}

function handle(g: Game, player: number, intent: Fields, apply: 0 | 1): number {
  encode(g, intent);
  const { kind, actor, target, subject, x, y } = encoded;
  return g.engine.handleIntent(player, kind, actor, target, subject, x, y, intent?.queue === true ? 1 : 0, apply);
}

/** What `submit` would answer. It changes nothing. */
export function checkIntent(g: Game, player: number, intent: Intent): CheckResult {
  return resultOf(handle(g, player, intent as Fields, 0));
}

/** Carries an intent out, or gives the reason why not and changes nothing. */
export function submit(g: Game, player: number, intent: Intent): CheckResult {
  const refusal = resultOf(handle(g, player, intent as Fields, 1));
  if (!refusal) g.listener?.noteIntent(player, intent);
  return refusal;
}
