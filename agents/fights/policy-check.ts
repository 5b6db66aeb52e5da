/** Plays a policy that was trained in the real game, as it is. */
import { Act } from "../../envs/micro/actions.js";
import { ALLIES, slotOf } from "../../envs/micro/battle.js";
import { RandomStream } from "../../src/core/random.js";
import { mean, type PolicyResult } from "../../src/validation/fights/results.js";
import { wilsonInterval } from "../scores.js";
import { Arena, matchUnits, orderFor, renumber } from "./arena.js";
import { DeathClock } from "./first-deaths.js";
import { loadNetwork } from "./network.js";
import type { OrderedEpisode } from "./order-check.js";
import type { PolicyRow } from "./policy-table.js";
import { Team } from "./team.js";
import type { RecordedOrder } from "./traces.js";

interface PlayedEpisode extends OrderedEpisode {
  readonly won: boolean;
  readonly steps: number;
  readonly reward: number;
}

function playEpisode(arena: Arena, team: Team, seed: string, keepsOrders: boolean): PlayedEpisode {
  const { task } = arena;
  task.reset(seed);
  team.reset();
  const g = task.game;
  const random = new RandomStream(seed, "exploration");
  const clock = new DeathClock(g);
  task.advance = (_, end) => clock.runTo(end);
  const units = keepsOrders ? arena.createdUnits(seed) : [];
  const slots = keepsOrders ? matchUnits(g, units) : [];
  const orders: RecordedOrder[] = [];
  let steps = 0;
  let reward = 0;
  for (; !arena.isOver; steps++) {
    const actions = team.act(random);
    if (keepsOrders) {
      actions.forEach((action, ally) => {
        if (action === Act.NoOp) return;
        const order = orderFor(g, slotOf(ALLIES, ally), action, g.loop - clock.start);
        orders.push(renumber(order, (e) => slots.indexOf(e)));
      });
    }
    task.step(actions, 0);
    reward += task.reward;
  }
  return { units, orders, loops: g.loop - clock.start, firstDeath: clock.first, won: task.won, steps, reward };
}

/** With `keepsOrders`, the episodes can be replayed. */
export function checkPolicy(
  row: PolicyRow,
  { episodes, seed }: { episodes: number; seed: string },
  keepsOrders: boolean,
): { result: PolicyResult; played: OrderedEpisode[] } {
  const arena = new Arena(row.map);
  const team = new Team(loadNetwork(row.file), arena.task, row.epsilon);
  const played = Array.from({ length: episodes }, (_, i) => playEpisode(arena, team, `${seed}/${i}`, keepsOrders));
  const wins = played.filter(({ won }) => won).length;
  const result = {
    file: row.file,
    map: row.map,
    firm: row.firm,
    winRate: { real: row.real_win_rate, emulated: wins / episodes, interval: wilsonInterval(wins, episodes) },
    length: { real: row.real_length ?? null, emulated: mean(played.map(({ steps }) => steps)) },
    return: { real: row.real_return ?? null, emulated: mean(played.map(({ reward }) => reward)) },
  };
  return { result, played };
}
