/** The moment and the fog in the page's address, such as `#loop=1344&fog=agent`. */

export const FOG_CHOICES = ["none", "agent", "opponent"] as const;
/** Browsers limit how often an address may change. */
const WRITE_DELAY_MILLISECONDS = 100;

let pendingWrite: number | undefined;

/** What is missing or malformed is left undefined. */
export function readAddress(): { loop?: number; fog?: string } {
  const values = new URLSearchParams(location.hash.slice(1));
  const loop = Number.parseFloat(values.get("loop") ?? "");
  return { loop: Number.isFinite(loop) ? loop : undefined, fog: FOG_CHOICES.find((fog) => fog === values.get("fog")) };
}

export function writeAddress(loop: number, fog: string): void {
  clearTimeout(pendingWrite);
  const hash = `#loop=${Math.floor(loop)}${fog === "none" ? "" : `&fog=${fog}`}`;
  pendingWrite = setTimeout(() => history.replaceState(null, "", hash), WRITE_DELAY_MILLISECONDS);
}
