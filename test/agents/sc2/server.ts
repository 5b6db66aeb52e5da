/** Our own server, for the client to play against. */
import { type GameResult, type PlaySettings, playGame } from "../../../agents/sc2/play.js";
import type { AgentSeat } from "../../../agents/sc2/seat.js";
import { Connection } from "../../../envs/sc2/client/connection.js";
import { type ComputerGame, createGame } from "../../../envs/sc2/client/lobby.js";
import type { Mirror } from "../../../envs/sc2/client/mirror.js";
import { meleeMap } from "../../../envs/sc2/server/melee.js";
import { Session } from "../../../envs/sc2/server/session.js";
import type { Game } from "../../../src/game/index.js";
import type { MapChoice } from "../../../src/maps/choice.js";

export function sessionOn(document: MapChoice): Session {
  return new Session({ open: () => meleeMap({ name: "Test", document }), list: () => [] });
}

interface TestGame extends Partial<ComputerGame>, Partial<Pick<PlaySettings, "maxLoops" | "onMap">> {
  readonly document?: MapChoice;
  /** The agent is player 0 in both. */
  onLook?(mirror: Mirror, truth: Game): void;
}

/** With the real messages, but no socket. */
export async function playOnOwnServer(agent: AgentSeat, game: TestGame): Promise<GameResult> {
  const { document = "small", maxLoops = 40_000, onMap, onLook } = game;
  const session = sessionOn(document);
  const connection = new Connection((request) => session.handle(request));
  await createGame(connection, { map: "Test", level: 1, enemyRace: "terran", seed: 1, realtime: false, ...game });
  const truth = () => session.game?.running?.g as Game;
  return playGame(connection, agent, { seed: "1", maxLoops, onMap, onLook: (mirror) => onLook?.(mirror, truth()) });
}
