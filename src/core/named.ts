/** The items with these names, in the names' order. A name that no item has is a fault in the project's own tables. */
export function pickNamed<Item extends { readonly name: string }>(
  items: readonly Item[],
  names: readonly string[],
): Item[] {
  return names.map((name) => {
    const item = items.find((each) => each.name === name);
    if (!item) throw new Error(`Nothing is named ${name}`);
    return item;
  });
}
