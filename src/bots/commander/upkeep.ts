import { commandArmy } from "./army.js";
import { manageBuildings } from "./buildings.js";
import { type Commander, Note } from "./commander.js";
import { gatherIntel } from "./intel.js";
import { guideScout } from "./scouting.js";
import { defendWithWorkers } from "./worker-defence.js";
import { pullWorkers } from "./worker-pull.js";
import { keepWorkersMining } from "./workers.js";

/** An agent's commander looks after its units this often, whatever the length of a step. */
export const AGENT_UPKEEP_LOOPS = 16;

export function manageWorkers(c: Commander): void {
  keepWorkersMining(c, c.skills.pullWorkers ? pullWorkers(c) : defendWithWorkers(c));
}

/** All of a commander's automatic orders. */
export function upkeep(c: Commander): void {
  gatherIntel(c);
  guideScout(c);
  manageWorkers(c);
  manageBuildings(c);
  commandArmy(c);
  if (c.version !== "v0") c.notes[Note.LookedAt] = c.g.loop;
}
