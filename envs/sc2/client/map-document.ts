/** The map that a game of the API is played on, as a map file in the API's own coordinates. */
import { InputError } from "../../../src/core/errors.js";
import type { MapDocument } from "../../../src/maps/map-file.js";
import { neutralType } from "../../../src/maps/neutral-types.js";
import { Api } from "../protocol/messages.js";
import { cellReader } from "./grids.js";

/** All that the game tells a player before its first step. */
export interface Opening {
  readonly info: Api.ResponseGameInfo;
  readonly data: Api.ResponseData;
  readonly observation: Api.Observation;
}

export interface Place {
  readonly x: number;
  readonly y: number;
}

export function placeOf({ pos }: Api.Unit): Place {
  return { x: pos?.x ?? 0, y: pos?.y ?? 0 };
}

/** The game leaves the player's own start out of `start_locations`. It is where its only building stands. */
function ownStart(units: readonly Api.Unit[], types: ReadonlyMap<number, Api.UnitTypeData>): Place {
  const isBuilding = (unit: Api.Unit) => types.get(unit.unit_type)?.attributes.includes(Api.Attribute.Structure);
  const buildings = units.filter((unit) => unit.alliance === Api.Alliance.Self && isBuilding(unit));
  if (buildings.length === 1) return placeOf(buildings[0]);
  throw new InputError(`Only a melee game can be played, from its start. This one has ${buildings.length} buildings.`);
}

/** The player's own start comes first. A neutral thing of an unknown type is only what `pathing` shows of it. */
export function mapDocumentOf({ info, data, observation }: Opening): MapDocument {
  const { start_raw: start } = info;
  const { p0, p1 } = start?.playable_area ?? {};
  if (!start?.map_size || !p0 || !p1) throw new InputError("The game sent no map for the raw interface.");
  const { x: width, y: height } = start.map_size;
  const rowsOf = (name: "pathing_grid" | "placement_grid" | "terrain_height", digits: number) => {
    const read = cellReader(start[name], name);
    const cell = (x: number, y: number) => read(x, y).toString(16).padStart(digits, "0");
    return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => cell(x, y)).join(""));
  };
  const types = new Map(data.units.map((type) => [type.unit_id, type]));
  const units = observation.raw_data?.units ?? [];
  const neutrals = units
    .filter(({ alliance }) => alliance === Api.Alliance.Neutral)
    .map((unit) => ({ unit, type: types.get(unit.unit_type), ...placeOf(unit) }))
    // The game lists them in another order each time.
    .sort((a, b) => a.y - b.y || a.x - b.x);
  const resources = (holds: "has_minerals" | "has_vespene", contents: "mineral_contents" | "vespene_contents") =>
    neutrals.flatMap(({ unit, type, x, y }) =>
      type?.[holds] ? [{ type: type.name, x, y, ...(unit[contents] > 0 && { amount: unit[contents] }) }] : [],
    );
  return {
    version: 1,
    name: info.map_name,
    width,
    height,
    playable: [p0.x, p0.y, p1.x, p1.y],
    startLocations: [ownStart(units, types), ...start.start_locations].map(({ x, y }) => [x, y]),
    minerals: resources("has_minerals", "mineral_contents"),
    geysers: resources("has_vespene", "vespene_contents"),
    otherNeutral: neutrals.flatMap(({ type, x, y }) =>
      type && !type.has_minerals && !type.has_vespene && neutralType(type.name) ? [{ type: type.name, x, y }] : [],
    ),
    pathing: rowsOf("pathing_grid", 1),
    placement: rowsOf("placement_grid", 1),
    terrainHeight: rowsOf("terrain_height", 2),
  };
}
