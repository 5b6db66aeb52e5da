export const RULE_SET_NAMES = ["classic", "ladder"] as const;
export type RuleSetName = (typeof RULE_SET_NAMES)[number];

export interface RuleSet {
  readonly name: RuleSetName;
  /** Otherwise supply is reserved when a unit's production starts. */
  readonly reservesSupplyWhenQueued: boolean;
  /** Otherwise shields have their own armour, and a hit does at least half a point. */
  readonly armorCoversShields: boolean;
  /** Otherwise a unit stops to fire, and holds its fire under a move order or while it works. */
  readonly firesOnTheMove: boolean;
}

export const RULE_SETS: Readonly<Record<RuleSetName, RuleSet>> = {
  classic: { name: "classic", reservesSupplyWhenQueued: true, armorCoversShields: true, firesOnTheMove: true },
  ladder: { name: "ladder", reservesSupplyWhenQueued: false, armorCoversShields: false, firesOnTheMove: false },
};
