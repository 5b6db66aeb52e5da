import { describe, expect, test } from "vitest";
import { z } from "zod";
import { sampleActions } from "../../../agents/baselines.js";
import { chooseAgent } from "../../../agents/choice.js";
import { seatOf } from "../../../agents/sc2/seat.js";
import { elementCount, maskSize } from "../../../envs/core/spaces.js";
import { matchOptions } from "../../../envs/melee/match-task.js";
import { Player } from "../../../envs/melee/player.js";
import { MELEE_V1 } from "../../../envs/melee/v1.js";
import { ENEMY, OWN } from "../../../envs/sc2/client/links.js";
import type { Mirror } from "../../../envs/sc2/client/mirror.js";
import { apiTag, MAKING_IDS } from "../../../envs/sc2/raw/ids.js";
import type { Session } from "../../../envs/sc2/server/session.js";
import { expertAction } from "../../../src/bots/enemy/expert.js";
import { Unit } from "../../../src/catalog/ids.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import { RACES } from "../../../src/catalog/races.js";
import { NONE } from "../../../src/core/fixed.js";
import type { RandomStream } from "../../../src/core/random.js";
import {
  finishedCount,
  type Game,
  isWarpGate,
  Ledger,
  ledgerTotal,
  PLAYERS,
  pendingCount,
  Status,
  warpGateIsReady,
} from "../../../src/game/index.js";
import { playOnOwnServer, refusingBuilds } from "./server.js";

const CHECKPOINT = "checkpoints/ten-minutes";
const expert = (race: string) => seatOf({ name: "expert" }, { race });

/** What the API shows exactly. */
function accountsOf(g: Game): string {
  const counts = PRODUCTS.map(({ id, name }) => `${name} ${finishedCount(g, OWN, id)}+${pendingCount(g, OWN, id)}`);
  const totals = [Ledger.Gathered, Ledger.Lost].map((entry) => ledgerTotal(g, OWN, entry));
  const bank = [g.minerals(OWN), g.gas(OWN), g.supplyUsed(OWN), g.supplyProvided(OWN)];
  return [g.loop, ...bank, ...totals, g.visibleEnemies(OWN), ...counts.filter((each) => !each.endsWith(" 0+0"))].join();
}

function stateOf(g: Game, e: number): string {
  if (e === NONE) return "missing";
  const isReady = isWarpGate(g, e) && warpGateIsReady(g, e);
  return [g.type(e), g.status(e), g.queueLength(e), g.powered(e), g.attached(e) !== 0, isReady].join();
}

function expectSame({ game, links }: Mirror, truth: Game): void {
  const slots = Array.from({ length: Math.ceil(truth.slotEnd / PLAYERS) }, (_, i) => PLAYERS * i + OWN);
  const living = slots.filter((e) => truth.status(e) !== Status.Free);
  const mirrored = living.map((e) => stateOf(game, links.slotOf(apiTag(truth.tag(e)))));
  expect([accountsOf(game), ...mirrored].join("\n")).toBe(
    [accountsOf(truth), ...living.map((e) => stateOf(truth, e))].join("\n"),
  );
}

