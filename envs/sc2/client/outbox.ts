/** Collects the intents that the mirror accepts, and sends them to the game as raw actions. */
import { typeNamed } from "../../../src/catalog/units.js";
import { cells, NONE } from "../../../src/core/fixed.js";
import {
  finishWarpCooldown,
  type GameListener,
  type Intent,
  MirrorWriter,
  Order,
  resolve,
  snap,
} from "../../../src/game/index.js";
import { Api, type Draft } from "../protocol/messages.js";
import { MAKING_IDS } from "../raw/ids.js";
import { livingSlots } from "./bodies.js";
import type { Connection } from "./connection.js";
import { OWN } from "./links.js";
import type { Mirror } from "./mirror.js";
import { actorOf, rawActionOf } from "./raw-actions.js";

const RESULT_NAMES = new Map(Object.entries(Api.ActionResult).map(([name, result]) => [result, name]));
/** The results that blame the site, and not the price or the worker. */
const SITE_RESULTS = /^(CantBuild|CantFindPlacement|CantSeeBuild|CouldntReach|MustTarget)/;

type Build = Extract<Intent, { kind: "build" }>;

export class Outbox implements GameListener {
  sent = 0;
  /** By the kind of intent and the game's reason. */
  readonly refused: Record<string, number> = {};
  private waiting: { intent: Intent; action: Draft<Api.ActionRaw> }[] = [];
  /** By tag, as of the last observation. */
  private types = new Map<number, number>();
  /** By the worker's tag in the API, the last building that it was sent to. */
  private readonly builds = new Map<number, Build>();

  constructor(private readonly mirror: Mirror) {
    mirror.game.listener = this;
  }

  /** Call after each update of the mirror, and before any intent. */
  open(): void {
    const g = this.mirror.game;
    this.types = new Map(livingSlots(g, OWN).map((e) => [g.tag(e), g.type(e)]));
  }

  noteIntent(_player: number, intent: Intent): void {
    const action = rawActionOf(this.mirror, intent, this.types.get(actorOf(intent)) ?? NONE);
    if (action) this.waiting.push({ intent: { ...intent }, action });
    if (intent.kind === "build") this.builds.set(this.mirror.links.apiTag(intent.unit), { ...intent });
  }

  /** Call with each observation's `action_errors`, before the mirror is updated from it. */
  noteErrors(errors: readonly Api.ActionError[]): void {
    for (const { unit_tag, ability_id, result } of errors) {
      const build = this.builds.get(unit_tag);
      if (build && MAKING_IDS[typeNamed(build.type).id]?.id === ability_id) this.avoidSite(build, result);
    }
  }

  noteScene(): void {}

  noteUpdate(): void {}

  async send(connection: Connection): Promise<void> {
    const { waiting } = this;
    if (waiting.length === 0) return;
    this.waiting = [];
    this.sent += waiting.length;
    const answer = await connection.askInGame("action", {
      actions: waiting.map(({ action }) => ({ action_raw: action })),
    });
    answer?.result.slice(0, waiting.length).forEach((result, i) => {
      if (result !== Api.ActionResult.Success) this.takeBack(waiting[i].intent, result);
    });
  }

  private avoidSite(build: Build, result: Api.ActionResult): void {
    if (!SITE_RESULTS.test(RESULT_NAMES.get(result) ?? "")) return;
    const type = typeNamed(build.type);
    const [x, y] = [build.x, build.y].map((place) => snap(cells(place), type.footprint));
    this.mirror.refusedSites.add({ type, x, y });
  }

  /** The next observation puts all else right, but it shows no cooldowns. */
  private takeBack(intent: Intent, result: Api.ActionResult): void {
    const g = this.mirror.game;
    const what = "ability" in intent ? intent.ability : "type" in intent ? intent.type : intent.kind;
    const key = `${what}: ${RESULT_NAMES.get(result) ?? result}`;
    this.refused[key] = (this.refused[key] ?? 0) + 1;
    if (intent.kind === "build") this.avoidSite(intent, result);
    const e = resolve(g, actorOf(intent));
    if (e === NONE) return;
    if (intent.kind === "warpIn") finishWarpCooldown(g, e);
    else if (g.order(e) === Order.Cast) new MirrorWriter(g).stop(e);
  }
}
