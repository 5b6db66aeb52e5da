/** The `select` action space: a `raw` order, to any set of rows. */
import type { CheckResult } from "../../../src/game/index.js";
import { type ActionSpec, maskSize } from "../../core/spaces.js";
import type { ActionEncoder } from "./encoder.js";
import { Part, type RawActions } from "./raw-actions.js";
import { Group, isInGroup } from "./raw-groups.js";
import type { Seat } from "./seat.js";
import type { Table } from "./table.js";

/** The components that it shares with `raw`. One for each row follows them. */
const SHARED = [Part.Order, Part.Target, Part.X, Part.Y, Part.Queue];

export class SelectActions<S extends Seat> implements ActionEncoder<S> {
  readonly spec: ActionSpec;
  readonly hasCommander = false;
  readonly components: readonly string[];
  private readonly rows: number;
  private readonly rawMask: Uint8Array;
  /** The views of `rawMask` for the shared components. */
  private readonly sharedMasks: readonly Uint8Array[];
  private readonly rawAction: Int32Array;

  constructor(
    private readonly raw: RawActions<S>,
    private readonly table: Table,
  ) {
    const { sizes, names, uses = {} } = raw.spec;
    const spans = SHARED.map((part) => [part, part + 1].map((end) => maskSize({ sizes: sizes.slice(0, end) })));
    const rows = Array.from({ length: sizes[Part.Unit] }, (_, row) => `row${row}`);
    const withRows = (parts: readonly string[]) =>
      parts.flatMap((part) => (part === "unit" ? "rows" : part === "group" ? [] : part));
    this.rows = rows.length;
    this.components = [...SHARED.map((part) => raw.components[part]), ...rows];
    this.spec = {
      kind: "multiDiscrete",
      sizes: [...SHARED.map((part) => sizes[part]), ...rows.map(() => 2)],
      names: [...spans.flatMap((span) => names.slice(...span)), ...rows.flatMap((row) => [`${row}.no`, `${row}.yes`])],
      uses: Object.fromEntries(Object.entries(uses).map(([order, parts]) => [order, withRows(parts)])),
    };
    this.rawMask = new Uint8Array(names.length);
    this.sharedMasks = spans.map((span) => this.rawMask.subarray(...span));
    this.rawAction = new Int32Array(sizes.length);
  }

  writeMask(seat: S, mask: Uint8Array, offset: number): void {
    this.raw.writeMask(seat, this.rawMask, 0);
    let at = offset;
    for (const part of this.sharedMasks) {
      mask.set(part, at);
      at += part.length;
    }
    const { own } = this.table.fill(seat);
    for (let row = 0; row < this.rows; row++, at += 2) {
      mask[at] = 1;
      mask[at + 1] = row < own ? 1 : 0;
    }
  }

  check(seat: S, actions: Int32Array, offset: number): CheckResult {
    return this.raw.check(seat, this.asRaw(actions, offset, this.selectedIn(actions, offset)), 0);
  }

  perform(seat: S, actions: Int32Array, offset: number): CheckResult {
    const selected = this.selectedIn(actions, offset);
    return this.raw.perform(seat, this.asRaw(actions, offset, selected), 0, selected);
  }

  writeExpertAction(seat: S, actions: Int32Array, offset: number): void {
    const { rawAction } = this;
    this.raw.writeExpertAction(seat, rawAction, 0);
    actions.set(
      SHARED.map((part) => rawAction[part]),
      offset,
    );
    const { own, items } = this.table.fill(seat);
    const chosen = items[rawAction[Part.Unit]];
    for (let row = 0; row < this.rows; row++) {
      const isMember =
        rawAction[Part.Order] > 0 && row < own && isInGroup(seat, rawAction[Part.Group], chosen, items[row]);
      actions[offset + SHARED.length + row] = isMember ? 1 : 0;
    }
  }

  private selectedIn(actions: Int32Array, offset: number): number[] {
    const selected: number[] = [];
    for (let row = 0; row < this.rows; row++) if (actions[offset + SHARED.length + row]) selected.push(row);
    return selected;
  }

  /** The player's own rows come first, so the last that is selected stands for all in `raw`'s check. */
  private asRaw(actions: Int32Array, offset: number, selected: readonly number[]): Int32Array {
    SHARED.forEach((part, i) => {
      this.rawAction[part] = actions[offset + i];
    });
    this.rawAction[Part.Unit] = selected.at(-1) ?? 0;
    this.rawAction[Part.Group] = Group.Unit;
    return this.rawAction;
  }
}
