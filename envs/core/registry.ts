import { unknownName } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { economy, economyV1 } from "../economy/task.js";
import { melee, meleeV1 } from "../melee/task.js";
import { micro } from "../micro/task.js";
import { microV1 } from "../micro/v1/task.js";
import type { EnvDefinition } from "./task.js";

export const ENVIRONMENTS: readonly EnvDefinition[] = [melee, economy, micro, meleeV1, economyV1, microV1];

export function findEnvironment(id: string): EnvDefinition {
  const definition = ENVIRONMENTS.find((candidate) => candidate.id === id);
  if (definition) return definition;
  const ids = ENVIRONMENTS.map((candidate) => candidate.id);
  throw new InputError(unknownName("environment", id, ids));
}
