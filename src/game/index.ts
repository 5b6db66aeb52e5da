/** The engine's one face: intents in, views out, and snapshots. Nothing outside this folder imports `src/engine`. */
export {
  ADD_ON_X,
  ADD_ON_Y,
  Cell,
  Cheat,
  COMMANDER_NOTES,
  IntentKind,
  LANES,
  Ledger,
  MAX_BUFFS,
  MAX_QUEUED_ORDERS,
  MAX_RESOURCES,
  NEUTRAL,
  Order,
  Outcome,
  PLAYERS,
  Status,
  Trip,
  UNREACHED,
  UPDATE_LOOPS,
  WORK_PER_LOOP,
} from "../engine/state/enums.js";
export * from "./combat.js";
export * from "./economy.js";
export * from "./entities.js";
export type { Game, GameListener } from "./game.js";
export * from "./game-state.js";
export type { Intent, SceneCommand } from "./intent.js";
export * from "./intents.js";
export * from "./invariants.js";
export * from "./knowledge.js";
export * from "./known/enemy-model.js";
export * from "./known/known-state.js";
export * from "./known/observed-enemy.js";
export * from "./known/place-enemy.js";
export * from "./mirror.js";
export * from "./notes.js";
export { type CheckResult, REFUSALS, type Refusal } from "./refusal.js";
export * from "./run.js";
export * from "./scene.js";
export type { Setup } from "./setup.js";
export * from "./sight.js";
export * from "./snapshot.js";
export * from "./snapshot-file.js";
export * from "./space.js";
export * from "./staging.js";
export * from "./start.js";
