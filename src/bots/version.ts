/** The generations of the bots. `v0` plays the `-v0` environments, and never changes; `v1` plays the whole game. */

import { z } from "zod";
import { V0_RACES } from "../catalog/roster-v0.js";
import { V0_ROSTER, WHOLE_ROSTER } from "../catalog/rosters.js";
import type { Game } from "../game/index.js";

export const VERSIONS = {
  v0: { roster: V0_ROSTER, races: V0_RACES },
  v1: { roster: WHOLE_ROSTER, races: ["protoss", "terran", "zerg"] },
} as const;

export type Version = keyof typeof VERSIONS;

export function versionOf(g: Game): Version {
  return g.setup.roster === V0_ROSTER ? "v0" : "v1";
}

export function byVersion<Value>(make: (version: Version) => Value): Readonly<Record<Version, Value>> {
  return { v0: make("v0"), v1: make("v1") };
}

export function raceSchema(version: Version) {
  const error = ({ input }: { input?: unknown }) =>
    input === "zerg" ? 'unknown value "zerg"; Zerg is in Melee-v1 and Economy-v1, and not in v0' : undefined;
  return z.enum(VERSIONS[version].races, { error });
}
