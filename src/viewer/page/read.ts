import { Playback } from "../playback.js";

async function* linesOf(stream: ReadableStream<BufferSource>): AsyncGenerator<string[]> {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield lines;
  }
}

/**
 * Reads a recording's lines, and calls `onFrames` whenever more have come. They need no check: the program that made
 * this page checked or wrote them.
 */
export async function readPlayback(
  stream: ReadableStream<BufferSource>,
  onFrames?: (playback: Playback) => void,
): Promise<Playback | undefined> {
  let playback: Playback | undefined;
  for await (const lines of linesOf(stream)) {
    for (const line of lines) {
      if (playback) playback.add(JSON.parse(line));
      else playback = new Playback(JSON.parse(line));
    }
    if (playback?.frames.length) onFrames?.(playback);
  }
  return playback;
}