describe("through our own server", () => {
  test.each(["protoss", "terran", "zerg"])("the %s expert wins, and its mirror stays true", async (race) => {
    const onLook = (mirror: Mirror, truth: Game) => truth.loop % 80 === 0 && expectSame(mirror, truth);
    const result = await playOnOwnServer(expert(race), { level: 3, onLook });
    expect(result.outcome).toBe("win");
    expect(Object.values(result.refused).reduce((sum, count) => sum + count, 0)).toBeLessThan(result.actions / 100);
  });

  test("a checkpoint of Melee-v0 wins at level 1", async () => {
    expect(await playOnOwnServer(seatOf(chooseAgent(CHECKPOINT)), {})).toMatchObject({ outcome: "win" });
  });

  test.each(["protoss", "terran", "zerg"] as const)(
    "%s can give random raw orders, and read every encoder",
    async (race) => {
      const given = { race, actions: "raw", observation: ["vector", "entities", "spatial"] };
      const player = new Player(
        MELEE_V1,
        z.object(matchOptions(MELEE_V1, 1)).parse(given),
        [RACES[race]],
        expertAction,
      );
      const { observation, action } = player.spaces;
      const arrays = observation.map((spec) => new Float32Array(elementCount(spec)));
      const mask = new Uint8Array(maskSize(action));
      function choose(random: RandomStream): Int32Array {
        player.writeObservation(arrays, 0, 0);
        expect(arrays.some((array) => array.includes(Number.NaN))).toBe(false);
        player.actions.writeMask(player.seat, mask, 0);
        return sampleActions(action, mask, random, new Int32Array(action.sizes.length));
      }
      const { actions, refused } = await playOnOwnServer(
        { layout: MELEE_V1, player, stepLoops: 16, choose },
        { maxLoops: 2400 },
      );
      expect(actions).toBeGreaterThan(50);
      expect(refused).toEqual({});
    },
  );

  test("a random opponent's race is learnt from the first of its units in sight", async () => {
    const guesses = new Set<string>();
    const onLook = ({ game }: Mirror, truth: Game) => {
      const [guess, race] = [game, truth].map((g) => g.setup.races[ENEMY].name);
      guesses.add(guess);
      if (game.visibleEnemies(OWN) > 0) expect(guess).toBe(race);
    };
    await playOnOwnServer(expert("protoss"), { enemyRace: "random", seed: 2, level: 6, maxLoops: 5000, onLook });
    expect(guesses.size).toBe(2);
  });

  test.each(["at once", "on arrival"] as const)(
    "a site that the game refuses %s is given up for another",
    async (when) => {
      let firstSite = "";
      let askings = 0;
      const connect = (session: Session) =>
        refusingBuilds(session, when, ({ target_world_space_pos: place, ability_id }) => {
          if (ability_id !== MAKING_IDS[Unit.Pylon]?.id) return false;
          firstSite ||= `${place?.x} ${place?.y}`;
          const isRefused = firstSite === `${place?.x} ${place?.y}`;
          askings += Number(isRefused);
          return isRefused;
        });
      let pylons = 0;
      const onLook = (_: Mirror, truth: Game) => {
        pylons = finishedCount(truth, OWN, Unit.Pylon);
      };
      await playOnOwnServer(expert("protoss"), { maxLoops: 4000, connect, onLook });
      expect(pylons).toBeGreaterThan(1);
      // It tries again later, since what was in the way may have gone.
      expect([2, 3, 4]).toContain(askings);
    },
  );

  test("at the time limit it leaves, and counts a draw", async () => {
    expect(await playOnOwnServer(expert("zerg"), { maxLoops: 64 })).toMatchObject({ outcome: "draw", loop: 64 });
  });

  test("an agent of Melee-v0 refuses to play against Zerg", async () => {
    await expect(playOnOwnServer(seatOf(chooseAgent(CHECKPOINT)), { enemyRace: "zerg" })).rejects.toThrow(
      "An agent of Melee-v0 knows nothing of its opponent's race, zerg.",
    );
  });
});

test("an agent that cannot play through the API is refused", () => {
  const { name, policy } = chooseAgent(CHECKPOINT);
  const changed = (changes: object) => () => seatOf({ name, policy: policy && { ...policy, ...changes } });
  expect(() => seatOf({ name: "random" })).toThrow("Only the expert or a checkpoint");
  expect(() => seatOf({ name, policy }, { race: "zerg" })).toThrow("plays protoss in Melee-v0");
  expect(changed({ env: "Micro-v0" })).toThrow("not of Micro-v0");
  expect(changed({ options: { observation: ["vector", "state"] } })).toThrow('observes "state"');
});
