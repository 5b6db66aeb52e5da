/** The checks of fights as tables of text, which the terminal and the page both show. */
import {
  type FightValidation,
  type OrdersResult,
  type PolicyResult,
  percentError,
  SIDES,
  type StepsResult,
  winRateGap,
} from "../fights/results.js";
import { formatAmount } from "./table.js";

export interface FightTable {
  readonly title: string;
  /** The first row is the heading. */
  readonly rows: string[][];
  readonly notes: string[];
}

function fixed(value: number | null, digits: number): string {
  return value === null ? "-" : value.toFixed(digits);
}

function error(real: number | null, emulated: number | null): string {
  return formatAmount(percentError(real, emulated), "%", true);
}

export function policyName(file: string): string {
  return file.replace(/^.*[\\/]|\.npz$/gi, "");
}

function policyRow(policy: PolicyResult): string[] {
  const { winRate, length } = policy;
  return [
    policyName(policy.file),
    policy.firm ? "yes" : "no",
    formatAmount(100 * winRate.real, "%"),
    formatAmount(100 * winRate.emulated, "%"),
    winRate.interval.map((share) => fixed(100 * share, 0)).join("-"),
    formatAmount(winRateGap(policy), "", true),
    `${fixed(length.real, 1)} / ${fixed(length.emulated, 1)}`,
    error(length.real, length.emulated),
    `${fixed(policy.return.real, 2)} / ${fixed(policy.return.emulated, 2)}`,
  ];
}

function policyTable({ env, episodes, summary, policies }: FightValidation): FightTable {
  const figures = [
    ["Mean gap in win rate", summary.meanGap, " points"],
    ["worst firm gap", summary.worstFirmGap, " points"],
    ["worst error in length", summary.worstLengthError, "%"],
  ] as const;
  return {
    title: `Policies trained in the real game: ${episodes} ${episodes === 1 ? "episode" : "episodes"} each on ${env}`,
    rows: [
      ["Policy", "Firm", "Real wins", "Emulated", "95% interval", "Gap", "Length", "Error", "Return"],
      ...policies.map(policyRow),
    ],
    notes: [
      `${figures.flatMap(([name, value, unit]) => (value === null ? [] : `${name} ${formatAmount(value, unit)}`)).join("; ")}.`,
      "Length and return are real / emulated. A firm policy's real figures were logged beside that very checkpoint.",
    ],
  };
}

function stepsTable(results: readonly StepsResult[]): FightTable {
  return {
    title: "One step ahead of real states",
    rows: [
      ["Map", "Steps", "Position error", "Moving allies", "Moving enemies", "Damage to allies", "Damage to enemies"],
      ...results.map(({ map, steps, position, damage }) => [
        map,
        String(steps),
        ...[position.all, position.moving.ally, position.moving.enemy].map(({ p90 }) => fixed(p90, 3)),
        ...SIDES.map((side) => error(damage[side].real, damage[side].emulated)),
      ]),
    ],
    notes: ["Position errors are 90th percentiles, in cells. Damage is the emulated total against the real one."],
  };
}

function deathRows({ map, policy, firstDeath }: OrdersResult): string[][] {
  return SIDES.map((side) => {
    const deaths = firstDeath[side];
    const loop = (median: number | null, isMeasured: boolean) =>
      median === null && isMeasured ? "none" : fixed(median, 0);
    return [
      `${map}, ${side}`,
      String(deaths.count),
      fixed(deaths.real, 0),
      deaths.realBySource.map(({ median }) => fixed(median, 0)).join(", "),
      loop(deaths.replayed, deaths.count > 0),
      error(deaths.real, deaths.replayed),
      loop(deaths.policy, policy !== null),
      error(deaths.real, deaths.policy),
      loop(deaths.control, deaths.policy !== null),
      error(deaths.policy, deaths.control),
    ];
  });
}

function deathsTable(results: readonly OrdersResult[]): FightTable {
  const policies = results.flatMap(({ policy }) => (policy === null ? [] : policyName(policy)));
  return {
    title: "First death on each side: the median loop",
    rows: [
      ["Map, side", "Episodes", "Real", "By recording", "Replayed", "Error", "Policy", "Error", "Control", "Shift"],
      ...results.flatMap(deathRows),
    ],
    notes: [
      "Replayed: the recorded orders are given again, though the random draws differ.",
      ...(policies.length > 0
        ? [
            `Policy: the map's policy plays (${policies.join(", ")}).`,
            "Control: that policy's own orders are replayed. Its shift from Policy is what replaying alone does.",
          ]
        : []),
    ],
  };
}

export function fightTables(fights: FightValidation): FightTable[] {
  return [policyTable(fights), stepsTable(fights.steps), deathsTable(fights.orders)].filter(
    ({ rows }) => rows.length > 1,
  );
}
