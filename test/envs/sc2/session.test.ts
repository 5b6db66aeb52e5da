import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { Api, type Draft, decodeResponse, encodeRequest } from "../../../envs/sc2/protocol/messages.js";
import { HostedGame } from "../../../envs/sc2/server/hosted-game.js";
import { Session } from "../../../envs/sc2/server/session.js";
import { checkRecording } from "../../../src/recording/check.js";
import { parseRecording } from "../../../src/recording/lines.js";
import { Client, COMPUTER, MAPS, OPTIONS, PARTICIPANT, present } from "./api-client.js";

const { Status, Race, Result } = Api;
const CREATE = { local_map: { map_path: "Melee" }, player_setup: [PARTICIPANT, COMPUTER] };
const JOIN = { race: Race.Terran, options: OPTIONS };
const SURRENDER = { end_game: { end_result: Api.DebugEndGameEndResult.Surrender } };

async function isPending(promise: Promise<unknown>): Promise<boolean> {
  return (await Promise.race([promise, new Promise((resolve) => setImmediate(resolve, "pending"))])) === "pending";
}

function pair(): [Client, Client] {
  const game = new HostedGame(MAPS.open("Melee"), { player_setup: [PARTICIPANT, PARTICIPANT], random_seed: 1 });
  return [new Client(new Session(MAPS, game)), new Client(new Session(MAPS, game))];
}

async function joinedPair(): Promise<[Client, Client]> {
  const clients = pair();
  await Promise.all(clients.map((client) => client.ask({ join_game: JOIN })));
  return clients;
}

describe("a session", () => {
  it("goes through the statuses, and echoes each id", async () => {
    const client = new Client();
    const requests: [Draft<Api.Request>, Api.Status][] = [
      [{ ping: {} }, Status.launched],
      [{ create_game: CREATE }, Status.init_game],
      [{ join_game: JOIN }, Status.in_game],
      [{ debug: { debug: [SURRENDER] } }, Status.ended],
      [{ restart_game: {} }, Status.in_game],
      [{ create_game: CREATE }, Status.init_game],
      [{ join_game: JOIN }, Status.in_game],
      [{ leave_game: {} }, Status.launched],
      [{ quit: {} }, Status.quit],
    ];
    for (const [i, [request, status]] of requests.entries()) {
      expect(await client.ask({ ...request, id: i + 1 })).toMatchObject({
        id: i + 1,
        status,
        response: Object.keys(request)[0],
      });
    }
  });

  it("gives the result of an ended game, and refuses to play on", async () => {
    const client = await Client.start("Melee");
    await client.debug(SURRENDER);
    expect((await client.observe()).player_result).toEqual([
      { player_id: 1, result: Result.Defeat },
      { player_id: 2, result: Result.Victory },
    ]);
    for (const late of [{ step: {} }, { action: {} }])
      expect((await client.send(late)).error).toEqual(["Game has already ended"]);
    const pathing = [{ start_pos: { x: 10.5, y: 10.5 }, end_pos: { x: 14.5, y: 10.5 } }];
    expect((await client.query({ pathing })).pathing).toHaveLength(1);
  });

  it.each([
    [{ player_setup: CREATE.player_setup }, "MissingMap"],
    [{ ...CREATE, local_map: { map_path: "Nowhere" } }, "InvalidMapPath"],
    [{ ...CREATE, player_setup: [] }, "MissingPlayerSetup"],
    [{ ...CREATE, player_setup: [COMPUTER, COMPUTER] }, "InvalidPlayerSetup"],
    [{ ...CREATE, player_setup: [PARTICIPANT, COMPUTER, COMPUTER] }, "InvalidPlayerSetup"],
    [{ ...CREATE, player_setup: [PARTICIPANT, { type: Api.PlayerType.Observer }] }, "InvalidPlayerSetup"],
  ] as [Draft<Api.RequestCreateGame>, keyof typeof Api.ResponseCreateGameError][])(
    "refuses to create %j",
    async (create_game, error) => {
      const response = await new Client().ask({ create_game });
      expect(response).toMatchObject({
        status: Status.launched,
        create_game: { error: Api.ResponseCreateGameError[error] },
      });
    },
  );

  it.each([
    [{ feature_layer: { width: 24 } }, /Feature layers/],
    [{ render: { width: 24 } }, /RGB/],
    [{ raw: false }, /raw interface/],
    [{ raw_crop_to_playable_area: true }, /crop/],
  ])("refuses the interface %j", async (options, words) => {
    const client = new Client();
    await client.ask({ create_game: CREATE });
    const { join_game } = await client.ask({ join_game: { ...JOIN, options: { ...OPTIONS, ...options } } });
    expect(join_game).toMatchObject({
      error: Api.ResponseJoinGameError.FeatureUnsupported,
      error_details: expect.stringMatching(words),
    });
  });

  it("refuses replays, and requests that need a game", async () => {
    const client = new Client();
    expect((await client.ask({ start_replay: { replay_path: "a" } })).start_replay?.error_details).toMatch(
      /cannot play/,
    );
    expect((await client.ask({ replay_info: { replay_path: "a" } })).replay_info?.error_details).toMatch(/cannot play/);
    expect((await client.send({ observation: {} })).error[0]).toMatch(/not been started/);
    expect((await client.send({ join_game: JOIN })).error[0]).toMatch(/no game to join/);
  });

  it("answers damaged requests without a fault, and plays on", async () => {
    const client = await Client.start("Field");
    const tag = await client.create("SCV", 20, 20);
    const pos = { x: 22, y: 22 };
    const unit_command = { ability_id: 319, unit_tags: [tag], target_world_space_pos: pos };
    const samples = [
      { action: { actions: [{ action_raw: { unit_command } }] } },
      { query: { pathing: [{ unit_tag: tag, end_pos: pos }], placements: [{ ability_id: 319, target_pos: pos }] } },
      {
        debug: {
          debug: [
            { create_unit: { unit_type: 48, owner: 1, pos, quantity: 1 } },
            { unit_value: { unit_tag: tag, value: 1 } },
          ],
        },
      },
    ].map(encodeRequest);
    const damage = fc.tuple(fc.constantFrom(...samples), fc.nat(), fc.nat(255), fc.nat(3));
    for (const [sample, at, value, cut] of fc.sample(damage, { seed: 1, numRuns: 1000 })) {
      // The first byte says what kind of request it is.
      const bytes = Uint8Array.from(sample).with(1 + (at % (sample.length - 1)), value);
      const { error, status } = decodeResponse(await client.session.handle(cut === 0 ? bytes.subarray(0, -1) : bytes));
      expect(error.join()).not.toMatch(/fault/);
      // Damage can make a request to end the game.
      if (status !== Status.in_game) await client.ask({ restart_game: {} });
    }
    await client.step(8);
  });

  it("goes back to a quick save, and plays the same from there", async () => {
    const client = await Client.start("Melee");
    expect((await client.send({ quick_load: {} })).error[0]).toMatch(/earlier quick_save/);
    await client.step(100);
    await client.ask({ quick_save: {} });
    await client.step(1500);
    const first = await client.observe();
    await client.ask({ quick_load: {} });
    expect((await client.observe()).game_loop).toBe(100);
    for (let i = 0; i < 300; i++) await client.step(5);
    expect(await client.observe()).toEqual(first);
  });

  it("saves a recording that replays", async () => {
    const client = await Client.start("Melee");
    await client.cheat("all_resources", "fast_build");
    await client.order(524, (await client.units("CommandCenter"))[0].tag);
    await client.step(900);
    await client.debug(SURRENDER);
    const bytes = present((await client.ask({ save_replay: {} })).save_replay?.data);
    const recording = parseRecording(gunzipSync(bytes).toString(), "replay");
    expect(checkRecording(recording, "replay").intents).toBeGreaterThan(3);
    expect(recording.frames.at(-1)).toMatchObject({ loop: 900, end: { winner: 1 } });
  });

  it("follows the clock in real time, and holds an observation until its loop", async () => {
    const now = vi.spyOn(performance, "now").mockReturnValue(0);
    const client = await Client.start("Melee", Race.Terran, { realtime: true });
    now.mockReturnValue(10_010);
    expect((await client.observe()).game_loop).toBe(224);
    const held = client.ask({ observation: { game_loop: 230 } });
    expect(await isPending(held)).toBe(true);
    now.mockReturnValue(10_280);
    expect((await held).observation?.observation?.game_loop).toBe(230);
    expect((await client.send({ step: {} })).error[0]).toMatch(/real-time/);
    now.mockRestore();
  });

  it("lets the computer beat a client that does nothing", async () => {
    const computer = { ...COMPUTER, difficulty: Api.Difficulty.Hard, ai_build: Api.AIBuild.Rush };
    const client = await Client.start("Melee", Race.Protoss, { player_setup: [PARTICIPANT, computer] });
    await client.step(20_000);
    expect((await client.observe()).player_result[0].result).toBe(Result.Defeat);
  });
});

