import { truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Arena } from "../../../agents/fights/arena.js";
import { loadNetwork, MAX_POLICY_BYTES } from "../../../agents/fights/network.js";
import { checkPolicy } from "../../../agents/fights/policy-check.js";
import { readPolicyTable } from "../../../agents/fights/policy-table.js";
import { Team } from "../../../agents/fights/team.js";
import { Act } from "../../../envs/micro/actions.js";
import { RandomStream } from "../../../src/core/random.js";
import { summarizePolicies } from "../../../src/validation/fights/results.js";
import { FIGHTER, IDLER, npy, npz, put, root } from "./samples.js";

describe("the network", () => {
  it("follows the equations of PyTorch's GRUCell over several steps", () => {
    const [inputs, hidden, actions] = [5, 11, 3];
    const random = new RandomStream("1", "weights");
    const draw = (count: number) => Array.from({ length: count }, () => Math.fround(2 * random.next() - 1));
    const arrays = {};
    const layer = (matrixName: string, biasName: string, rows: number, columns: number) => {
      const [matrix, bias] = [Array.from({ length: rows }, () => draw(columns)), draw(rows)];
      arrays[matrixName] = npy([rows, columns], (row, column) => matrix[row][column]);
      arrays[biasName] = npy([rows], (row) => bias[row]);
      return (x: number[]) => matrix.map((row, i) => row.reduce((sum, weight, j) => sum + weight * x[j], bias[i]));
    };
    const fc1 = layer("fc1_w", "fc1_b", hidden, inputs);
    const ih = layer("gru_w_ih", "gru_b_ih", 3 * hidden, hidden);
    const hh = layer("gru_w_hh", "gru_b_hh", 3 * hidden, hidden);
    const fc2 = layer("fc2_w", "fc2_b", actions, hidden);
    const network = loadNetwork(put("random.npz", npz(arrays)));
    const memory = new Float64Array(hidden);
    let h = new Array(hidden).fill(0);
    for (let step = 0; step < 4; step++) {
      const x = draw(inputs).with(step, 0);
      const [a, b] = [ih(fc1(x).map((value) => Math.max(0, value))), hh(h)];
      const gate = (i: number) => 1 / (1 + Math.exp(-a[i] - b[i]));
      h = h.map((old, i) => {
        const fresh = Math.tanh(a[2 * hidden + i] + gate(i) * b[2 * hidden + i]);
        return (1 - gate(hidden + i)) * fresh + gate(hidden + i) * old;
      });
      const values = network.values(Float64Array.from(x), memory);
      expect([...values.subarray(0, actions)]).toEqual(fc2(h).map((value) => expect.closeTo(value, 10)));
    }
  });

  it.each([
    ["text", "not a zip", "not an .npz file"],
    ["a missing array", npz({ gru_b_hh: undefined }), "no array gru_b_hh"],
    ["a pickled array", npz({ fc1_w: npy([2, 42], undefined, "|O") }), "fc1_w is not a whole array of float32"],
    ["integers", npz({ fc1_b: npy([2], undefined, "<i4") }), "fc1_b is not a whole array of float32"],
    ["a cut array", npz({ fc1_w: npy([2, 42]).subarray(0, 200) }), "fc1_w is not a whole array"],
    ["a transposed array", npz({ gru_w_ih: npy([2, 6]) }), "gru_w_ih has the shape (2, 6), but the other arrays need"],
    ["NaN", npz({ fc2_b: npy([9], () => NaN) }), "fc2_b holds a value that is not finite"],
  ])("refuses %s", (_, bytes, message) => {
    expect(() => loadNetwork(put("bad.npz", bytes))).toThrow(message);
  });

  it("refuses a file past the limit", () => {
    const file = put("huge.npz", "");
    truncateSync(file, MAX_POLICY_BYTES + 1);
    expect(() => loadNetwork(file)).toThrow("limit of 64 MiB");
  });
});

