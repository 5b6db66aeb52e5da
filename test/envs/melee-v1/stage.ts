import { allocateViews } from "../../../envs/batch/buffers.js";
import type { Options } from "../../../envs/core/options.js";
import type { Env } from "../../../envs/index.js";
import type { MeleeTask } from "../../../envs/melee/task.js";
import { enemyOf, type Intent, type SceneCommand, setScene, submit } from "../../../src/game/index.js";
import { openMelee } from "../melee-game.js";

export const OWN = 0;
export const FOE = 1;

/** A game of `Melee-v1` in which nobody plays, with every observation, for setting scenes. */
export class Stage {
  readonly env: Env;
  readonly task: MeleeTask;

  constructor(options: Options = {}) {
    const observation = ["vector", "entities", "spatial"];
    ({ env: this.env, task: this.task } = openMelee({ observation, actions: "raw", ...options }, "Melee-v1"));
    this.env.setOpponent({ commander: false, act() {} });
    this.env.reset({ seed: 1 });
  }

  seat(side: number): number {
    return side === OWN ? this.task.seat.player : enemyOf(this.task.seat.player);
  }

  /** So many cells from a side's main towards the middle of the map, along x. */
  near(side: number, cells = 6): { x: number; y: number } {
    const { bases, starts, width } = this.task.game.setup.map;
    const { x, y } = bases[starts[this.seat(side)]];
    return { x: x + Math.sign(width / 2 - x) * cells, y };
  }

  set(command: SceneCommand): number {
    return setScene(this.task.game, command) as number;
  }

  place(side: number, type: string, at: { x: number; y: number }): number {
    return this.set({ kind: "create", player: this.seat(side), type, ...at });
  }

  upgrade(side: number, ...types: string[]): void {
    for (const type of types) this.set({ kind: "grantUpgrade", player: this.seat(side), type });
  }

  order(side: number, intent: Intent): void {
    const refusal = submit(this.task.game, this.seat(side), intent);
    if (refusal) throw new Error(`${JSON.stringify(intent)}: ${refusal}`);
  }

  wait(steps = 1): void {
    for (let i = 0; i < steps; i++) this.env.step(new Int32Array(this.env.spaces.action.sizes.length));
  }

  /** One array as it is now, with the names of its fields. */
  array(name: string) {
    const { observations } = allocateViews(this.task.spaces, 1);
    this.task.writeObservation(observations, 0);
    const index = this.task.spaces.observation.findIndex((spec) => spec.name === name);
    return { values: observations[index], ...this.task.spaces.observation[index] };
  }

  records(name: string): Record<string, number>[] {
    const { values, fields } = this.array(name);
    return Array.from({ length: values.length / fields.length }, (_, row) =>
      Object.fromEntries(fields.map((field, i) => [field, values[row * fields.length + i]])),
    );
  }

  vector(): Record<string, number> {
    return this.records("vector")[0];
  }

  /** The filled rows of `entities`, each with its type and its buffs. */
  rows() {
    const types = this.array("entity_types");
    const buffs = this.records("entity_buffs");
    return this.records("entities")
      .map((fields, row) => ({
        ...fields,
        type: types.fields[types.values[row]],
        buffs: Object.keys(buffs[row]).filter((name) => buffs[row][name]),
      }))
      .filter(({ type }) => type !== "none");
  }

  plane(name: string): number[] {
    const { values, fields, shape } = this.array("spatial");
    const area = shape[1] * shape[2];
    return [...values.subarray(fields.indexOf(name) * area, (fields.indexOf(name) + 1) * area)];
  }

  /** The names of the types that a plane of types shows. */
  typesIn(plane: string): string[] {
    const { fields } = this.array("entity_types");
    return [...new Set(this.plane(plane))].flatMap((index) => (index ? [fields[index]] : [])).sort();
  }
}
