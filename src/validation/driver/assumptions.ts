/**
 * Every constant with which the driver guesses what a replay does not record. They are the same for every game, and
 * calibrated on the tuning games that docs/validation.md describes. Times are in loops and distances in cells.
 */
export const ASSUMPTIONS = {
  /** A builder allows for a path this much longer than the straight line, and for a wait at its site. */
  detour: 1.1,
  builderWait: 16,
  /** None sets out earlier than this before its building starts. */
  longestWalk: 1500,
  /** A worker on gas, or in the middle of a trip, is taken only if it is this much nearer. */
  gasPenalty: 15,
  tripPenalty: 8,
  /** A worker with less than this share of the way left, as at a proxy, is the one that was seen there. */
  proxyShare: 0.5,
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
  /** Each worker too many at a base counts as this much distance to it. */
  excessPenalty: 8,
  /** A hall this near a base's place mines there. */
  hallReach: 6,
  /** A geyser keeps `spareGasWorkers` while the gas mined covers the orders this far ahead, and `gasReserve`. */
  gasLookahead: 1400,
  gasReserve: 100,
  spareGasWorkers: 2,
  /** A player with no more workers than this mines no gas. */
  mineralsOnlyWorkers: 6,
  /** A player looks after its workers this often. */
  reviewLoops: 16,
  /** A hall that lands this near a base's place is on it. */
  landingReach: 7,
  /** An add-on appears or joins this soon after its building lands. */
  landingLoops: 40,
  /** How far from an add-on a building is taken to have landed, when nothing shows where. */
  unknownLandingDistance: 5,
  /** A Terran order that has waited this long for supply shows a Supply Drop. */
  supplyBlockLoops: 16,
  /** An order that is no later than this needs no Chrono Boost. */
  chronoSlack: 3,
} as const;
