/**
 * What players do with their workers that a replay does not record. The values are the same for every game, and were
 * chosen on the tuning games that docs/validation.md describes. Times are in loops and distances in cells.
 */
export const ASSUMPTIONS = {
  /** A builder allows for a path this much longer than the straight line, and for a wait at its site. */
  detour: 1.1,
  builderWait: 16,
  /** A worker farther than this from all its side's halls counts as absent. */
  homeRadius: 16,
  /** It stays away between two sightings that are less than this far apart in time. */
  sightingGap: 750,
  /** When a second worker is killed within `harassGap`, the miners within `fleeRadius` stop for `fleeLoops`. */
  harassGap: 400,
  fleeRadius: 7,
  fleeLoops: 100,
  /** Workers set out for a new hall this long before it is finished. */
  transferLead: 200,
  /** All but one worker leave each geyser while the gas mined covers the orders this far ahead, and `gasReserve`. */
  gasLookahead: 1400,
  gasReserve: 100,
} as const;
