/** The page's entry: it shows a file, a folder's list or a live game. */
import type { Source } from "../source.js";
import { byId, notify } from "./dom.js";
import { showFolder } from "./folder.js";
import { LiveView } from "./live.js";
import { Player } from "./player.js";
import { readPlayback } from "./read.js";

async function showFile(packed: string): Promise<void> {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const playback = await readPlayback(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  if (!playback?.end) throw new Error("the recording is cut short");
  new Player(playback, { isLive: false });
}

const source: Source = JSON.parse(byId("source").textContent);
byId("back").hidden = !(source.kind === "file" && source.isInFolder);
if (source.kind === "folder") void showFolder(source.name);
else if (source.kind === "live") new LiveView();
else showFile(source.packed).catch((error) => notify(`This recording cannot be shown: ${error.message}`));
