/** Writes the game's self-describing encoding, and whole replays in it. */
import { MPQArchive } from "empeeku/mpyq.js";
import type { ReplayParts } from "../../src/validation/replay/replay.js";
import { TrackerEvent } from "../../src/validation/replay/tracker.js";
import { Kind, type Value } from "../../src/validation/replay/versioned.js";

export function integer(value: number): number[] {
  const bytes = [];
  let rest = BigInt(Math.abs(value)) * 2n + (value < 0 ? 1n : 0n);
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return [...bytes, Number(rest)];
}

export function encode(value: Value): number[] {
  if (value === null) return [Kind.Optional, 0];
  if (typeof value === "number") return [Kind.Integer, ...integer(value)];
  if (value instanceof Uint8Array) return [Kind.Blob, ...integer(value.length), ...value];
  if (Array.isArray(value)) return [Kind.Array, ...integer(value.length), ...value.flatMap(encode)];
  return [
    Kind.Struct,
    ...integer(value.size),
    ...[...value].flatMap(([key, each]) => [...integer(key), ...encode(each)]),
  ];
}

function struct(...fields: (Value | string)[]): Value {
  return new Map(fields.map((each, i) => [i, typeof each === "string" ? new TextEncoder().encode(each) : each]));
}

/** Around a hall at (0, 0), as a replay rounds them. */
// biome-ignore format: a row of places
const PATCHES = [[-6, -3], [-7, -2], [-6, 0], [-7, 1], [-6, 3], [-4, 6], [-2, 7], [0, 6]];

/** A game that a test writes event by event. Units are named by the index that their first event returns. */
export class Script {
  version = [4, 10, 2, 76052];
  loops = 4100;
  names = ["Ann", "Bob"];
  map = "Flat";
  readonly halls: number[] = [];
  readonly workers: number[][] = [];
  private readonly events: [loop: number, kind: TrackerEvent, fields: Value][] = [];
  private units = 0;

  /** Player 1 starts at (30, 30) and player 2 at (100, 30), and there is a free base at (30, 60). */
  constructor(
    starts = [
      ["Nexus", "Probe"],
      ["CommandCenter", "SCV"],
    ],
    workers = 12,
  ) {
    for (const [x, y] of [
      [30, 30],
      [100, 30],
      [30, 60],
    ]) {
      for (const [dx, dy] of PATCHES) this.born(0, 0, "MineralField", x + dx, y + dy);
      this.born(0, 0, "VespeneGeyser", x, y - 7);
    }
    starts.forEach(([hall, worker], i) => {
      this.halls[i + 1] = this.born(0, i + 1, hall, 30 + 70 * i, 30);
      this.workers[i + 1] = Array.from({ length: workers }, () => this.born(0, i + 1, worker, 27 + 70 * i, 30));
      this.stats(1, i + 1, 450 + 50 * workers, 0);
    });
  }

  born(loop: number, owner: number, name: string, x: number, y: number, creator?: number, ability?: string): number {
    const made = creator === undefined ? [] : [creator, 1, ability ?? "Train"];
    this.events.push([loop, TrackerEvent.UnitBorn, struct(++this.units, 1, name, owner, owner, x, y, ...made)]);
    return this.units;
  }

  rise(loop: number, doneAt: number | undefined, owner: number, name: string, x: number, y: number): number {
    this.events.push([loop, TrackerEvent.UnitInit, struct(++this.units, 1, name, owner, owner, x, y)]);
    if (doneAt) this.events.push([doneAt, TrackerEvent.UnitDone, struct(this.units, 1)]);
    return this.units;
  }

  die(loop: number, unit: number, killerOwner: number | null, x: number, y: number): void {
    this.events.push([loop, TrackerEvent.UnitDied, struct(unit, 1, killerOwner, x, y, null, null)]);
  }

  change(loop: number, unit: number, name: string): void {
    this.events.push([loop, TrackerEvent.UnitTypeChange, struct(unit, 1, name)]);
  }

  sight(loop: number, unit: number, x: number, y: number): void {
    this.events.push([loop, TrackerEvent.UnitPositions, struct(unit, [0, x, y])]);
  }

  upgrade(loop: number, owner: number, name: string): void {
    this.events.push([loop, TrackerEvent.Upgrade, struct(owner, name, 1)]);
  }

  /** `others` gives further fields of the event by their number. */
  stats(loop: number, owner: number, minerals: number, gas: number, others: Record<number, number> = {}): void {
    const scores = Object.assign(Array(39).fill(0), [minerals, gas], others);
    this.events.push([loop, TrackerEvent.PlayerStats, struct(owner, struct(...scores))]);
  }

  parts(): ReplayParts {
    const events = this.events.toSorted((a, b) => a[0] - b[0]);
    const version = struct(1, ...this.version, this.version[3]);
    return {
      header: Uint8Array.from(encode(struct("StarCraft II replay\x1b11", version, 2, this.loops))),
      details: Uint8Array.from(
        encode(
          struct(
            this.names.map((name) => struct(name)),
            this.map,
          ),
        ),
      ),
      trackerEvents: Uint8Array.from(
        events.flatMap(([loop, kind, fields], i) => [
          ...[Kind.Choice, 0, ...encode(loop - (events[i - 1]?.[0] ?? 0))],
          ...encode(kind),
          ...encode(fields),
        ]),
      ),
    };
  }
}

function words(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer);
}

/** The library has the format's hash and its cipher table, but only decrypts. */
const mpq = MPQArchive.prototype;

function encrypt(values: number[], name: string): Buffer {
  let key = mpq._hash(name, "TABLE") >>> 0;
  let seed = 0xeeeeeeee;
  return words(
    ...values.map((value) => {
      seed = (seed + mpq.encryptionTable[0x400 + (key & 0xff)]) >>> 0;
      const secret = value ^ (key + seed);
      key = (((~key << 21) + 0x11111111) | (key >>> 11)) >>> 0;
      seed = (value + seed + (seed << 5) + 3) >>> 0;
      return secret;
    }),
  );
}

/** A replay file. Its parts are stored as they are, unless `trackerSize` declares the tracker events to be packed. */
export function archive(
  { header, details, trackerEvents = new Uint8Array() }: ReplayParts,
  trackerSize?: number,
): Buffer {
  const names = ["replay.details", "replay.tracker.events"];
  const tables = 32 + details.length + trackerEvents.length;
  const hashes = names.flatMap((name, i) => [mpq._hash(name, "HASH_A"), mpq._hash(name, "HASH_B"), 0, i]);
  const flags = 0x81000200;
  const blocks = [
    ...[32, details.length, details.length, flags],
    ...[32 + details.length, trackerEvents.length, trackerSize ?? trackerEvents.length, flags],
  ];
  return Buffer.concat([
    ...[Buffer.from("MPQ\x1b"), words(header.length, 16 + header.length, header.length), header],
    ...[Buffer.from("MPQ\x1a"), words(32, tables + 64, 0, tables, tables + 32, 2, 2), details, trackerEvents],
    ...[encrypt(hashes, "(hash table)"), encrypt(blocks, "(block table)")],
  ]);
}
