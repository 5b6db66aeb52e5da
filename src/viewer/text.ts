/** The `ansi` render mode: the agent's view as characters. It has no colour codes, so it also reads well in a log. */
import { outlineCells } from "../maps/grid.js";
import { hasCreep, supplyText } from "../recording/columns.js";
import type { Recording } from "../recording/format.js";
import { rememberedBy, sightOf } from "./fog.js";
import { agentSeat, clockOf, countsByType, isFight, isShown, type Moment, type Point, standing } from "./moment.js";
import { Playback } from "./playback.js";
import { scenarioOf } from "./summary.js";
import { levelsOf, slopeOf } from "./terrain.js";

const MOST_COLUMNS = 100;
const LETTERS = { worker: "w", fighter: "f", building: "b", other: "o" };
const FIGHT_LEGEND = ["F ally, f enemy, # blocked, . in sight, blank out of sight."];
const LEGEND = [
  "Yours: W worker, F fighter, B building. The enemy's: w, f, b, and ? for a remembered building.",
  "* minerals, $ gas, # blocked, / ramp, . in sight, blank in fog.",
];
const WHOLE_GAME_LEGEND = "O and o: larvae, eggs, Overlords and the like. % rock, T tower, ~ creep.";

export function textOf(recording: Recording): string {
  const { header, frames } = recording;
  const { width, height, ground, resources } = header.map;
  const [moment, viewer] = [Playback.of(recording).momentAt(frames[0].loop), agentSeat(header)];
  const sight = sightOf(moment, levelsOf(header.map), viewer);
  // A character is about twice as high as it is wide.
  const across = width <= MOST_COLUMNS / 2 ? 0.5 : Math.ceil(width / MOST_COLUMNS);
  const down = 2 * across;
  const openGround = (cell: number) => (hasCreep(moment.columns, cell) ? "~" : ".");
  const rows = Array.from({ length: Math.ceil(height / down) }, (_, row) =>
    Array.from({ length: Math.ceil(width / across) }, (_, column): string => {
      const cell = row * down * width + Math.floor(column * across);
      return ground[cell] === "0" ? "#" : slopeOf(header.map, cell) ? "/" : sight[cell] > 0 ? openGround(cell) : " ";
    }),
  );
  const put = ({ x, y }: Point, character: string) => {
    rows[Math.floor(y / down)]?.splice(Math.floor(x / across), 1, character);
  };
  resources.forEach((resource, i) => {
    if (moment.resourcesSeen[viewer][i] > 0) put(resource, resource.kind === "gas" ? "$" : "*");
  });
  for (const { type, x, y } of standing(moment.neutrals, viewer)) {
    const [columns, lines] = type.outline ?? [0, 0];
    for (const [column, line] of outlineCells(type.outline ?? [0, 0, 0, 0])) {
      put({ x: x - columns / 2 + column, y: y - lines / 2 + line }, type.sight > 0 ? "T" : "%");
    }
  }
  for (const building of rememberedBy(moment, viewer)) put(building, "?");
  const shown = moment.entities.filter((entity) => isShown(entity, viewer));
  for (const role of ["other", "worker", "building", "fighter"] as const) {
    for (const entity of shown.filter(({ type }) => type.role === role)) {
      const letter = LETTERS[isFight(header) ? "fighter" : role];
      put(entity, entity.seat === viewer ? letter.toUpperCase() : letter);
    }
  }
  return [
    statusLine(moment, viewer),
    ...rows.reverse().map((row) => row.join("")),
    ...(isFight(header) ? FIGHT_LEGEND : LEGEND),
    ...(header.engine.roster && !isFight(header) ? [WHOLE_GAME_LEGEND] : []),
    `You have: ${countsByType(shown.filter(({ seat }) => seat === viewer))}`,
    `You see: ${countsByType(shown.filter(({ seat }) => seat !== viewer))}\n`,
  ].join("\n");
}

function statusLine({ header, columns, entities, loop }: Moment, viewer: number): string {
  if (!isFight(header)) {
    const bank = `minerals ${columns.minerals[viewer]}  gas ${columns.gas[viewer]}`;
    return `${clockOf(loop)}  ${bank}  supply ${supplyText(columns, viewer)}  army value ${columns.armyValue[viewer]}`;
  }
  const [allies, enemies] = [viewer, 1 - viewer].map((seat) => {
    const shown = entities.filter((entity) => entity.seat === seat && isShown(entity, viewer));
    const life = shown.reduce((sum, { slot }) => sum + columns.health[slot] + columns.shields[slot], 0);
    return `${shown.length} (life ${life})`;
  });
  return `${clockOf(loop)}  scenario ${scenarioOf(header)}  allies ${allies}  enemies in sight ${enemies}`;
}
