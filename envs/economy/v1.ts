/** The types that a goal of `Economy-v1` can ask for. This list never changes. Its layouts are `Melee-v1`'s. */

// biome-ignore format: a list of names reads better with several to a line
export const V1_GOAL_UNITS = [
  "Zealot", "Stalker", "Sentry", "Adept", "HighTemplar", "DarkTemplar", "Observer", "WarpPrism", "Immortal", "Colossus",
  "Disruptor", "Phoenix", "VoidRay", "Oracle", "Tempest", "Carrier", "Mothership", "Marine", "Marauder", "Reaper",
  "Ghost", "Hellion", "HellionTank", "WidowMine", "Cyclone", "SiegeTank", "Thor", "VikingFighter", "Medivac",
  "Liberator", "Raven", "Banshee", "Battlecruiser", "Overseer", "Queen", "Zergling", "Baneling", "Roach", "Ravager",
  "Hydralisk", "LurkerMP", "Infestor", "SwarmHostMP", "Ultralisk", "Mutalisk", "Corruptor", "BroodLord", "Viper",
] as const;
