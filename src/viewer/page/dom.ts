export const byId = <Kind extends HTMLElement = HTMLElement>(id: string) => document.getElementById(id) as Kind;

/** Strings become text nodes, so nothing from a file is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  children: (Node | string)[] = [],
  className = "",
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  if (className) made.className = className;
  return made;
}

/** A screen reader reads the notice out at each write, so an unchanged one is not written. */
export function notify(text: string): void {
  if (byId("notice").textContent !== text) byId("notice").textContent = text;
}

export const note = (text: string) => element("p", [text], "dim");
export const HIDDEN_BY_FOG = "Hidden by the fog.";

export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
