/** Rows that give a ladder type other figures. They have its id, and no ladder game fields them. */
// biome-ignore format: a list of names reads better with several to a line
export const SMAC_COPIES: readonly string[] = [
  "HydraliskRL", "MedivacRL", "StalkerLiberty", "ColossusLiberty", "HydraliskLiberty", "SpineCrawlerLiberty",
];

/** What `Micro-v1` can field beside the types of the `-v0` environments. This list never changes. */
export const SMAC_UNITS = ["Zergling", "Baneling", "Hydralisk", "SpineCrawler", ...SMAC_COPIES];
