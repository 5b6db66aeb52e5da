/** NumPy's `.npz`: a zip of `.npy` files. Rows wait on disk, since a header needs their count and memory is finite. */
import { appendFileSync, closeSync, openSync, readSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { ZipFile } from "yazl";
import { partialPath, writeStreamAtomically } from "../../envs/files/atomic-write.js";

const BUFFER_BYTES = 256 * 1024;
const HEADER_ALIGNMENT = 64;
const MAGIC = "\x93NUMPY\x01\x00";
/** A fixed time and mode make equal arrays give equal files. Higher levels take far longer and save little. */
const ENTRY = { mtime: new Date(1980, 0, 1), forceDosTimestamp: true, mode: 0o100644, compressionLevel: 1 };

/** An array that grows by rows. */
export class Column {
  private readonly buffer = new Uint8Array(BUFFER_BYTES);
  private readonly file: number;
  private buffered = 0;
  private bytes = 0;
  private rows = 0;

  /** `dtype` is in NumPy's notation, such as `<f4`. */
  constructor(
    folder: string,
    readonly name: string,
    private readonly dtype: string,
    private readonly rowShape: readonly number[],
  ) {
    const path = partialPath(folder);
    this.file = openSync(path, "wx+");
    // Once unlinked, its space is freed when the process ends, even by a kill.
    unlinkSync(path);
  }

  append(row: ArrayBufferView): void {
    const bytes = new Uint8Array(row.buffer, row.byteOffset, row.byteLength);
    if (this.buffered + bytes.length > BUFFER_BYTES) this.flush();
    if (bytes.length > BUFFER_BYTES) appendFileSync(this.file, bytes);
    else {
      this.buffer.set(bytes, this.buffered);
      this.buffered += bytes.length;
    }
    this.bytes += bytes.length;
    this.rows++;
  }

  addTo(zip: ZipFile): void {
    this.flush();
    const header = npyHeader(this.dtype, [this.rows, ...this.rowShape]);
    const content = Readable.from(this.chunks(header), { objectMode: false });
    content.on("error", (error) => zip.emit("error", error));
    zip.addReadStream(content, `${this.name}.npy`, { ...ENTRY, size: header.length + this.bytes });
  }

  close(): void {
    closeSync(this.file);
  }

  private flush(): void {
    appendFileSync(this.file, this.buffer.subarray(0, this.buffered));
    this.buffered = 0;
  }

  private *chunks(header: Buffer): Generator<Buffer> {
    yield header;
    for (let at = 0; at < this.bytes; at += BUFFER_BYTES) {
      const chunk = Buffer.allocUnsafe(Math.min(BUFFER_BYTES, this.bytes - at));
      yield chunk.subarray(0, readSync(this.file, chunk, 0, chunk.length, at));
    }
  }
}

export async function writeNpz(folder: string, name: string, columns: readonly Column[]): Promise<void> {
  const zip = new ZipFile();
  zip.on("error", (error) => (zip.outputStream as Readable).destroy(error));
  for (const column of columns) column.addTo(zip);
  zip.end();
  await writeStreamAtomically(join(folder, name), zip.outputStream);
}

/** A row of the dtype `<U${width}`. */
export function textRow(text: string, width: number): Uint32Array {
  const row = new Uint32Array(width);
  row.set(Array.from(text, (character) => character.codePointAt(0) as number));
  return row;
}

function npyHeader(dtype: string, shape: readonly number[]): Buffer {
  const fields = `{'descr': '${dtype}', 'fortran_order': False, 'shape': (${shape.join(", ")},), }`;
  const start = MAGIC.length + Uint16Array.BYTES_PER_ELEMENT;
  const size = Math.ceil((start + fields.length + 1) / HEADER_ALIGNMENT) * HEADER_ALIGNMENT;
  const header = Buffer.from(`${`${MAGIC}\0\0${fields}`.padEnd(size - 1)}\n`, "latin1");
  header.writeUInt16LE(size - start, MAGIC.length);
  return header;
}

const ARRAY_TYPES = new Map<string, new (buffer: ArrayBuffer) => Float32Array | Float64Array | Int32Array | Uint8Array>(
  [
    ["<f4", Float32Array],
    ["<f8", Float64Array],
    ["<i4", Int32Array],
    ["|u1", Uint8Array],
    ["|b1", Uint8Array],
  ],
);
const HEADER_FIELDS = /^\{'descr': '([^']+)', 'fortran_order': False, 'shape': \(([\d, ]+)\)/;

/** The flat contents of a `.npy` file that has one of a shard's types. */
export function parseNpy(file: Uint8Array, name: string) {
  return parseShapedNpy(file, name).values;
}

export function parseShapedNpy(file: Uint8Array, name: string) {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  const start = MAGIC.length + Uint16Array.BYTES_PER_ELEMENT;
  const end = bytes.toString("latin1", 0, MAGIC.length) === MAGIC ? start + bytes.readUInt16LE(MAGIC.length) : start;
  const [, dtype, shape] = HEADER_FIELDS.exec(bytes.toString("latin1", start, end)) ?? [];
  const Type = ARRAY_TYPES.get(dtype);
  const textWidth = Number(/^<U(\d+)$/.exec(dtype)?.[1]);
  if (!Type && !textWidth) throw new Error(`${name} is not an array of a type that shards hold`);
  // The copy is aligned, which a part of a zip need not be.
  const { buffer } = new Uint8Array(bytes.subarray(end));
  const values = Type ? new Type(buffer) : textsOf(new Uint32Array(buffer), textWidth);
  const sides = (shape.match(/\d+/g) ?? []).map(Number);
  const count = sides.reduce((product, side) => product * side, 1);
  if (values.length !== count) throw new Error(`${name} has ${values.length} values, but its shape is (${shape})`);
  return { values, shape: sides };
}

function textsOf(codes: Uint32Array, width: number): string[] {
  return Array.from({ length: codes.length / width }, (_, row) =>
    String.fromCodePoint(...codes.subarray(row * width, (row + 1) * width).filter(Boolean)),
  );
}
