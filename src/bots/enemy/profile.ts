/** What a level of the built-in opponent sets. docs/opponents.md explains each field. */
import { z } from "zod";
import { byVersion } from "../version.js";
import { attackRuleSchema } from "./attack-strategy.js";

// biome-ignore format: a list of names reads better with several to a line
const V0_SKILLS = [
  "defend", "workerDefence", "boosts", "abilities", "regroup", "scout", "retreat", "focusFire", "kiteAtHome", "kite",
] as const;
// biome-ignore format: a list of names reads better with several to a line
export const SKILL_NAMES = [
  ...V0_SKILLS, "reinforce", "wall", "guard", "pullWorkers", "read", "judge", "counter", "dodge", "harass",
] as const;
export type SkillName = (typeof SKILL_NAMES)[number];

const MAX_TECH = 4;

export const PROFILE_SCHEMAS = byVersion((version) =>
  z.strictObject({
    /** Loops between two of its turns. */
    reactionLoops: z.int().min(1).max(2240),
    /** Orders that it may place in each turn. */
    ordersPerLook: z.int().min(1).max(16),
    maxWorkers: z.int().min(0).max(200),
    maxBases: z.int().min(1).max(32),
    /** Buildings that train fighters. */
    maxProducers: z.int().min(0).max(100),
    maxArmySupply: z.int().min(0).max(200),
    /** 1: the first unit. 2: gas and the first add-ons. 3: the next buildings and unit research. 4: everything. */
    tech: z.int().min(1).max(MAX_TECH),
    attack: attackRuleSchema,
    skills: z.array(z.enum(version === "v0" ? V0_SKILLS : SKILL_NAMES)),
  }),
);

export type Profile = z.output<typeof PROFILE_SCHEMAS.v1>;

/** Levels gain the skills in the order of `SKILL_NAMES`. */
export function skillsUpTo(last: SkillName): SkillName[] {
  return SKILL_NAMES.slice(0, SKILL_NAMES.indexOf(last) + 1);
}
