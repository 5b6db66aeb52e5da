/** Why an intent or a macro action was refused. No reason tells a player anything that it cannot see. */
export const REFUSALS = [
  "GameOver",
  /** The intent has an unknown kind, or names a type, upgrade or ability that does not exist. */
  "UnknownName",
  /** The tag is not of a living entity of this player. */
  "NoSuchUnit",
  "Unfinished",
  /** This type cannot do that. */
  "NotCapable",
  "Busy",
  "OffMap",
  "TargetNotVisible",
  "InvalidTarget",
  "NotEnoughMinerals",
  "NotEnoughGas",
  "NotEnoughSupply",
  "NotEnoughEnergy",
  "MissingRequirement",
  "AlreadyResearched",
  "QueueFull",
  "Unpowered",
  "OnCooldown",
  "SiteBlocked",
  "TooCloseToResources",
  "NothingToCancel",
  "TooManyEntities",
  // Macro and raw actions give these, and intents do not.
  "NoProducer",
  "NoSite",
  "NoUnits",
  "AlreadyDoing",
] as const;

export type Refusal = (typeof REFUSALS)[number];

/** What a check answers: null accepts. */
export type CheckResult = Refusal | null;

const RESULTS: readonly CheckResult[] = [null, ...REFUSALS];

/** From the engine's number for a refusal. */
export function resultOf(code: number): CheckResult {
  return RESULTS[code];
}
