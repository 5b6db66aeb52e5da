/** Parses YAML or JSON text that a person typed, and remembers where each value stood. */
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  parseDocument,
  type Scalar,
  visit,
} from "yaml";
import { InputError } from "./errors.js";
import { fold, type Path, quote } from "./spelling.js";

const MAX_LENGTH = 1_000_000;
/** It bounds the parser's time, and is about twice what the largest map needs. */
const MAX_TOKENS = 60_000;

export interface YamlFile {
  readonly value: unknown;
  lineOf(path: Path): number | undefined;
  textOf(path: Path): string | undefined;
}

export function parseYamlFile(text: string, fileName: string): YamlFile {
  const tooLarge = (limit: string) => new InputError(`${fileName}: the file is too large; the limit is ${limit}`);
  if (text.length > MAX_LENGTH) throw tooLarge(`${MAX_LENGTH} characters`);
  // The parser knows neither a lone CR nor the no-break spaces of text pasted from a web page.
  const plain = text.replace(/\r(?!\n)/g, "\n").replaceAll("\u00a0", " ");
  let tokens = 0;
  for (const _ of new Lexer().lex(plain)) if (++tokens > MAX_TOKENS) throw tooLarge(`${MAX_TOKENS} tokens`);

  const lineCounter = new LineCounter();
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line;
  // The parser's own check for repeated keys takes quadratic time.
  const document = parseDocument(plain, { lineCounter, prettyErrors: false, logLevel: "error", uniqueKeys: false });
  const [error] = document.errors;
  if (error) throw new InputError(`${fileName}:${lineAt(error.pos[0])}: not valid YAML or JSON: ${error.message}`);
  let value: unknown;
  let repeated: Scalar | undefined;
  try {
    repeated = repeatedKey(document);
    value = document.toJS();
  } catch (cause) {
    throw new InputError(`${fileName}: not valid YAML or JSON: ${(cause as Error).message}`);
  }
  if (repeated) {
    throw new InputError(`${fileName}:${lineAt(repeated.range?.[0])}: the key ${quote(repeated.value)} is given twice`);
  }
  if (value === null) throw new InputError(`${fileName}: the file is empty`);
  return {
    value,
    lineOf(path) {
      const { start } = locate(document.contents, path);
      return start === undefined ? undefined : lineAt(start);
    },
    textOf(path) {
      const { node } = locate(document.contents, path);
      return isScalar(node) ? node.source : undefined;
    },
  };
}

function repeatedKey(document: Document): Scalar | undefined {
  let repeated: Scalar | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      const keys = items.map(({ key }) => key).filter(isScalar);
      repeated ??= keys.find(({ value }) => seen.has(value) || !seen.add(value));
    },
  });
  return repeated;
}

/** The YAML node at a path, and the offset of the last step of the path that the text has. */
function locate(root: unknown, path: Path): { node: unknown; start?: number } {
  let node = root;
  let start: number | undefined;
  for (const step of path) {
    let marker: unknown;
    if (isMap(node)) {
      const pair =
        node.items.find(({ key }) => String(key) === step) ??
        node.items.find(({ key }) => fold(String(key)) === fold(String(step)));
      [marker, node] = [pair?.key, pair?.value];
    } else {
      marker = node = isSeq(node) ? node.items[Number(step)] : undefined;
    }
    if (isNode(marker)) start = marker.range?.[0];
  }
  return { node, start };
}
