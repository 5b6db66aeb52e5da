import { type Env, make } from "../../../envs/index.js";

export const STOP = 1;
export const TARGET = 6;

export const at = (type: string, x: number, y = 16, count = 1) => ({ type, count, at: [x, y] });

/** A scenario on open ground, whose enemies get no order. */
export const standoff = (allies: object[], enemies: object[], more = {}) => ({
  ...{ allies: { groups: allies }, enemies: { groups: enemies }, terrain: "open", enemyOrder: "none" },
  ...more,
});

/** An episode whose arrays are read by name. */
export class Fight {
  readonly env: Env;
  last;

  constructor(scenario: unknown, options = {}, seed = 1) {
    this.env = make("Micro-v1", { scenario, state: true, unitTable: true, ...options });
    this.reset(seed);
  }

  reset(seed: number): this {
    this.last = this.env.reset({ seed });
    return this;
  }

  step(...actions: number[]) {
    this.last = this.env.step(actions);
    return this.last;
  }

  get hasEnded(): boolean {
    return this.last.terminated || this.last.truncated;
  }

  /** Returns the rewards. */
  playOut(choose = () => this.env.expertAction() as ArrayLike<number>): number[] {
    const rewards = [];
    while (!this.hasEnded) rewards.push(this.step(...Array.from(choose())).reward);
    return rewards;
  }

  rows(array: string): Record<string, number>[] {
    const { fields } = this.env.spaces.observation.find(({ name }) => name === array);
    const values = this.last.observation[array];
    return Array.from({ length: values.length / fields.length }, (_, row) =>
      Object.fromEntries(fields.map((field, i) => [field, values[row * fields.length + i]])),
    );
  }

  get allies() {
    return this.rows("unitTable").slice(0, this.env.spaces.action.sizes.length);
  }

  get enemies() {
    return this.rows("unitTable").slice(this.env.spaces.action.sizes.length);
  }

  seenBy(agent: number) {
    return this.rows("agents")[agent];
  }

  allowed(ally: number): string[] {
    const mask = this.env.actionMask();
    const names = this.env.spaces.action.names.filter((name, i) => mask[i] && name.startsWith(`ally${ally}.`));
    return names.map((name) => name.split(".")[1]);
  }
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
export const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);
