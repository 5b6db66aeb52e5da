/** The members of an enum of offsets, in order. One enum then both names the fields and places their writes. */
export function fieldNames(offsets: object): string[] {
  return Object.keys(offsets).filter((key) => Number.isNaN(Number(key)));
}