describe("a team", () => {
  it("gives each agent its index and its last action, and forgets them at a reset", () => {
    // Unit 0 lights for the last agent, and unit 1 after a step north. They choose north and south.
    const lit = [30 + 9 + 2, 30 + Act.North];
    const bytes = npz({
      fc1_w: npy([2, 42], (unit, input) => Number(input === lit[unit])),
      gru_w_ih: npy([6, 2], (row, unit) => (row === 4 + unit ? 5 : 0)),
      fc2_w: npy([9, 2], (action, unit) => (action === Act.North + unit ? 1 + 3 * unit : 0)),
    });
    const { task } = new Arena("3m");
    const team = new Team(loadNetwork(put("inputs.npz", bytes)), task, 0);
    const random = new RandomStream("1", "test");
    task.reset("1");
    expect([...team.act(random)]).toEqual([Act.Stop, Act.Stop, Act.North]);
    expect([...team.act(random)]).toEqual([Act.Stop, Act.Stop, Act.South]);
    team.act(random);
    team.reset();
    expect([...team.act(random)]).toEqual([Act.Stop, Act.Stop, Act.North]);
  });

  it("explores among the available actions alone", () => {
    const { task } = new Arena("3m");
    const team = new Team(loadNetwork(put("idler.npz", IDLER)), task, 1);
    const random = new RandomStream("1", "test");
    task.reset("1");
    const taken = new Set(Array.from({ length: 30 }, () => [...team.act(random)]).flat());
    expect([...taken].sort()).toEqual([Act.Stop, Act.North, Act.South, Act.East, Act.West]);
  });
});

describe("the check of a policy", () => {
  const check = (bytes: Uint8Array, fields = {}, seed = "0") => {
    const row = { file: put("policy.npz", bytes), map: "3m", real_win_rate: 0.5, firm: false, epsilon: 0, ...fields };
    return checkPolicy(row, { episodes: 20, seed }, false).result;
  };

  it("tells a policy that fights from one that does not, and sums up the gaps", () => {
    const idler = check(IDLER, { firm: true, real_win_rate: 0.1, real_length: 100 });
    const fighter = check(FIGHTER, { real_win_rate: 0 });
    expect(idler.winRate).toEqual({ real: 0.1, emulated: 0, interval: [0, expect.closeTo(0.161, 3)] });
    expect(idler.return).toEqual({ real: null, emulated: 0 });
    expect(fighter.winRate.emulated).toBeGreaterThan(0.1);
    expect(fighter.return.emulated).toBeGreaterThan(20 * fighter.winRate.emulated - 1e-6);
    expect(summarizePolicies([idler, fighter])).toEqual({
      meanGap: expect.closeTo((10 + 100 * fighter.winRate.emulated) / 2),
      worstFirmGap: 10,
      worstLengthError: expect.closeTo(100 - idler.length.emulated),
    });
  });

  it("repeats with the same seed, and not with another", () => {
    const run = (seed: string) => check(FIGHTER, { epsilon: 0.3 }, seed);
    expect(run("1")).toEqual(run("1"));
    expect(run("1")).not.toEqual(run("2"));
  });

  it("names a map that is unknown or does not fit", () => {
    expect(() => check(IDLER, { map: "8m" })).toThrow("it has 42 inputs and 9 actions, but its map needs 102 and 14");
    expect(() => check(IDLER, { map: "2s3zz" })).toThrow(/map: .*"2s3zz".*"2s3z"/);
  });
});

describe("policies.tsv", () => {
  const read = (text: string) => readPolicyTable(put("policies.tsv", text));
  const HEADING = "file\tmap\treal_win_rate\tfirm\treal_length\tnote\n";

  it.each([
    `${HEADING}a b.npz\t3m\t0.5\tyes\t\tsays "so"\n`,
    `\ufeffMap \tFile\tReal win rate\tFIRM\r\n\t\t\t\r\n"3m"\t a b.npz\t50%\tTRUE\r\n\r\n`,
    `# Ours\n${HEADING}a b.npz\t3m\t5E-01\tYes`,
    `Our policies\n\n${HEADING}a b.npz\t3m\t.5\tyes\tN/A`,
  ])("reads %j", (text) => {
    expect(read(text)).toEqual([
      { file: join(root, "a b.npz"), map: "3m", real_win_rate: 0.5, firm: true, epsilon: 0 },
    ]);
  });

  it.each([
    ["", "it lacks file, map, real_win_rate"],
    ["file,map,real_win_rate\na.npz,3m,1", "with tabs between them"],
    [HEADING, "it lists no policy"],
    ["file\tmap\tmap\treal_win_rate", "two columns are named map"],
    [`${HEADING}\na.npz\t3m\t96`, "line 3: real_win_rate: expected at most 1, found 96"],
    [`${HEADING}a.npz\t3m\t0,9`, 'line 2: real_win_rate: expected number, found "0,9"'],
    [`${HEADING}a.npz\t3m`, "line 2: real_win_rate: missing"],
    [`${HEADING}a.npz\t3m\t1\tmaybe`, "line 2: firm"],
    [`${HEADING}a.npz\t3m\t1\tno\t9\tx\ty`, "line 2: more cells"],
  ])("refuses %j", (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});
