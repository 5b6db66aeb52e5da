/** The estimate of what real players gathered, against tables that Blizzard's own decoder gave. */
import { expect, it } from "vitest";
import { loadReplay } from "../../scripts/replays/files.js";
import { productNamed } from "../../src/validation/driver/plan.js";
import { realGathered } from "../../src/validation/real.js";
import { quantile, total } from "../../src/validation/summary.js";
import { REPLAYS, table } from "./tables.js";

const KINDS = ["minerals", "gas"] as const;

/** The rows of a table, each with its replay and that player's estimate. */
function samplesOf(folder: string) {
  const replays = new Map();
  return table(`${folder}.tsv`).map((row) => {
    if (!replays.has(row.file)) replays.set(row.file, loadReplay(`${REPLAYS}/${folder}/${row.file}`));
    const [replay, owner, loop] = [replays.get(row.file), Number(row.player), Number(row.loop)];
    return { row, replay, owner, loop, estimate: realGathered(replay, owner) };
  });
}

const pro = samplesOf("pro");
const allRaces = samplesOf("all-races");

/** As pro.tsv was computed: the accounts, and each upgrade from its completion less its full research time. */
function plainLedger({ replay, owner }, loop: number) {
  const own = replay.stats.filter((each) => each.owner === owner);
  const upgrades = replay.history.research.flatMap((each) => {
    const product = each.owner === owner && each.loop > 0 ? productNamed(each.name) : undefined;
    return product?.how === "research" && each.loop - product.loops <= loop ? [product] : [];
  });
  const { accounts } = own.find((each) => each.loop === loop);
  const [minerals, gas] = KINDS.map((kind) =>
    upgrades.reduce((sum, each) => sum + each[kind], accounts[kind] - own[0].accounts[kind]),
  );
  return { minerals, gas };
}

function spread(name: string, percents: number[]) {
  const [least, p10, median, p90, most] = [0, 0.1, 0.5, 0.9, 1].map((share) => quantile(percents, share));
  console.log(name, { count: percents.length, least, p10, median, p90, most });
  return { least, p10, median, p90, most };
}

const percentAbove = (ours: number, theirs: number) => (100 * (ours - theirs)) / theirs;

it("reads the accounts that pro.tsv was computed from", () => {
  expect(pro.map((sample) => plainLedger(sample, sample.loop))).toEqual(
    pro.map(({ row }) => ({ minerals: Number(row.minerals), gas: Number(row.gas) })),
  );
});

it("never falls, in any whole game", () => {
  for (const { row, estimate } of [...pro, ...allRaces]) {
    const totals = [...estimate.values()];
    const falls = totals.filter((each, i) => i > 0 && KINDS.some((kind) => each[kind] < totals[i - 1][kind]));
    expect(falls, row.file).toEqual([]);
  }
});

it("lies a little above pro.tsv, which lacks queues, repairs and cancelled buildings", () => {
  const { p10, median, p90 } = spread(
    "Above pro.tsv",
    pro.map(({ row, loop, estimate }) =>
      percentAbove(total(estimate.get(loop)), Number(row.minerals) + Number(row.gas)),
    ),
  );
  expect(p10).toBeGreaterThan(-1);
  expect(median).toBeLessThan(2.5);
  expect(p90).toBeLessThan(8);
});

it("comes back to the ledger when a Protoss player, who cannot repair, has nothing waiting", () => {
  const gaps = pro
    .filter(({ row, loop }) => row.race === "protoss" && loop === 6720)
    .map((sample) => {
      // Before two minutes there is hardly any research, so the plain ledger is exact whenever nothing waits.
      const loops = [1760, 1920, 2080, 2240, 2400, 2560];
      return Math.min(
        ...loops.map((loop) => percentAbove(total(sample.estimate.get(loop)), total(plainLedger(sample, loop)))),
      );
    });
  expect(Math.abs(spread("Least gap to the ledger", gaps).median)).toBeLessThan(1);
});

it("agrees with the integrated collection rate of all-races.tsv", () => {
  const { least, median, most } = spread(
    "Above the integrated rate",
    allRaces.map(({ row, loop, estimate }) => percentAbove(total(estimate.get(loop)), Number(row.rate_integral))),
  );
  expect(least).toBeGreaterThan(0);
  expect(Math.abs(median)).toBeLessThan(1.5);
  expect(most).toBeLessThan(3.5);
});
