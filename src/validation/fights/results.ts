/** What the checks of fights against the real game give. Times are in loops from an episode's first observation. */

export interface Pair<Real = number> {
  readonly real: Real;
  readonly emulated: number;
}

export interface BySide<Value> {
  readonly ally: Value;
  readonly enemy: Value;
}

export const SIDES = ["ally", "enemy"] as const;

export interface PolicyResult {
  readonly file: string;
  readonly map: string;
  /** Whether the real figures were logged beside this very checkpoint. */
  readonly firm: boolean;
  /** From 0 to 1. The interval is the emulated rate's, at 95%. */
  readonly winRate: Pair & { readonly interval: readonly [number, number] };
  /** Means over the episodes. The length is in steps. */
  readonly length: Pair<number | null>;
  readonly return: Pair<number | null>;
}

/** Each is null if no policy has the real figure that it needs. */
export interface PolicySummary {
  /** Absolute, in percentage points of win rate. */
  readonly meanGap: number | null;
  readonly worstFirmGap: number | null;
  /** Absolute, in percent of the real length. */
  readonly worstLengthError: number | null;
}

/** In cells. */
export interface PositionErrors {
  readonly count: number;
  readonly p90: number | null;
}

export interface StepsResult {
  readonly file: string;
  readonly map: string;
  readonly episodes: number;
  readonly steps: number;
  /** `moving` is of the units that moved, in the real game or here. */
  readonly position: { readonly all: PositionErrors; readonly moving: BySide<PositionErrors> };
  /** The life that each side lost. */
  readonly damage: BySide<Pair>;
}

/** Medians. One is null if there is no such death in most episodes, or nothing to measure it with. */
export interface FirstDeaths {
  /** How many real episodes have a death on this side. */
  readonly count: number;
  readonly real: number | null;
  /** For each recording that the episodes come from. */
  readonly realBySource: readonly { readonly source: string; readonly median: number | null }[];
  /** With the recorded orders replayed. */
  readonly replayed: number | null;
  /** With the map's policy playing. */
  readonly policy: number | null;
  /** With that policy's own orders replayed on other random draws. */
  readonly control: number | null;
}

export interface OrdersResult {
  readonly file: string;
  readonly map: string;
  readonly episodes: number;
  readonly policy: string | null;
  readonly firstDeath: BySide<FirstDeaths>;
}

export interface FightValidation {
  readonly env: string;
  /** For each policy. */
  readonly episodes: number;
  readonly seed: string;
  readonly summary: PolicySummary;
  readonly policies: readonly PolicyResult[];
  readonly steps: readonly StepsResult[];
  readonly orders: readonly OrdersResult[];
}

/** Emulated less real, in percentage points. */
export function winRateGap({ winRate }: PolicyResult): number {
  return 100 * (winRate.emulated - winRate.real);
}

export function percentError(real: number | null, emulated: number | null): number | null {
  return real && emulated !== null ? (100 * (emulated - real)) / real : null;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function summarizePolicies(policies: readonly PolicyResult[]): PolicySummary {
  const worst = (errors: number[]) => (errors.length > 0 ? Math.max(...errors.map(Math.abs)) : null);
  return {
    meanGap: policies.length > 0 ? mean(policies.map(winRateGap).map(Math.abs)) : null,
    worstFirmGap: worst(policies.filter(({ firm }) => firm).map(winRateGap)),
    worstLengthError: worst(policies.flatMap(({ length }) => percentError(length.real, length.emulated) ?? [])),
  };
}
