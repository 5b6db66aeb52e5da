/** `policies.tsv`: a row for each policy, with what it scored in the real game. */
import { dirname, isAbsolute, join } from "node:path";
import { type Info, parse } from "csv-parse/sync";
import { z } from "zod";
import { readText } from "../../envs/files/text.js";
import { checkValue } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";

const REQUIRED = ["file", "map", "real_win_rate"];
const EMPTY_CELL = /^(|-|n\/?a)$/i;

/** Text that is no number stays text, for the schema to explain. */
function numberOf(cell: unknown): unknown {
  const [, digits, percent] = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(%?)$/i.exec(String(cell)) ?? [];
  return digits ? Number(digits) / (percent ? 100 : 1) : cell;
}

const share = z.preprocess(numberOf, z.number().min(0).max(1));
const rowSchema = z.object({
  file: z.string(),
  map: z.string(),
  real_win_rate: share,
  firm: z.stringbool().default(false),
  real_length: z.preprocess(numberOf, z.number().min(1)).optional(),
  real_return: z.preprocess(numberOf, z.number()).optional(),
  epsilon: share.default(0),
});

export type PolicyRow = z.output<typeof rowSchema>;

function parseRows(path: string): { record: string[]; info: Info }[] {
  const text = readText(path);
  try {
    const rows: unknown = parse(text, {
      delimiter: "\t",
      record_delimiter: ["\r\n", "\n", "\r"],
      comment: "#",
      comment_no_infix: true,
      info: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_records_with_empty_values: true,
    });
    return rows as ReturnType<typeof parseRows>;
  } catch (error) {
    throw new InputError((error as Error).message);
  }
}

function columnName(cell: string): string {
  return cell.trim().toLowerCase().replace(/[ -]+/g, "_");
}

/** An empty cell takes its default. Other columns are the user's own notes. Files are found from the table's folder. */
export function readPolicyTable(path: string): PolicyRow[] {
  const all = parseRows(path);
  // A title may stand above the heading.
  const [heading, ...rows] = all.slice(
    Math.max(
      0,
      all.findIndex(({ record }) => record.map(columnName).includes("map")),
    ),
  );
  const names = (heading?.record ?? []).map(columnName);
  const missing = REQUIRED.filter((name) => !names.includes(name));
  if (missing.length > 0)
    throw new InputError(`the heading must name the columns, with tabs between them; it lacks ${missing.join(", ")}`);
  const twice = Object.keys(rowSchema.shape).find((name) => names.indexOf(name) !== names.lastIndexOf(name));
  if (twice) throw new InputError(`two columns are named ${twice}`);
  if (rows.length === 0) throw new InputError("it lists no policy");
  return rows.map(({ record, info }) => {
    const cells = record.map((cell, i) => [names[i], cell.trim()]).filter(([, cell]) => !EMPTY_CELL.test(cell));
    if (cells.some(([name]) => name === undefined))
      throw new InputError(`line ${info.lines}: more cells than the heading has columns`);
    const known = cells.filter(([name]) => Object.hasOwn(rowSchema.shape, name));
    const row = checkValue(Object.fromEntries(known), rowSchema, `line ${info.lines}`);
    return { ...row, file: isAbsolute(row.file) ? row.file : join(dirname(path), row.file) };
  });
}
