/** Hands intents to the engine's validator. Callers without types may pass anything, so every field is checked. */
import { ABILITY_BY_NAME } from "../catalog/abilities.js";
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

function abilityIn({ ability }: Fields): number {
  return ABILITY_BY_NAME.get(ability)?.id ?? NONE;
}

function handle(g: Game, player: number, intent: Fields, apply: 0 | 1): number {
  const { engine } = g;
  const queue = intent?.queue === true ? 1 : 0;
  const send = (kind: IntentKind, actor: unknown, target: number, subject: number, x = NONE, y = NONE) =>
    engine.handleIntent(player, kind, tagIn(actor), target, subject, x, y, queue, apply);
  switch (intent?.kind) {
    case "move":
    case "attackMove":
    case "patrol":
      return send(IntentKind[intent.kind], intent.unit, 0, NONE, coordinateIn(intent.x), coordinateIn(intent.y));
    case "attack":
    case "follow":
      return send(IntentKind[intent.kind], intent.unit, tagIn(intent.target), NONE);
    case "stop":
    case "hold":
    case "returnCargo":
      return send(IntentKind[intent.kind], intent.unit, 0, NONE);
    case "gather":
      return send(IntentKind.gather, intent.unit, tagIn(intent.target), indexIn(intent.resource));
    case "build":
      return send(
        IntentKind.build,
        intent.unit,
        0,
        productIn(g, intent),
        coordinateIn(intent.x),
        coordinateIn(intent.y),
      );
    case "cast": {
      const x = intent.x === undefined || intent.y === undefined ? NONE : coordinateIn(intent.x);
      return send(IntentKind.cast, intent.unit, tagIn(intent.target), abilityIn(intent), x, coordinateIn(intent.y));
    }
    case "autocast": {
      const ability = typeof intent.on === "boolean" ? abilityIn(intent) : NONE;
      return send(intent.on ? IntentKind.autocastOn : IntentKind.autocastOff, intent.unit, 0, ability);
    }
    case "train":
    case "morph":
    case "addOn":
    case "research":
      return send(IntentKind[intent.kind], intent.building, 0, productIn(g, intent));
    case "warpIn":
      return send(
        IntentKind.warpIn,
        intent.building,
        0,
        productIn(g, intent),
        coordinateIn(intent.x),
        coordinateIn(intent.y),
      );
    case "cancel":
      return send(IntentKind.cancel, intent.building, 0, indexIn(intent.position));
    case "rally": {
      const x = intent.x === undefined && intent.y === undefined ? NONE : coordinateIn(intent.x);
      return send(
        IntentKind.rally,
        intent.building,
        tagIn(intent.target),
        indexIn(intent.resource),
        x,
        coordinateIn(intent.y),
      );
    }
    default:
      return send(NONE as number, undefined, 0, NONE);
  }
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
