/** A batch's present state as a reply. */

import { pickRows, type Views } from "../batch/buffers.js";
import type { ObservationArray, Spaces } from "../core/spaces.js";
import type { HostedBatch } from "./batch-registry.js";
import type { Reply } from "./protocol.js";

/** A copy of the info, in which each `text` field is an index into `known`. It adds the texts that are new. */
function numberTexts(spaces: Spaces, { info, texts }: Views, known: Map<string, number>): Float64Array {
  const numbers = info.slice();
  spaces.info.forEach(({ kind }, column) => {
    if (kind !== "text") return;
    for (let at = column; at < numbers.length; at += spaces.info.length) {
      numbers[at] = known.get(texts[at]) ?? known.size;
      known.set(texts[at], numbers[at]);
    }
  });
  return numbers;
}

export function transition({ batch, lockstep, recordings }: HostedBatch): Reply {
  const { spaces, buffers, final, finished } = batch;
  const share = (array: ObservationArray | Float64Array) => (lockstep ? array : array.slice());
  const { rewards, terminated, truncated, masks, observations } = buffers;
  const texts = new Map<string, number>();
  const arrays = [
    ...[rewards, terminated, truncated, masks].map(share),
    numberTexts(spaces, buffers, texts),
    ...observations.map(share),
  ];
  if (finished.length > 0) {
    const ended = pickRows(spaces, final, finished);
    arrays.push(numberTexts(spaces, ended, texts), ...(ended.observations as typeof arrays));
  }
  const header = { texts: [...texts.keys()], recordings: recordings.length || undefined };
  return { header, arrays: [...arrays, ...recordings.splice(0)] };
}
