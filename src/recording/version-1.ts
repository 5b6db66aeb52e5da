/** Reads format version 1, and converts it to the current one. */
import { z } from "zod";
import { SUPPLY_PARTS } from "./columns.js";
import { FORMAT_VERSION, type Frame, frameSchema, headerSchema, type Recording, stepSchema } from "./format.js";

const { engine } = headerSchema.shape;

export const headerSchemaV1 = headerSchema.omit({ earlierReturns: true, hasRefusals: true }).extend({
  formatVersion: z.literal(1),
  engine: engine.omit({ autoAttack: true }).extend({ engagesUnbidden: engine.shape.autoAttack }),
});

export const frameSchemaV1 = frameSchema.extend({
  steps: z.array(stepSchema.omit({ endLoop: true, refusals: true })).optional(),
});

export function fromVersion1(
  header: z.output<typeof headerSchemaV1>,
  frames: readonly z.output<typeof frameSchemaV1>[],
): Recording {
  const { engagesUnbidden: autoAttack, ...rest } = header.engine;
  const stepLoops = z.int().min(1).catch(Infinity).parse(header.options.stepLoops);
  return {
    header: {
      ...header,
      formatVersion: FORMAT_VERSION,
      earlierReturns: frames[0]?.loop === 0 ? header.agents.map(() => 0) : null,
      hasRefusals: false,
      engine: { ...rest, autoAttack },
    },
    frames: frames.map(({ steps, ...frame }): Frame => {
      // Version 1 counted whole supply. Every second number of a change is a value.
      const supplyUsed = frame.changes.supplyUsed?.map((number, i) => (i % 2 ? number * SUPPLY_PARTS : number));
      return {
        ...frame,
        ...(supplyUsed && { changes: { ...frame.changes, supplyUsed } }),
        // An episode's last step may be cut short. It ends at the frame that holds it.
        ...(steps && {
          steps: steps.map((step) => ({ ...step, endLoop: Math.min(frame.loop, step.loop + stepLoops) })),
        }),
      };
    }),
  };
}
