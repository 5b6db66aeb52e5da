/** The `ansi` render mode: the agent's view as characters. It has no colour codes, so it also reads well in a log. */
import { supplyText } from "../recording/columns.js";
import type { Recording } from "../recording/format.js";
import { rememberedBy, sightOf } from "./fog.js";
import { clockOf, type Entity, homeSeat, isShown, Playback, type Point } from "./playback.js";
import { levelsOf, slopeOf } from "./terrain.js";

const MOST_COLUMNS = 100;
const LETTERS = { worker: "w", fighter: "f", building: "b" };
const LEGEND = [
  "Yours: W worker, F fighter, B building. The enemy's: w, f, b, and ? for a remembered building.",
  "* minerals, $ gas, # blocked, / ramp, . in sight, blank in fog.",
];

export function textOf(still: Recording): string {
  const { header, frames } = still;
  const { width, height, ground, resources } = header.map;
  const [moment, viewer] = [Playback.of(still).momentAt(frames[0].loop), homeSeat(header)];
  const { columns } = moment;
  const sight = sightOf(moment, levelsOf(header.map), viewer);
  // A character is about twice as high as it is wide.
  const across = width <= MOST_COLUMNS / 2 ? 0.5 : Math.ceil(width / MOST_COLUMNS);
  const down = 2 * across;
  const rows = Array.from({ length: Math.ceil(height / down) }, (_, row) =>
    Array.from({ length: Math.ceil(width / across) }, (_, column): string => {
      const cell = row * down * width + Math.floor(column * across);
      return ground[cell] === "0" ? "#" : slopeOf(header.map, cell) ? "/" : sight[cell] > 0 ? "." : " ";
    }),
  );
  const put = ({ x, y }: Point, character: string) => {
    rows[Math.floor(y / down)]?.splice(Math.floor(x / across), 1, character);
  };
  resources.forEach((resource, i) => {
    if (columns.resourceLeft[i] > 0) put(resource, resource.kind === "gas" ? "$" : "*");
  });
  for (const building of rememberedBy(moment, viewer)) put(building, "?");
  const shown = moment.entities.filter((entity) => isShown(entity, viewer));
  for (const role of ["worker", "building", "fighter"] as const) {
    for (const entity of shown.filter(({ type }) => type.role === role)) {
      put(entity, entity.seat === viewer ? LETTERS[role].toUpperCase() : LETTERS[role]);
    }
  }
  const status =
    `${clockOf(moment.loop)}  minerals ${columns.minerals[viewer]}  gas ${columns.gas[viewer]}  ` +
    `supply ${supplyText(columns, viewer)}  army value ${columns.armyValue[viewer]}`;
  return [
    status,
    ...rows.reverse().map((row) => row.join("")),
    ...LEGEND,
    `You have: ${census(shown.filter(({ seat }) => seat === viewer))}`,
    `You see: ${census(shown.filter(({ seat }) => seat !== viewer))}\n`,
  ].join("\n");
}

function census(entities: Entity[]): string {
  const counts = new Map<string, number>();
  for (const { type } of entities) counts.set(type.name, (counts.get(type.name) ?? 0) + 1);
  return [...counts].map(([name, count]) => `${count} ${name}`).join(", ") || "nothing";
}
