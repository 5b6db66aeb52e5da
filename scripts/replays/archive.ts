/** Takes a replay's parts out of its MPQ archive. */
import { MPQArchive } from "empeeku/mpyq.js";
import bzip from "seek-bzip";
import { InputError } from "../../src/core/errors.js";
import type { ReplayParts } from "../../src/validation/replay/replay.js";
import { damaged } from "../../src/validation/replay/versioned.js";

/** Of a file, and of each part once it is unpacked. */
export const MAX_BYTES = 32 * 2 ** 20;
const MAX_TABLE_ENTRIES = 1024;
const SIGNATURE = "MPQ\x1b";
const BZIP2 = 16;

export function checkSize(what: string, bytes: number): void {
  if (bytes > MAX_BYTES) throw new InputError(`${what} is larger than the limit of ${MAX_BYTES / 2 ** 20} MB`);
}

class ReplayArchive extends MPQArchive {
  override readTable(kind: "hash" | "block"): unknown {
    const { offset, archiveSize, hashTableEntries, blockTableEntries } = this.header;
    if (offset + archiveSize > this.file.length) throw damaged("the file is truncated");
    if (Math.max(hashTableEntries, blockTableEntries) > MAX_TABLE_ENTRIES) {
      throw damaged(`more than the limit of ${MAX_TABLE_ENTRIES} parts`);
    }
    return super.readTable(kind);
  }

  /** The library's own `readFile` would unpack without end, whatever size the archive declares. */
  unpack(name: string): Uint8Array | undefined {
    const entry = this.getHashTableEntry(name);
    if (!entry) return undefined;
    const { offset, archivedSize, size } = this.blockTable[entry.blockTableIndex];
    checkSize(name, size);
    const packed = this.file.subarray(this.header.offset + offset, this.header.offset + offset + archivedSize);
    if (archivedSize >= size) return packed;
    if (packed[0] !== BZIP2) throw damaged(`${name} is not packed as the game packs it`);
    const bytes = new Uint8Array(size);
    let length = 0;
    bzip.decode(packed.subarray(1), {
      writeByte(byte) {
        if (length === size) throw damaged(`${name} is longer than it says`);
        bytes[length++] = byte;
      },
    });
    return bytes.subarray(0, length);
  }
}

export function openArchive(file: Buffer): ReplayParts {
  if (file.toString("latin1", 0, SIGNATURE.length) !== SIGNATURE) throw new InputError("not a StarCraft II replay");
  try {
    const archive = new ReplayArchive(file, false);
    return {
      header: archive.header.userDataHeader.content,
      details: archive.unpack("replay.details") ?? new Uint8Array(),
      trackerEvents: archive.unpack("replay.tracker.events"),
    };
  } catch (error) {
    // The libraries check little, so corrupt input can make them throw any error.
    throw error instanceof InputError ? error : damaged("its archive is truncated or corrupt");
  }
}
