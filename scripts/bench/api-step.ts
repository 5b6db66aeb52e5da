/** The game's API: the server's time for a `step` and an `observation`, from bytes to bytes, without a socket. */
import { createHistogram } from "node:perf_hooks";
import { mapLibrary } from "../../envs/sc2/maps/library.js";
import { Api, type Draft, decodeResponse, encodeRequest } from "../../envs/sc2/protocol/messages.js";
import { AbilityId } from "../../envs/sc2/raw/ids.js";
import { Session } from "../../envs/sc2/server/session.js";
import { typeNamed } from "../../src/catalog/units.js";
import { summarize, type Timing } from "./ticks.js";

/** python-sc2's default. */
const STEP = encodeRequest({ step: { count: 4 } });
const OBSERVATION = encodeRequest({ observation: {} });
const CENTRE = 68;
const ARMIES = [
  { type: "Stalker", x: CENTRE - 14 },
  { type: "Roach", x: CENTRE + 14 },
] as const;
/** A fight is timed until it has less than this share of its units. */
const LEAST_SHARE = 0.9;

async function ask(session: Session, request: Draft<Api.Request>): Promise<Api.Response> {
  const response = decodeResponse(await session.handle(encodeRequest(request)));
  if (response.error.length > 0) throw new Error(response.error.join("; "));
  return response;
}

const unitsIn = ({ observation }: Api.Response) => observation?.observation?.raw_data?.units ?? [];

async function startFight(session: Session, quantity: number, random_seed: number): Promise<void> {
  const player_setup = [{ type: Api.PlayerType.Participant }, { type: Api.PlayerType.Computer }];
  const local_map = { map_path: "Empty128" };
  await ask(session, { create_game: { local_map, player_setup, random_seed, disable_fog: true } });
  await ask(session, { join_game: { race: Api.Race.Protoss, options: { raw: true, score: true } } });
  const creations = ARMIES.map(({ type, x }, player) => ({
    create_unit: { unit_type: typeNamed(type).gameId, owner: player + 1, pos: { x, y: CENTRE }, quantity },
  }));
  await ask(session, { debug: { debug: [...creations, { game_state: Api.DebugGameState.control_enemy }] } });
  await ask(session, { step: { count: 1 } });
  const actions = unitsIn(await ask(session, { observation: {} })).map(({ tag, owner }) => {
    const target_world_space_pos = { x: ARMIES[2 - owner].x, y: CENTRE };
    return { action_raw: { unit_command: { ability_id: AbilityId.Attack, unit_tags: [tag], target_world_space_pos } } };
  });
  const results = (await ask(session, { action: { actions } })).action?.result ?? [];
  const accepted = results.filter((result) => result === Api.ActionResult.Success).length;
  if (accepted !== 2 * quantity) throw new Error(`Only ${accepted} units took the order to attack`);
}

/** Two armies of `units` each attack-move into each other, and all of both are in every observation. */
export async function timeApiStep({ units, seconds }: { units: number; seconds: number }): Promise<Timing> {
  const session = new Session(mapLibrary(undefined, console.error));
  const histogram = createHistogram();
  let seed = 1;
  // The first round is a warm-up.
  for (let round = 0; round < 2; round++) {
    histogram.reset();
    const end = performance.now() + 1000 * seconds;
    do {
      await startFight(session, units, seed++);
      for (let left = 2 * units; left >= LEAST_SHARE * 2 * units; ) {
        const before = performance.now();
        await session.handle(STEP);
        const observation = await session.handle(OBSERVATION);
        histogram.record(Math.max(1, Math.round((performance.now() - before) * 1e6)));
        left = unitsIn(decodeResponse(observation)).length;
      }
    } while (performance.now() < end);
  }
  return summarize(`${units} against ${units}`, histogram);
}
