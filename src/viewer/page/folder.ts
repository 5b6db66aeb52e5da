/** A folder's list of recordings, which it keeps up to date. */
import type { Listing } from "../source.js";
import { byId, element, notify, pause } from "./dom.js";

const POLL_MILLISECONDS = 2000;

function rowOf(listing: Listing): HTMLElement {
  if ("error" in listing) {
    const error = Object.assign(element("td", [listing.error], "error"), { colSpan: 7 });
    return element("tr", [element("td", [listing.name]), error]);
  }
  const { name, env, scenario, map, seed, opponent, outcome, length } = listing;
  const link = Object.assign(element("a", [name]), { href: `game?${new URLSearchParams({ name })}` });
  return element(
    "tr",
    [link, env, scenario, map, seed, opponent, outcome, length].map((cell) => element("td", [cell])),
  );
}

export async function showFolder(name: string): Promise<void> {
  byId("folder").hidden = false;
  byId("title").textContent = name;
  for (let shown = ""; ; ) {
    let isComplete = true;
    try {
      const response = await fetch("list");
      const text = await response.text();
      if (!response.ok) throw new Error(text);
      const { listings, unread }: { listings: Listing[]; unread: number } = JSON.parse(text);
      if (text !== shown) byId("listing").replaceChildren(...listings.map(rowOf));
      [shown, isComplete] = [text, unread === 0];
      notify(unread > 0 ? `Reading ${unread} more` : listings.length > 0 ? "" : "No recordings yet");
    } catch (error) {
      notify(`The list cannot be read: ${(error as Error).message}`);
    }
    if (isComplete) await pause(POLL_MILLISECONDS);
  }
}
