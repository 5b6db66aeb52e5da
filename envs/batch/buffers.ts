import { InputError } from "../../src/core/errors.js";
import {
  ARRAY_TYPES,
  elementCount,
  maskSize,
  type ObservationArray,
  rewardCount,
  type Spaces,
} from "../core/spaces.js";

const MAX_OBSERVATION_BYTES = 2 ** 30;

/** Observations and info, with one row for each game. */
export interface Views {
  /** In the order of `spaces.observation`. */
  readonly observations: readonly ObservationArray[];
  /** One column for each field of `spaces.info`. */
  readonly info: Float64Array;
  /** The values of the `text` fields, at their indices in `info`. */
  readonly texts: string[];
}

export interface BatchBuffers extends Views {
  readonly masks: Uint8Array;
  /** One for each game, or for each player of each game. */
  readonly rewards: Float64Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
}

export enum Status {
  Unstarted,
  Playing,
  Ended,
  /** Ended in the agent's favour. */
  Won,
}

/** The memory through which a batch and its games communicate. */
export interface BatchMemory {
  readonly buffers: BatchBuffers;
  /** It has rows only under same-step reset. */
  readonly final: Views;
  readonly actions: Int32Array;
  /** A `Status` for each game. */
  readonly status: Uint8Array;
}

interface ArrayType<Values> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBufferLike): Values;
}

function allocate<Values>(Type: ArrayType<Values>, length: number, shared: boolean): Values {
  return new Type(new (shared ? SharedArrayBuffer : ArrayBuffer)(length * Type.BYTES_PER_ELEMENT));
}

export function allocateViews(spaces: Spaces, games: number, shared = false): Views {
  return {
    observations: spaces.observation.map((spec) =>
      allocate<ObservationArray>(ARRAY_TYPES[spec.dtype], games * elementCount(spec), shared),
    ),
    info: allocate<Float64Array>(Float64Array, games * spaces.info.length, shared),
    texts: new Array(games * spaces.info.length).fill(""),
  };
}

function checkObservationBytes({ observation }: Spaces, games: number): void {
  const each = observation.reduce(
    (sum, spec) => sum + elementCount(spec) * ARRAY_TYPES[spec.dtype].BYTES_PER_ELEMENT,
    0,
  );
  if (games * each <= MAX_OBSERVATION_BYTES) return;
  throw new InputError(
    `A batch's observations may take 1 GiB. These take ${each} bytes a game, ` +
      `so it can have ${Math.floor(MAX_OBSERVATION_BYTES / each)} games, not ${games}.`,
  );
}

/** With `shared`, threads that are sent it see the same numbers. Each gets its own copy of the texts. */
export function allocateMemory(spaces: Spaces, games: number, keepsFinal: boolean, shared: boolean): BatchMemory {
  checkObservationBytes(spaces, games);
  const bytes = (perGame: number) => allocate<Uint8Array>(Uint8Array, games * perGame, shared);
  return {
    buffers: {
      ...allocateViews(spaces, games, shared),
      masks: bytes(maskSize(spaces.action)),
      rewards: allocate<Float64Array>(Float64Array, games * rewardCount(spaces), shared),
      terminated: bytes(1),
      truncated: bytes(1),
    },
    final: allocateViews(spaces, keepsFinal ? games : 0, shared),
    actions: allocate<Int32Array>(Int32Array, games * spaces.action.sizes.length, shared),
    status: bytes(1),
  };
}

/** Copies the given rows, in that order. */
export function pickRows(spaces: Spaces, views: Views, rows: readonly number[]): Views {
  const picked = allocateViews(spaces, rows.length);
  const targets = [...picked.observations, picked.info];
  [...views.observations, views.info].forEach((source, array) => {
    const width = targets[array].length / rows.length;
    rows.forEach((row, at) => {
      targets[array].set(source.subarray(row * width, (row + 1) * width), at * width);
    });
  });
  const fields = spaces.info.length;
  return { ...picked, texts: rows.flatMap((row) => views.texts.slice(row * fields, (row + 1) * fields)) };
}
