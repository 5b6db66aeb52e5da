/** Our own server, for the client to play against. */
import { type GameResult, type PlaySettings, playGame } from "../../../agents/sc2/play.js";
import type { AgentSeat } from "../../../agents/sc2/seat.js";
import { Connection } from "../../../envs/sc2/client/connection.js";
import { type ComputerGame, createGame } from "../../../envs/sc2/client/lobby.js";
import type { Mirror } from "../../../envs/sc2/client/mirror.js";
import { Api, decodeRequest, encodeResponse } from "../../../envs/sc2/protocol/messages.js";
import { meleeMap } from "../../../envs/sc2/server/melee.js";
import { Session } from "../../../envs/sc2/server/session.js";
import type { Game } from "../../../src/game/index.js";
import type { MapChoice } from "../../../src/maps/choice.js";

export function sessionOn(document: MapChoice): Session {
  return new Session({ open: () => meleeMap({ name: "Test", document }), list: () => [] });
}

/** A game with rules of its own: it does not carry out the commands that `refuses` picks. */
export function refusingBuilds(
  session: Session,
  when: "at once" | "on arrival",
  refuses: (command: Api.ActionRawUnitCommand) => boolean,
): Connection {
  const result = Api.ActionResult.CantBuildLocationInvalid;
  const errors: Api.ActionError[] = [];
  return new Connection(async (bytes) => {
    const request = decodeRequest(bytes);
    const refused = (request.action?.actions ?? []).flatMap(({ action_raw: raw }, i) => {
      if (!raw?.unit_command || !refuses(raw.unit_command)) return [];
      const { ability_id, unit_tags } = raw.unit_command;
      if (when === "on arrival") errors.push({ ability_id, unit_tag: unit_tags[0], result });
      raw.unit_command = undefined;
      return i;
    });
    const response = await session.answer(request);
    if (when === "at once") for (const i of refused) response.action?.result?.splice(i, 1, result);
    if (response.observation) response.observation.action_errors = errors.splice(0);
    return encodeResponse(response);
  });
}

interface TestGame extends Partial<ComputerGame>, Partial<Pick<PlaySettings, "maxLoops" | "onMap">> {
  readonly document?: MapChoice;
  connect?(session: Session): Connection;
  /** The agent is player 0 in both. */
  onLook?(mirror: Mirror, truth: Game): void;
}

/** With the real messages, but no socket. */
export async function playOnOwnServer(agent: AgentSeat, game: TestGame): Promise<GameResult> {
  const { document = "small", maxLoops = 40_000, onMap, onLook } = game;
  const session = sessionOn(document);
  const connection = game.connect?.(session) ?? new Connection((request) => session.handle(request));
  await createGame(connection, { map: "Test", level: 1, enemyRace: "terran", seed: 1, realtime: false, ...game });
  const truth = () => session.game?.running?.g as Game;
  return playGame(connection, agent, { seed: "1", maxLoops, onMap, onLook: (mirror) => onLook?.(mirror, truth()) });
}
