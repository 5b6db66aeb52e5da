import { appendFileSync, existsSync, statSync, truncateSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { writeAtomically } from "../../envs/files/atomic-write.js";
import { readText } from "../../envs/files/text.js";
import { InputError } from "../../src/core/errors.js";

type Cells = Record<string, string>;

/** A CSV table that grows by rows, and has a `steps` column. */
export class ProgressFile {
  private readonly columns: string[];

  /** Keeps the file's rows up to `resumeAt` steps, with any columns that only they have. */
  constructor(
    private readonly path: string,
    columns: readonly string[],
    resumeAt: number,
  ) {
    const kept = readRows(path).filter((row) => Number(row.steps) <= resumeAt);
    this.columns = [...new Set([...columns, ...Object.keys(kept[0] ?? {})])];
    writeAtomically(path, [stringify([this.columns, ...kept.map((row) => this.inOrder(row))])]);
  }

  add(row: Record<string, number>): void {
    const { size } = statSync(this.path);
    try {
      appendFileSync(this.path, stringify([this.inOrder(row)]));
    } catch (error) {
      // A full disk may have taken half the row.
      truncateSync(this.path, size);
      throw error;
    }
  }

  private inOrder(row: Record<string, unknown>): unknown[] {
    return this.columns.map((column) => row[column]);
  }
}

function readRows(path: string): Cells[] {
  if (!existsSync(path)) return [];
  const text = readText(path);
  const wholeLines = text.slice(0, text.lastIndexOf("\n") + 1);
  try {
    const rows = parse<Cells>(wholeLines, {
      columns: true,
      skip_empty_lines: true,
      record_delimiter: ["\r\n", "\n"],
    });
    const bad = rows.findIndex((row) => !row.steps || !Number.isFinite(Number(row.steps)));
    if (bad >= 0) throw new Error(`row ${bad + 1} has no number under "steps"`);
    return rows;
  } catch (error) {
    throw new InputError(`Cannot continue ${path}: ${(error as Error).message}. Repair it, or move it away.`);
  }
}
