/**
 * The safetensors format, for float32 tensors: the length of a JSON header as 8 bytes, the header, and the raw arrays.
 * The header's `__metadata__` holds one JSON document of ours, under the key `pylon-gym`.
 */
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { z } from "zod";
import { checkValue } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { writeAtomically } from "./atomic-write.js";
import { decodeText } from "./text.js";

const LENGTH_BYTES = 8;
/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;
const DOCUMENT_KEY = "pylon-gym";
const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;

export interface Tensor {
  readonly shape: readonly number[];
  readonly values: Float32Array;
}

export interface TensorFile {
  readonly document: unknown;
  readonly tensors: ReadonlyMap<string, Tensor>;
}

/** A file may be larger than one buffer can be, so it is read a tensor at a time. */
interface ByteSource {
  readonly size: number;
  readInto(target: Uint8Array, position: number): void;
}

const count = z.int().min(0);
const metadataSchema = z.object({ __metadata__: z.object({ [DOCUMENT_KEY]: z.string() }) });
const entrySchema = z.object({ dtype: z.literal("F32"), shape: z.array(count), data_offsets: z.tuple([count, count]) });

export function writeTensorFile(path: string, { document, tensors }: TensorFile): void {
  const header: Record<string, unknown> = { __metadata__: { [DOCUMENT_KEY]: JSON.stringify(document) } };
  let offset = 0;
  for (const [name, { shape, values }] of tensors) {
    header[name] = { dtype: "F32", shape, data_offsets: [offset, offset + values.byteLength] };
    offset += values.byteLength;
  }
  const text = JSON.stringify(header);
  // Spaces after the header align the arrays, for readers that map the file into memory.
  const start = Buffer.alloc(LENGTH_BYTES * (1 + Math.ceil(Buffer.byteLength(text) / LENGTH_BYTES)), " ");
  start.writeBigUInt64LE(BigInt(start.length - LENGTH_BYTES));
  start.write(text, LENGTH_BYTES);
  writeAtomically(path, [start, ...[...tensors.values()].map(({ values }) => values)]);
}

/** The upper half of the header's length is zero, which is true of no text file. */
export function isTensorFile(firstBytes: Uint8Array): boolean {
  return firstBytes[LENGTH_BYTES] === "{".charCodeAt(0) && !firstBytes.subarray(4, LENGTH_BYTES).some(Boolean);
}

export function parseTensorFile(bytes: Uint8Array, fileName: string): TensorFile {
  const readInto = (target: Uint8Array, at: number) => target.set(bytes.subarray(at, at + target.length));
  return readTensors({ size: bytes.length, readInto }, fileName);
}

export function readTensorFile(path: string): TensorFile {
  let file: number | undefined;
  try {
    const opened = openSync(path, "r");
    file = opened;
    const readInto = (target: Uint8Array, position: number) => {
      if (readSync(opened, target, { position }) < target.length) throw new Error("it ends too soon");
    };
    return readTensors({ size: fstatSync(opened).size, readInto }, path);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${path} cannot be read: ${(error as Error).message}`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function readTensors(source: ByteSource, fileName: string): TensorFile {
  const damaged = (reason: string) => new InputError(`${fileName} is damaged: ${reason}`);
  const read = (what: string, position: number, length: number) => {
    if (position + length > source.size) throw damaged(`the file ends before ${what} does`);
    const bytes = new Uint8Array(length);
    source.readInto(bytes, position);
    return bytes;
  };
  const parse = (text: string) => {
    try {
      return JSON.parse(text);
    } catch (error) {
      throw damaged(`its header is not valid JSON: ${(error as Error).message}`);
    }
  };
  const headerBytes = Number(new DataView(read("its header", 0, LENGTH_BYTES).buffer).getBigUint64(0, true));
  if (headerBytes > MAX_HEADER_BYTES) throw damaged("it does not start as a safetensors file does");
  const header = parse(decodeText(read("its header", LENGTH_BYTES, headerBytes), fileName));
  const document = parse(checkValue(header, metadataSchema, fileName).__metadata__[DOCUMENT_KEY]);

  const entries = Object.keys(header)
    .filter((name) => name !== "__metadata__")
    .map((name) => ({ name, ...checkValue(header[name], entrySchema, `${fileName}: ${name}`) }))
    .sort((a, b) => a.data_offsets[0] - b.data_offsets[0]);
  const tensors = new Map<string, Tensor>();
  let offset = 0;
  for (const { name, shape, data_offsets } of entries) {
    const length = shape.reduce((product, side) => product * side, FLOAT_BYTES);
    if (data_offsets[0] !== offset || data_offsets[1] !== offset + length) {
      throw damaged(`the offsets of ${name} do not fit its shape and its neighbours`);
    }
    tensors.set(name, {
      shape,
      values: new Float32Array(read(name, LENGTH_BYTES + headerBytes + offset, length).buffer),
    });
    offset += length;
  }
  return { document, tensors };
}
