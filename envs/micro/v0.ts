/**
 * The types that a scenario of `Micro-v0` can field. This list never changes. Left out: buildings, what expires by
 * itself, and what needs a zone to fire at.
 */

// biome-ignore format: a list of names reads better with several to a line
export const FIELD_UNITS = [
  "Probe", "Zealot", "Stalker", "Sentry", "Adept", "HighTemplar", "Archon", "Observer", "Immortal", "Colossus", "SCV",
  "Marine", "Marauder", "Hellion", "WidowMine", "WidowMineBurrowed", "SiegeTank", "SiegeTankSieged", "VikingFighter",
  "VikingAssault", "Medivac", "Liberator",
] as const;
