/** Reads the game's XML catalogs, and resolves each entry through its class defaults, its parents and the layers. */
import { existsSync, readFileSync } from "node:fs";
import { parseXml, XmlElement } from "@rgrove/parse-xml";

const FOLDER = "../shared/game-data";
const LADDER_LAYERS = ["core", "liberty", "swarm", "void", "voidmulti"];

/** The XML has no schema. A field without an index is appended to these lists, and replaces any other. */
const LISTS =
  /Array$|^(CardLayouts|LayoutButtons|MotionPhases|Rows|Sets|(Return)?Movers|Offset|ExternalAngle|BuiltOn|Line)$/;

/** An entry, or a field of one. Every field is a table by index, and a plain one has only the index `0`. */
export class Field {
  value: string | undefined;
  readonly fields = new Map<string, Map<string, Field>>();

  /** Follows a path such as `Cost.Vital[Energy]`. What is absent is an empty field. */
  at(path: string): Field {
    return path.split(".").reduce<Field>((field, step) => {
      const [name, index = "0"] = step.split(/[[\]]/);
      return field.fields.get(name)?.get(index) ?? new Field();
    }, this);
  }

  text(path: string): string | undefined {
    return this.at(path).value || undefined;
  }

  number(path: string): number {
    return Number(this.text(path) ?? 0);
  }

  indexed(name: string): [string, Field][] {
    return [...(this.fields.get(name) ?? [])];
  }

  list(name: string): Field[] {
    return this.indexed(name).map(([, field]) => field);
  }

  /** The indexes of the flags that are set. */
  flags(name: string): string[] {
    return this.indexed(name).flatMap(([index, { value }]) => (value === "1" ? [index] : []));
  }
}

export class Entry extends Field {
  constructor(
    readonly id: string,
    /** Such as `CAbilTrain`. */
    readonly kind: string,
  ) {
    super();
  }
}

function elementsOf(parent: XmlElement): XmlElement[] {
  return parent.children.filter((child) => child instanceof XmlElement);
}

function slotOf(field: Field, name: string, index: string | undefined, isList: boolean): Field {
  const table = field.fields.get(name) ?? new Map<string, Field>();
  const key = index ?? String(isList ? Math.max(-1, ...[...table.keys()].map(Number).filter(Number.isFinite)) + 1 : 0);
  const slot = table.get(key) ?? new Field();
  field.fields.set(name, table.set(key, slot));
  return slot;
}

function apply(field: Field, element: XmlElement, kind: string, tokens: Record<string, string>): void {
  const filled = (text: string) => text.replace(/##(\w+)##/g, (token, name) => tokens[name] ?? token);
  // Only training lists several units.
  const isList = (name: string) => LISTS.test(name) || (name === "Unit" && kind === "CAbilTrain");
  for (const [name, text] of Object.entries(element.attributes)) {
    if (name === "value") field.value = filled(text);
    else if (/^[A-Z]/.test(name)) slotOf(field, name, undefined, isList(name)).value = filled(text);
  }
  for (const child of elementsOf(element)) {
    const { index, removed } = child.attributes;
    if (removed === "1") field.fields.get(child.name)?.delete(index);
    else apply(slotOf(field, child.name, index, isList(child.name)), child, kind, tokens);
  }
}

/** One kind of entry, such as `Unit` or `Abil`. */
export class Catalog {
  /** By id, in the order of the layers. A class's defaults go by the name of the class. */
  private readonly definitions = new Map<string, XmlElement[]>();
  private readonly resolved = new Map<string, Entry>();

  constructor(
    private readonly name: string,
    layers = LADDER_LAYERS,
  ) {
    const files = layers.map((layer) => `${FOLDER}/${layer}/${name}Data.xml`).filter(existsSync);
    if (files.length === 0) throw new Error(`${FOLDER} has no ${name}Data.xml`);
    for (const element of files.flatMap((file) =>
      elementsOf(parseXml(readFileSync(file, "utf8")).root as XmlElement),
    )) {
      if (element.name === "const") continue;
      const id = element.attributes.id ?? element.name;
      // A definition of another class starts afresh.
      const earlier = (this.definitions.get(id) ?? []).filter((each) => each.name === element.name);
      this.definitions.set(id, [...earlier, element]);
    }
  }

  get ids(): string[] {
    return [...this.definitions].flatMap(([id, [first]]) => (first.attributes.default === "1" ? [] : [id]));
  }

  has(id: string | undefined): id is string {
    return id !== undefined && this.definitions.has(id);
  }

  get(id: string): Entry {
    const known = this.resolved.get(id);
    if (known) return known;
    const chain = this.chainOf(id);
    const entry = new Entry(id, chain[chain.length - 1].name);
    const tokens = Object.assign({}, ...chain.map(({ attributes }) => attributes));
    for (const element of chain) apply(entry, element, entry.kind, tokens);
    this.resolved.set(id, entry);
    return entry;
  }

  /** All the definitions that make an entry, the most general first. */
  private chainOf(id: string): XmlElement[] {
    const own = this.definitions.get(id);
    if (!own) throw new Error(`The game's data has no ${this.name} named ${id}`);
    const parent = own.findLast(({ attributes }) => attributes.parent)?.attributes.parent;
    if (parent) return [...this.chainOf(parent), ...own];
    // CAbilEffectTarget takes the defaults of CAbil, then of CAbilEffect, then its own.
    const words = own[0].name.split(/(?=[A-Z])/);
    const classes = words.map((_, i) => words.slice(0, i + 1).join(""));
    return [...classes.flatMap((name) => this.definitions.get(name) ?? []), ...own];
  }
}
