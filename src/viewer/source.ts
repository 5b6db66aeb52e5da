/** What a copy of the page is to show. It is written into the page as JSON. */
export type Source =
  /** `packed` is the recording's file, in base64. */
  { kind: "file"; packed: string; isInFolder?: boolean } | { kind: "folder"; name: string } | { kind: "live" };

/** A row of a folder's list. */
export type Listing =
  | Record<"name" | "env" | "scenario" | "map" | "seed" | "opponent" | "outcome" | "length", string>
  | { name: string; error: string };

/** A live page is told that its game has stalled, and is given another, after this long with no step. */
export const STALL_MILLISECONDS = 3000;
/** The body of a live server's `/status`, which it sends when its run is over. */
export const RUN_ENDED = "ended";