describe("two clients", () => {
  it("start, and step, only once both have asked", async () => {
    const [first, second] = pair();
    const joining = first.ask({ join_game: JOIN });
    expect(await isPending(joining)).toBe(true);
    expect((await second.ask({ join_game: JOIN })).join_game?.player_id).toBe(2);
    expect((await joining).join_game?.player_id).toBe(1);
    const long = first.ask({ step: { count: 8 } });
    expect((await second.ask({ step: { count: 5 } })).step?.simulation_loop).toBe(5);
    expect(await isPending(long)).toBe(true);
    await second.step(3);
    expect((await long).step?.simulation_loop).toBe(8);
  });

  it("hear each other's chat once", async () => {
    const [first, second] = await joinedPair();
    await first.ask({ action: { actions: [{ action_chat: { message: "glhf" } }] } });
    for (const client of [first, second])
      expect((await client.observe()).chat).toEqual([{ player_id: 1, message: "glhf" }]);
    expect((await second.observe()).chat).toEqual([]);
  });

  it("get their results together", async () => {
    const [first, second] = await joinedPair();
    await first.debug(SURRENDER);
    const early = first.observe();
    expect(await isPending(early)).toBe(true);
    expect((await second.observe()).player_result).toEqual((await early).player_result);
  });

  it("give the game to the one who stays", async () => {
    const [first, second] = await joinedPair();
    const stepping = second.ask({ step: {} });
    first.session.disconnect();
    expect((await stepping).status).toBe(Status.ended);
    expect((await second.observe()).player_result[1]).toEqual({ player_id: 2, result: Result.Victory });
  });

  it("cannot order each other's units", async () => {
    const [first, second] = await joinedPair();
    const [{ tag }] = await second.units("SCV");
    expect(await first.order(4, tag)).toBe("YouCantControlThatUnit");
  });
});
