/** Describes a task's steps for its recording, from the task's spaces, masks and info. */
import type { Step } from "../../src/recording/format.js";
import { maskSize } from "../core/spaces.js";
import { supported, type Task } from "../core/task.js";

type Refusal = NonNullable<Step["refusals"]>[number];

export class StepDescriber {
  private loop = 0;
  /** As it was before the step. Only a task whose info has no `refusal` needs it. */
  private readonly mask: Uint8Array | undefined;
  private readonly info: Float64Array;

  constructor(private readonly task: Task) {
    const { action, info, players = [task.spaces] } = task.spaces;
    const givesReasons = players[0].info.some(({ name }) => name === "refusal");
    this.mask = givesReasons ? undefined : new Uint8Array(maskSize(action));
    this.info = new Float64Array(info.length);
    this.prepareNextStep();
  }

  /** Call it after every step. */
  describe(actions: Int32Array, offset: number): Step {
    const { task, loop, mask } = this;
    const refusals = this.refusalsInInfo();
    let [at, maskAt] = [offset, 0];
    const labels = (task.spaces.players ?? [task.spaces]).map(({ action: { sizes, names } }, agent) => {
      const choices = actions.subarray(at, at + sizes.length);
      let first = 0;
      const chosen = sizes.map((size, component) => {
        const index = first + choices[component];
        if (mask?.[maskAt + index] === 0) refusals.push({ agent, component, reason: "Masked" });
        first += size;
        return names[index];
      });
      [at, maskAt] = [at + sizes.length, maskAt + first];
      return choices.some(Boolean) || refusals.some((refusal) => refusal.agent === agent) ? chosen.join(" ") : "";
    });
    this.prepareNextStep();
    const rewards = [...(task.rewards ?? [task.reward])];
    return { loop, endLoop: this.loop, actions: labels, rewards, ...(refusals.length > 0 && { refusals }) };
  }

  private prepareNextStep(): void {
    this.loop = supported(this.task, "game").loop;
    if (this.mask) this.task.writeMask(this.mask, 0);
  }

  private refusalsInInfo(): Refusal[] {
    const { task, info } = this;
    task.writeInfo(info, 0, []);
    return (task.spaces.players ?? [task.spaces])
      .flatMap((player, agent) => player.info.map((field) => ({ agent, field })))
      .flatMap(({ agent, field }, at) =>
        field.name === "refusal" && field.kind === "label" && info[at]
          ? [{ agent, reason: field.labels[info[at]] }]
          : [],
      );
  }
}
