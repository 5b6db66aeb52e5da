/** The tick in the largest fight: two armies of up to 200 supply, with no workers, that attack-move into each other. */

import { createHistogram } from "node:perf_hooks";
import { Unit, Upgrade } from "../../src/catalog/ids.js";
import { RACES } from "../../src/catalog/races.js";
import { V0_ROSTER } from "../../src/catalog/rosters.js";
import { RULE_SETS, type RuleSetName } from "../../src/catalog/rules.js";
import { cells } from "../../src/core/fixed.js";
import {
  type Game,
  grantEntity,
  grantUpgrade,
  refreshVision,
  startEmptyGame,
  submit,
  tick,
} from "../../src/game/index.js";
import { type GameMap, Ground } from "../../src/maps/game-map.js";
import { summarize, type Timing } from "./ticks.js";

const WIDTH = 96;
const HEIGHT = 64;
const ROW = 16;
const SPACING = 1.5;

/** Each army repeats its squad, of 20 supply. */
const SQUADS = [
  [Unit.Zealot, Unit.Zealot, Unit.Zealot, Unit.Stalker, Unit.Stalker, Unit.Immortal, Unit.Colossus],
  [
    ...Array<number>(9).fill(Unit.Marine),
    Unit.Marauder,
    Unit.Marauder,
    Unit.Medivac,
    Unit.VikingFighter,
    Unit.SiegeTank,
  ],
];

function plain(): GameMap {
  const onEdge = (cell: number) =>
    cell % WIDTH === 0 || cell % WIDTH === WIDTH - 1 || cell < WIDTH || cell >= WIDTH * (HEIGHT - 1);
  const ground = Uint8Array.from({ length: WIDTH * HEIGHT }, (_, cell) =>
    onEdge(cell) ? Ground.Blocked : Ground.Buildable,
  );
  return {
    name: "plain",
    width: WIDTH,
    height: HEIGHT,
    ground,
    level: new Uint8Array(ground.length),
    resources: [],
    bases: [],
    starts: [],
  };
}

function lineUp(rules: RuleSetName, squads: number, seed: string, reuse?: Game): Game {
  const setup = {
    map: plain(),
    rules: RULE_SETS[rules],
    roster: V0_ROSTER,
    races: [RACES.protoss, RACES.terran],
    fog: true,
  };
  const g = startEmptyGame({ ...setup, defeat: "entities", autoAttack: [true, true] }, seed, reuse);
  grantUpgrade(g, 0, Upgrade.Charge);
  // A smaller army keeps the shape of a larger one.
  const row = Math.ceil(ROW * Math.sqrt(squads / 10));
  SQUADS.forEach((squad, player) => {
    const side = player === 0 ? -1 : 1;
    for (let i = 0; i < squads * squad.length; i++) {
      const x = WIDTH / 2 + side * (10 + Math.floor(i / row) * SPACING);
      const y = HEIGHT / 2 + ((i % row) - row / 2) * SPACING;
      const e = grantEntity(g, player, squad[i % squad.length], cells(x), cells(y));
      submit(g, player, { kind: "attackMove", unit: g.tag(e), x: WIDTH / 2 - side * 30, y: HEIGHT / 2 });
    }
  });
  refreshVision(g);
  return g;
}

function hasFired(g: Game): boolean {
  for (let e = 0; e < g.slotEnd; e++) if (g.weaponReadyAt(e) !== 0) return true;
  return false;
}

/** Times the ticks from the first shot until a side has lost half of its supply. */
export function timeBattle(rules: RuleSetName, seconds: number, supply: number): Timing {
  const histogram = createHistogram();
  const start = performance.now();
  let g: Game | undefined;
  for (let seed = 0, warm = false; !warm || performance.now() < start + seconds * 1000; seed++) {
    if (!warm && performance.now() > start + seconds * 300) {
      warm = true;
      histogram.reset();
    }
    g = lineUp(rules, supply / 20, String(seed), g);
    while (!hasFired(g)) tick(g);
    while (2 * Math.min(g.supplyUsed(0), g.supplyUsed(1)) > supply) {
      const before = performance.now();
      tick(g);
      histogram.record(Math.max(1, Math.round((performance.now() - before) * 1e6)));
    }
  }
  return summarize(`${supply} against ${supply}, ${rules}`, histogram);
}
