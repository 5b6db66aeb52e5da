/** The part of an environment's spaces that a checkpoint or a rollout stores, and the check that two of them agree. */
import { z } from "zod";
import { InputError } from "../../src/core/errors.js";
import { type Options, show } from "../core/options.js";
import type { Spaces } from "../core/spaces.js";
import type { Shapes } from "./layout.js";

const names = z.array(z.string());
const counts = z.array(z.int().min(1));

export const signatureSchema = z.strictObject({
  observation: z.array(z.strictObject({ name: z.string(), shape: counts.min(1), fields: names })).min(1),
  action: z.strictObject({ sizes: counts.min(1), names }),
});

type Signature = z.output<typeof signatureSchema>;

/** All of the spaces that a network's weights depend on. */
export function signatureOf({ observation, action }: Shapes): Signature {
  return {
    observation: observation.map(({ name, shape, fields }) => ({ name, shape: [...shape], fields: [...fields] })),
    action: { sizes: [...action.sizes], names: [...action.names] },
  };
}

/** Throws an `InputError` that gives the reason, unless what `source` holds was made for these spaces. */
export function checkSpaces(
  saved: Shapes,
  spaces: Omit<Spaces, "info">,
  source: string,
  trained?: { readonly env: string; readonly options: Options },
): void {
  const difference = differenceOf(signatureOf(saved), signatureOf(spaces));
  if (!difference) return;
  const options = Object.entries(trained?.options ?? {}).map(([name, value]) => `${name} ${show(value)}`);
  const origin = trained ? ` It was trained in ${trained.env} with ${options.join(", ") || "the defaults"}.` : "";
  throw new InputError(`${source} is for other spaces: ${difference}.${origin}`);
}

function differenceOf(saved: Signature, given: Signature): string | undefined {
  const differ = (what: string, there: unknown, here: unknown) => {
    const [a, b] = [there, here].map((value) => JSON.stringify(value) ?? "absent");
    return a === b ? undefined : `${what} ${a} there, and ${b} here`;
  };
  const differIn = (what: (index: number) => string, there: readonly unknown[], here: readonly unknown[]) =>
    (there.length > here.length ? there : here).map((_, i) => differ(`${what(i)} is`, there[i], here[i])).find(Boolean);
  const arraysOf = ({ observation }: Signature) => observation.map(({ name }) => name);
  const differInArray = ({ name, shape, fields }: Signature["observation"][number], index: number) =>
    differ(`the shape of "${name}" is`, shape, given.observation[index].shape) ??
    differIn((i) => `field ${i} of "${name}"`, fields, given.observation[index].fields);
  return (
    differ("the observation's arrays are", arraysOf(saved), arraysOf(given)) ??
    saved.observation.map(differInArray).find(Boolean) ??
    differIn((i) => `action ${i}`, saved.action.names, given.action.names) ??
    differIn((i) => `the size of the action's component ${i}`, saved.action.sizes, given.action.sizes)
  );
}
