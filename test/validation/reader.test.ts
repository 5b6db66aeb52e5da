import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MAX_BYTES, openArchive } from "../../scripts/replays/archive.js";
import { InputError } from "../../src/core/errors.js";
import { readReplay } from "../../src/validation/replay/replay.js";
import { Kind, MAX_DEPTH, MAX_VALUES, type Value, VersionedReader } from "../../src/validation/replay/versioned.js";
import { archive, encode, integer, Script } from "./encoder.js";

const SEEDED = { seed: 1, numRuns: 300 };
const read = (bytes: Iterable<number>) => new VersionedReader(Uint8Array.from(bytes)).read();

function values(depth: number): fc.Arbitrary<Value> {
  const leaf = fc.oneof(fc.maxSafeInteger(), fc.constant(null), fc.uint8Array());
  if (depth === 0) return leaf;
  const inner = values(depth - 1);
  const fields = fc.array(fc.tuple(fc.nat(300), inner), { maxLength: 4 }).map((entries) => new Map(entries));
  return fc.oneof(leaf, fc.array(inner, { maxLength: 4 }), fields);
}

function succeedsOrRefuses(action: () => unknown): void {
  try {
    action();
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
  }
}

describe("the decoder", () => {
  it("reads back any value", () => {
    fc.assert(
      fc.property(values(4), (value) => void expect(read(encode(value))).toEqual(value)),
      SEEDED,
    );
  });

  it("reads the kinds that the test encoder does not write", () => {
    expect(read([Kind.Integer, 0x81, 0x01])).toBe(-64);
    expect(read([Kind.Choice, 4, Kind.Optional, 1, Kind.Byte, 200])).toBe(200);
    expect(read([Kind.Bits, 18, 1, 2])).toEqual(Uint8Array.of(1, 2));
    expect(read([Kind.FourBytes, 1, 2, 3, 4])).toEqual(Uint8Array.of(1, 2, 3, 4));
    expect(read([Kind.EightBytes, ...Array(8).fill(7)])).toHaveLength(8);
  });

  it("refuses any value that is cut short", () => {
    const isRefused = (value: Value, cut: number) => {
      const bytes = encode(value);
      expect(() => read(bytes.slice(0, cut % bytes.length))).toThrow("ends too soon");
    };
    fc.assert(fc.property(values(3), fc.nat(), isRefused), SEEDED);
  });

  it("fails on noise with nothing but an InputError", () => {
    const noise = fc.array(fc.oneof(fc.nat(10), fc.nat(255)), { maxLength: 60 });
    fc.assert(
      fc.property(noise, (bytes) => succeedsOrRefuses(() => read(bytes))),
      SEEDED,
    );
  });

  it("keeps to its limits", () => {
    const nested = (depth: number) => [...Array(depth).fill([Kind.Optional, 1]).flat(), Kind.Byte, 5];
    expect(read(nested(MAX_DEPTH))).toBe(5);
    expect(() => read(nested(MAX_DEPTH + 1))).toThrow("nest deeper");
    expect(() => read(encode(Array(MAX_VALUES).fill(0)))).toThrow("more than the limit");
    expect(() => read([Kind.Blob, ...integer(2 ** 40)])).toThrow("ends too soon");
    expect(() => read([Kind.Array, ...integer(-1)])).toThrow("negative");
    expect(() => read([Kind.Integer, ...Array(20).fill(255)])).toThrow("too long");
  });
});

describe("a replay", () => {
  it("gives its version, names and the life of each unit", () => {
    const script = new Script();
    script.names = ["&lt;Клан&gt;<sp/>이름", "Bob"];
    const probe = script.born(272, 1, "Probe", 27, 31, script.halls[1], "NexusTrain");
    script.sight(480, probe, 50, 51);
    script.die(500, probe, 2, 52, 53);
    const replay = readReplay(openArchive(archive(script.parts())));
    expect(replay).toMatchObject({ version: "4.10.2.76052", playerNames: ["<Клан> 이름", "Bob"], eventCount: 58 });
    expect(replay.history.units.at(-1)).toMatchObject({
      name: "Probe",
      loop: 272,
      creator: { name: "Nexus" },
      sightings: [{ loop: 480, x: 50, y: 51 }],
      death: { loop: 500, x: 52, y: 53, killerOwner: 2 },
    });
  });

  it.each([
    ["an earlier expansion", { version: [2, 0, 10, 26490] }],
    ["not one against one", { names: ["a", "b", "c", "d"] }],
  ])("is refused as %s", (reason, changes) => {
    expect(() => readReplay(Object.assign(new Script(), changes).parts())).toThrow(reason);
  });

  it("is refused without tracker events", () => {
    const file = archive({ ...new Script().parts(), trackerEvents: undefined });
    expect(() => readReplay(openArchive(file))).toThrow("no tracker events");
  });
});

describe("an archive", () => {
  const file = archive(new Script().parts());

  it("is refused wherever it is cut", () => {
    const isRefused = (length: number) => void expect(() => openArchive(file.subarray(0, length))).toThrow(/truncated/);
    fc.assert(fc.property(fc.integer({ min: 4, max: file.length - 1 }), isRefused), SEEDED);
  });

  it("fails on a changed byte with nothing but an InputError", () => {
    const tryChanged = (at: number, byte: number) =>
      succeedsOrRefuses(() => readReplay(openArchive(Buffer.from(file).fill(byte, at, at + 1))));
    fc.assert(fc.property(fc.nat(file.length - 1), fc.nat(255), tryChanged), SEEDED);
  });

  it("unpacks a part, but no further than its stated size or the limit", () => {
    // A thousand zeros in bzip2, after the byte that names the method.
    const trackerEvents = Buffer.from(
      "10425a683931415926535901e8d060000001c001c00000800008200020aa6d4198ba83c5dc914e1424007a341800",
      "hex",
    );
    const packed = (size: number) => archive({ ...new Script().parts(), trackerEvents }, size);
    expect(openArchive(packed(1000)).trackerEvents).toEqual(new Uint8Array(1000));
    expect(() => openArchive(packed(999))).toThrow("longer than it says");
    expect(() => openArchive(packed(MAX_BYTES + 1))).toThrow("larger than the limit");
  });
});
