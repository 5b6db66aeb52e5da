/** The types that a goal of `Economy-v0` can ask for. This list never changes. Its layouts are `Melee-v0`'s. */

// biome-ignore format: a list of names reads better with several to a line
export const V0_GOAL_UNITS = [
  "Zealot", "Stalker", "Sentry", "Adept", "HighTemplar", "Observer", "Immortal", "Colossus", "Marine", "Marauder",
  "Hellion", "WidowMine", "SiegeTank", "VikingFighter", "Medivac", "Liberator",
] as const;
