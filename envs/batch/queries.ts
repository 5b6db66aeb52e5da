/** What can be asked of one game of a batch. A query and its answer are plain data, so they can cross threads. */
import { InputError } from "../../src/core/errors.js";
import type { GameState } from "../../src/game/index.js";
import type { Recording } from "../../src/recording/format.js";
import { singleFrameOf } from "../../src/recording/recorder.js";
import type { MapInfo } from "../core/map-info.js";
import { show } from "../core/options.js";
import { rewardCount, type Spaces } from "../core/spaces.js";
import { supported, type Task } from "../core/task.js";

export type Query =
  | { readonly kind: "frame" }
  | { readonly kind: "snapshot"; readonly known?: boolean; readonly player?: number }
  | { readonly kind: "state"; readonly whole?: boolean; readonly player?: number }
  | { readonly kind: "map"; readonly player?: number };

export interface Answers {
  frame: Recording;
  snapshot: Uint8Array;
  state: GameState;
  map: MapInfo;
}

export function checkPlayer(spaces: Spaces, player: number): void {
  if (Number.isInteger(player) && player >= 0 && player < rewardCount(spaces)) return;
  throw new InputError(`player is ${spaces.players ? "0 or 1" : "0, since there is only one"}, not ${show(player)}`);
}

export function answer(task: Task, query: Query): Answers[Query["kind"]] {
  if (query.kind === "frame") return singleFrameOf(supported(task, "game"), supported(task, "metadata").call(task));
  const { player = 0 } = query;
  checkPlayer(task.spaces, player);
  if (query.kind === "map") return supported(task, "mapInfo").call(task, player);
  if (query.kind === "state") return supported(task, "gameState").call(task, query.whole ?? false, player);
  return query.known ? supported(task, "knownSnapshot").call(task, player) : task.snapshot();
}
