/** What one side keeps beside the game's state. Snapshots hold it. */
export interface Episode {
  /** All that a win earns, before scaling, if no enemy regains anything. */
  readonly maxReward: number;
  /** By slot: health and shields at the end of the last step. */
  readonly life: number[];
  /** By agent. An action is `NONE` before the first step, and a facing is one of the cone's directions. */
  readonly lastActions: number[];
  readonly facings: number[];
  /** By agent, or empty without that capability: the chance that an attack is ordered, and the health that kills. */
  readonly attackChances: number[];
  readonly healthLevels: number[];
  /** By agent and then enemy, or empty: 1 if that enemy's health and type are hidden. */
  readonly hiddenDetails: number[];
  readonly sightings: Sightings | undefined;
  /** By slot: the targets that a script remembers. */
  readonly targets: number[];
  maskedActions: number;
}

/** Which agents may see each enemy, under SMACv2's partial observability. */
export interface Sightings {
  /** By enemy: the agent that saw it first, or `NONE`, and where it was last alive. */
  readonly spotters: number[];
  readonly x: number[];
  readonly y: number[];
  /** By enemy and then agent: 1 if the agent may see it. */
  readonly shared: number[];
  /** By agent: the enemies before this one are left out of its observation. */
  readonly firstShown: number[];
}
