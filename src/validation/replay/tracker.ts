/** Sorts tracker events into what happened and the players' statistics, which the driver may not read. */
import type { Research, TrackedUnit } from "./history.js";
import { asList, asNumber, asStruct, asText, damaged, type Struct, VersionedReader } from "./versioned.js";

const MAX_EVENTS = 500_000;

export enum TrackerEvent {
  PlayerStats,
  UnitBorn,
  UnitDied,
  UnitOwnerChange,
  UnitTypeChange,
  Upgrade,
  UnitInit,
  UnitDone,
  UnitPositions,
}

type Amounts = Readonly<Record<"minerals" | "gas", number>>;

export interface PlayerStats {
  readonly owner: number;
  readonly loop: number;
  /** The bank, plus the price of all that the player has, is making and has lost. A refund is taken off the losses. */
  readonly accounts: Amounts;
  /** The price of what the player has itself cancelled, salvaged or killed. It is not among the losses. */
  readonly friendlyFire: Amounts;
  /** The collection rate, for a minute. */
  readonly rate: Amounts;
}

/** The bank, then in progress, current and lost, each for army, economy and technology. */
const ACCOUNT_FIELDS = { minerals: [0, 5, 6, 7, 11, 12, 13, 17, 18, 19], gas: [1, 8, 9, 10, 14, 15, 16, 20, 21, 22] };
const FRIENDLY_FIRE_FIELDS = { minerals: [33, 34, 35], gas: [36, 37, 38] };
const RATE_FIELDS = { minerals: [2], gas: [3] };

export class Tracker {
  readonly units: TrackedUnit[] = [];
  readonly research: Research[] = [];
  readonly stats: PlayerStats[] = [];
  eventCount = 0;
  /** The latest unit of each index. Its recycle count tells it from earlier ones. */
  private readonly latest = new Map<number, { recycle: number; tracked: TrackedUnit }>();

  constructor(bytes: Uint8Array) {
    const reader = new VersionedReader(bytes);
    for (let loop = 0; !reader.done; ) {
      if (++this.eventCount > MAX_EVENTS) throw damaged(`more than the limit of ${MAX_EVENTS} tracker events`);
      const delay = asNumber(reader.read());
      if (delay < 0) throw damaged("its events are out of order");
      loop += delay;
      this.record(loop, asNumber(reader.read()), asStruct(reader.read()));
    }
  }

  private find(event: Struct, field: number): TrackedUnit | undefined {
    const index = event.get(field);
    const found = typeof index === "number" ? this.latest.get(index) : undefined;
    return found?.recycle === event.get(field + 1) ? found?.tracked : undefined;
  }

  private record(loop: number, kind: TrackerEvent, event: Struct): void {
    const number = (field: number) => asNumber(event.get(field));
    if (kind === TrackerEvent.PlayerStats) {
      const scores = asStruct(event.get(1));
      const sum = (fields: number[]) => fields.reduce((total, field) => total + asNumber(scores.get(field)), 0);
      const amounts = ({ minerals, gas }: typeof RATE_FIELDS) => ({ minerals: sum(minerals), gas: sum(gas) });
      this.stats.push({
        owner: number(0),
        loop,
        accounts: amounts(ACCOUNT_FIELDS),
        friendlyFire: amounts(FRIENDLY_FIRE_FIELDS),
        rate: amounts(RATE_FIELDS),
      });
    } else if (kind === TrackerEvent.UnitBorn || kind === TrackerEvent.UnitInit) {
      const tracked: TrackedUnit = {
        name: asText(event.get(2)),
        owner: number(4),
        loop,
        x: number(5),
        y: number(6),
        startsUnfinished: kind === TrackerEvent.UnitInit,
        creator: this.find(event, 7),
        ability: event.get(9) ? asText(event.get(9)) : undefined,
        changes: [],
        sightings: [],
      };
      this.units.push(tracked);
      this.latest.set(number(0), { recycle: number(1), tracked });
    } else if (kind === TrackerEvent.Upgrade) {
      this.research.push({ owner: number(0), name: asText(event.get(1)), loop });
    } else if (kind === TrackerEvent.UnitPositions) {
      const items = asList(event.get(1));
      for (let i = 0, index = number(0); i < items.length; i += 3) {
        index += asNumber(items[i]);
        this.latest.get(index)?.tracked.sightings.push({ loop, x: asNumber(items[i + 1]), y: asNumber(items[i + 2]) });
      }
    } else {
      const tracked = this.find(event, 0);
      if (tracked && kind === TrackerEvent.UnitDone) tracked.doneAt = loop;
      if (tracked && kind === TrackerEvent.UnitTypeChange) tracked.changes.push({ loop, name: asText(event.get(2)) });
      if (tracked && kind === TrackerEvent.UnitDied) {
        const killerOwner = typeof event.get(2) === "number" ? number(2) : undefined;
        tracked.death = { loop, x: number(3), y: number(4), killerOwner, killer: this.find(event, 5) };
      }
    }
  }
}
