/** One moment of a recorded game, as the viewer draws it. */
import { LOOPS_PER_SECOND } from "../core/fixed.js";
import { type Columns, Flag, NeutralFlag } from "../recording/columns.js";
import type { Frame, Header, RecordedType } from "../recording/format.js";

/** A death is drawn for this long. */
export const DEATH_LOOPS = 14;

/** Places are in cells. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Entity extends Point {
  readonly slot: number;
  readonly seat: number;
  readonly type: RecordedType;
  readonly flags: number;
  readonly heading: number;
}

/** A rock or a tower. Its `flags` are `NeutralFlag`s, and it has no health left once it has fallen. */
export interface Neutral extends Entity {
  readonly health: number;
  readonly maxHealth: number;
}

/** The `seat` of a `Neutral`. */
export const NO_SEAT = 2;

export interface Moment {
  readonly header: Header;
  readonly loop: number;
  readonly columns: Columns;
  readonly entities: readonly Entity[];
  readonly neutrals: readonly Neutral[];
  /** `share` is how far along its way the shot is. */
  readonly shots: readonly { from: Entity; to: Entity; share: number }[];
  readonly deaths: readonly (Entity & { loop: number })[];
  readonly effects: NonNullable<Frame["effects"]>;
  /** By seat: what each resource held when that seat last saw it. */
  readonly resourcesSeen: readonly Int32Array[];
}

/** The seat whose fog is shown. With none, nothing is hidden. */
export type Viewer = number | undefined;

export function clockOf(loop: number): string {
  const seconds = Math.floor(loop / LOOPS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The first agent's seat. It is drawn in blue, and a rendered picture has its fog. */
export const agentSeat = (header: Header) => header.agents[0] ?? 0;

/** The seats that have a player, with the agent's first. */
export const seatsOf = (header: Header) =>
  [agentSeat(header), 1 - agentSeat(header)].filter((seat) => header.players[seat].name);

/** Whether the viewer may know a seat's bank, orders, production and plans. */
export const knowsSeat = (viewer: Viewer, seat: number) => viewer === undefined || viewer === seat;

export const isShown = ({ seat, flags }: Entity, viewer: Viewer) =>
  seat !== NO_SEAT && !(flags & Flag.Inside) && (knowsSeat(viewer, seat) || (flags & Flag.SeenByEnemy) !== 0);

/** The rocks and towers that stand, as far as the viewer knows. */
export const standing = (neutrals: readonly Neutral[], viewer: Viewer) =>
  neutrals.filter(({ flags, health }) =>
    viewer === undefined ? health > 0 : flags & (NeutralFlag.Believed << viewer),
  );

/** A game with no resources is a fight between two armies, as in Micro. */
export const isFight = (header: Header) => header.map.resources.length === 0;

/** In a fight, the `5` of `ally5` and `target5`. Each side's units take that side's slots in order. */
export const fightNumber = ({ slot }: Entity) => slot >> 1;

/** Such as `12 Probe, 1 Nexus`. */
export function countsByType(entities: Entity[]): string {
  const counts = new Map<string, number>();
  for (const { type } of entities) counts.set(type.name, (counts.get(type.name) ?? 0) + 1);
  return [...counts].map(([name, count]) => `${count} ${name}`).join(", ") || "nothing";
}
