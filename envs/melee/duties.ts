/** The option `commander`: what an agent's commander looks after between steps. */
import { z } from "zod";
import { commandArmy } from "../../src/bots/commander/army.js";
import { manageBuildings } from "../../src/bots/commander/buildings.js";
import { type Commander, Note } from "../../src/bots/commander/commander.js";
import { gatherIntel } from "../../src/bots/commander/intel.js";
import { guideScout } from "../../src/bots/commander/scouting.js";
import { manageWorkers, upkeep } from "../../src/bots/commander/upkeep.js";

/** In the order of `upkeep`. */
const DUTIES = { scouting: guideScout, mining: manageWorkers, buildings: manageBuildings, army: commandArmy };

type Duty = keyof typeof DUTIES;
const NAMES = Object.keys(DUTIES) as Duty[];

export const dutiesSchema = z.union([z.boolean(), z.enum(NAMES), z.array(z.enum(NAMES))]);

/** With no duty it still keeps the notes that observations read. */
export function upkeepFor(option: z.output<typeof dutiesSchema>): (c: Commander) => void {
  const chosen = NAMES.filter((name) => option === true || [option].flat().includes(name));
  if (chosen.length === 0) return gatherIntel;
  if (chosen.length === NAMES.length) return upkeep;
  return (c) => {
    gatherIntel(c);
    for (const name of chosen) DUTIES[name](c);
    if (c.version !== "v0") c.notes[Note.LookedAt] = c.g.loop;
  };
}
