import type { ArraySpec, Scale } from "./spaces.js";

/** The first rule whose pattern matches a field's whole name gives its scale. */
export type ScaleRule = readonly [pattern: string, scale: Scale | ((match: RegExpExecArray) => Scale)];

export const FLAG: Scale = { kind: "flag" };
export const SHARE: Scale = { kind: "share" };
export const INDEX: Scale = { kind: "index" };

export function saturating(half: number): Scale {
  return { kind: "saturating", half };
}

export function linear(factor: number): Scale {
  return { kind: "linear", factor };
}

/** Adds `scales` to the arrays that have rules. A field without a rule is a fault, so that a new one gets its own. */
export function scaler(rulesByArray: Readonly<Record<string, readonly ScaleRule[]>>): (spec: ArraySpec) => ArraySpec {
  // Every game of a batch asks for the same.
  const known = new Map<string, readonly Scale[]>();
  const patterns = new Map(
    Object.values(rulesByArray).flatMap((rules) => rules.map(([text]) => [text, new RegExp(`^(?:${text})$`)])),
  );
  const scaleOf = (array: string, field: string): Scale => {
    for (const [pattern, scale] of rulesByArray[array]) {
      const match = patterns.get(pattern)?.exec(field);
      if (match) return typeof scale === "function" ? scale(match) : scale;
    }
    throw new Error(`The field ${field} of ${array} has no scale`);
  };
  return (spec) => {
    if (!Object.hasOwn(rulesByArray, spec.name)) return spec;
    const key = `${spec.name} ${spec.fields}`;
    const scales = known.get(key) ?? spec.fields.map((field) => scaleOf(spec.name, field));
    known.set(key, scales);
    return { ...spec, scales };
  };
}
