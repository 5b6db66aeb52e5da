/** The `tags` observation: the tag of each row of `entities` and of `resources`, or 0 for padding. */
import { tagOfResource } from "../../../src/game/index.js";
import type { MatchLayout } from "../layout.js";
import type { ObservationEncoder } from "./encoder.js";
import { frameOf } from "./frame.js";
import { believesInResource, Row, resourceRows, Table } from "./table.js";

export function tagObservation(layout: MatchLayout, rows: number): ObservationEncoder[] {
  const table = new Table(layout, rows);
  const common = { dtype: "int32", low: 0, high: 2 ** 31 - 1, fields: [] } as const;
  const resources = resourceRows(layout);
  return [
    {
      spec: { name: "entity_tags", shape: [rows], ...common },
      write(seat, out, offset) {
        const { count, kinds, items } = table.fill(seat);
        out.fill(0, offset + count, offset + rows);
        for (let row = 0; row < count; row++)
          out[offset + row] = kinds[row] === Row.Remembered ? seat.g.memoryTag(items[row]) : seat.g.tag(items[row]);
      },
    },
    {
      spec: { name: "resource_tags", shape: [resources], ...common },
      write(seat, out, offset) {
        const listed = frameOf(seat).resources;
        for (let row = 0; row < resources; row++)
          out[offset + row] =
            row < listed.length && believesInResource(seat, listed[row]) ? tagOfResource(listed[row]) : 0;
      },
    },
  ];
}
