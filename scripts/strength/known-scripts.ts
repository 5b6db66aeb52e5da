/** Scripts of kinds that have done well against a level. A search starts from these, and from random ones. */

import type { UnitName } from "../../src/catalog/ids.js";
import { typeNamed } from "../../src/catalog/units.js";
import type { Script } from "./script-plan.js";

type Habit = "proxy" | "waves" | "withWorkers" | "upgrades";

function script(mix: UnitName[], workers: number, producers: number, attackAt: number, ...habits: Habit[]): Script {
  return {
    ...{ race: typeNamed(mix[0]).race?.name ?? "protoss", mix, workers, producers, attackAt },
    ...{ proxy: habits.includes("proxy"), waves: habits.includes("waves") },
    ...{ withWorkers: habits.includes("withWorkers"), upgrades: habits.includes("upgrades") },
  };
}

export const KNOWN_SCRIPTS: readonly Script[] = [
  script(["Stalker"], 22, 4, 5),
  script(["Marine"], 18, 5, 8),
  script(["Zergling"], 13, 1, 6, "withWorkers"),
  script(["Zealot"], 15, 3, 3, "proxy", "withWorkers"),
  script(["Zealot"], 19, 4, 7, "proxy"),
  script(["Stalker"], 23, 2, 40, "waves", "upgrades"),
  script(["Zealot"], 19, 4, 14, "proxy", "withWorkers"),
  script(["Stalker"], 22, 3, 20, "upgrades"),
  script(["VoidRay", "VoidRay", "Adept"], 23, 2, 12, "proxy", "withWorkers"),
  script(["DarkTemplar", "Adept"], 23, 6, 18, "proxy", "upgrades"),
  script(["VoidRay", "VoidRay", "VoidRay", "Zealot"], 23, 2, 14, "waves", "upgrades"),
  script(["Adept", "VoidRay", "VoidRay", "Immortal"], 23, 1, 30, "withWorkers"),
  script(["Immortal", "Immortal", "Sentry", "Zealot"], 22, 2, 24),
  script(["Marine"], 22, 2, 1, "proxy", "withWorkers"),
  script(["Marine"], 22, 5, 18, "waves", "withWorkers", "upgrades"),
  script(["SiegeTank", "Marine"], 16, 2, 12, "waves", "upgrades"),
  script(["Marine", "SiegeTank", "Marine"], 24, 5, 40, "upgrades"),
  script(["SiegeTank", "Marine"], 16, 2, 24, "waves", "upgrades"),
  script(["SiegeTank", "Marauder"], 18, 4, 24, "proxy", "upgrades"),
  script(["SiegeTank", "SiegeTank", "SiegeTank", "Marine"], 17, 2, 6),
  script(["Banshee", "Marine"], 22, 2, 6, "upgrades"),
  script(["Ravager", "Roach", "Zergling"], 20, 3, 24, "waves", "upgrades"),
  script(["Ravager", "Ravager", "Roach"], 19, 2, 8, "withWorkers"),
];
