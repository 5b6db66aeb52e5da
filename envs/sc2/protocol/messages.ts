/** The messages of the game's API, with the names of its .proto files. A field that was not sent reads as 0 or empty. */
import { type DeepPartial, PbfReader, PbfWriter } from "pbf";
import { InputError } from "../../../src/core/errors.js";
import {
  type Request,
  type Response,
  readRequest,
  readResponse,
  writeRequest,
  writeResponse,
} from "./compiled/sc2api.js";

export * as Api from "./compiled/sc2api.js";

/** A message to be sent, in which any field may be left out. */
export type Draft<Message> = DeepPartial<Message>;

/** Real maps, which clients may send whole, are a few megabytes. */
export const MAX_MESSAGE_BYTES = 16 << 20;

const writer = new PbfWriter(new Uint8Array(1 << 18));

export function encode<Message>(write: (message: Message, to: PbfWriter) => void, message: Message): Uint8Array {
  writer.pos = 0;
  write(message, writer);
  return Buffer.from(writer.buf.subarray(0, writer.pos));
}

/** Throws an `InputError` unless the bytes are one whole message. */
export function decode<Message>(read: (from: PbfReader) => Message, bytes: Uint8Array): Message {
  const reader = new PbfReader(bytes);
  try {
    const message = read(reader);
    if (reader.pos === bytes.length) return message;
  } catch {
    // The reader's own words, such as a DataView's bounds, would not help.
  }
  throw new InputError(`These ${bytes.length} bytes are not a message of s2client-proto.`);
}

export const encodeRequest = (request: Draft<Request>): Uint8Array => encode(writeRequest, request);
export const encodeResponse = (response: Draft<Response>): Uint8Array => encode(writeResponse, response);
export const decodeRequest = (bytes: Uint8Array): Request => decode(readRequest, bytes);
export const decodeResponse = (bytes: Uint8Array): Response => decode(readResponse, bytes);
