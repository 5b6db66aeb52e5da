/** One game through the API: observe, let the commander and the agent act on the mirror, send their orders, step. */

import type { Connection } from "../../envs/sc2/client/connection.js";
import { OWN } from "../../envs/sc2/client/links.js";
import { joinGame } from "../../envs/sc2/client/lobby.js";
import { mapDocumentOf } from "../../envs/sc2/client/map-document.js";
import { Mirror } from "../../envs/sc2/client/mirror.js";
import { Outbox } from "../../envs/sc2/client/outbox.js";
import { Api } from "../../envs/sc2/protocol/messages.js";
import { AGENT_SKILLS, Commander } from "../../src/bots/commander/commander.js";
import { AGENT_UPKEEP_LOOPS } from "../../src/bots/commander/upkeep.js";
import { InputError } from "../../src/core/errors.js";
import { RandomStream } from "../../src/core/random.js";
import { nextMultiple } from "../../src/game/index.js";
import type { MapDocument } from "../../src/maps/map-file.js";
import type { AgentSeat } from "./seat.js";

export interface PlaySettings {
  /** For a checkpoint's draws. */
  readonly seed: string;
  /** The agent leaves a game that lasts this long, and counts a draw. */
  readonly maxLoops: number;
  readonly realtime?: boolean;
  readonly startPort?: number;
  onMap?(document: MapDocument): void;
  /** After each observation, and before anyone acts on it. */
  onLook?(mirror: Mirror): void;
}

export interface GameResult {
  readonly outcome: "win" | "loss" | "draw";
  readonly loop: number;
  readonly map: string;
  /** How many raw actions it sent, and by the game's reason, how many were refused. */
  readonly actions: number;
  readonly refused: Readonly<Record<string, number>>;
}

function outcomeOf(results: readonly Api.PlayerResult[], playerId: number): GameResult["outcome"] {
  const result = results.find(({ player_id }) => player_id === playerId)?.result;
  return result === Api.Result.Victory ? "win" : result === Api.Result.Defeat ? "loss" : "draw";
}

/** Joins the game that has been created, plays it, and leaves it. */
export async function playGame(connection: Connection, agent: AgentSeat, settings: PlaySettings): Promise<GameResult> {
  const { layout, player, stepLoops } = agent;
  const seating = await joinGame(connection, player.races[0].name, settings.startPort);
  const document = mapDocumentOf(seating);
  settings.onMap?.(document);
  const { enemyRace } = seating;
  if (enemyRace && !layout.races.includes(enemyRace)) {
    throw new InputError(`An agent of Melee-${layout.version} knows nothing of its opponent's race, ${enemyRace}.`);
  }
  const mirror = new Mirror(layout, document, player.races[0].name, enemyRace);
  const outbox = new Outbox(mirror);
  const commander = new Commander(mirror.game, OWN, AGENT_SKILLS);
  const look = player.upkeep;
  const random = new RandomStream(settings.seed, "agent");
  player.beginEpisode(commander, enemyRace !== undefined);

  let { observation } = seating;
  let results: Api.PlayerResult[] = [];
  // In real time an observation may come later than it was asked for.
  let [upkeepAt, actionAt] = [AGENT_UPKEEP_LOOPS, 0];
  while (
    results.length === 0 &&
    connection.status === Api.Status.in_game &&
    observation.game_loop < settings.maxLoops
  ) {
    const loop = observation.game_loop;
    mirror.update(observation);
    outbox.open();
    settings.onLook?.(mirror);
    if (loop >= upkeepAt) look(commander);
    if (loop >= actionAt) player.act(agent.choose(random), 0);
    [upkeepAt, actionAt] = [nextMultiple(loop, AGENT_UPKEEP_LOOPS), nextMultiple(loop, stepLoops)];
    await outbox.send(connection);
    const next = Math.min(upkeepAt, actionAt);
    if (!settings.realtime) await connection.askInGame("step", { count: next - loop });
    const seen = await connection.ask("observation", settings.realtime ? { game_loop: next } : {});
    results = seen.player_result;
    outbox.noteErrors(seen.action_errors);
    observation = seen.observation ?? observation;
  }
  await connection.askInGame("leave_game", {});
  const { sent: actions, refused } = outbox;
  const outcome = outcomeOf(results, seating.playerId);
  return { outcome, loop: observation.game_loop, map: seating.info.map_name, actions, refused };
}
