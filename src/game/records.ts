/** Writes plain objects into the engine's memory, in the layouts that its compiler chose. */

export interface Layout {
  readonly size: number;
  readonly fields: Readonly<Record<string, readonly [offset: number, type: string]>>;
}

/** A value for every field, so that one that is added to the engine cannot be forgotten here. */
export type Values<Of extends Layout> = Readonly<Record<keyof Of["fields"], number | boolean>>;

export function writeRecord<Of extends Layout>(view: DataView, address: number, layout: Of, values: Values<Of>): void {
  for (const name in layout.fields) {
    const [offset, type] = layout.fields[name];
    const value = Number(values[name]);
    if (type === "f64") view.setFloat64(address + offset, value, true);
    else if (type === "bool" || type === "u8") view.setUint8(address + offset, value);
    else if (type === "i16") view.setInt16(address + offset, value, true);
    else view.setInt32(address + offset, value, true);
  }
}
