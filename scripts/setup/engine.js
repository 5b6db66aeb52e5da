/** Compiles src/engine with AssemblyScript, and writes the module and its records' layouts for src/game to import. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "./run.js";
import { isOlderThan } from "./staleness.js";

const OUT = join(ROOT, "src", "game", "compiled");
const SOURCES = [
  "src/engine",
  "src/catalog/kinds.ts",
  "src/core/fixed.ts",
  "scripts/setup/engine.js",
  "package-lock.json",
];
// `--debug` keeps the functions' names, for stacks and profiles.
const COMMON = [
  ...["--runtime", "stub", "--enable", "simd", "--importMemory", "--zeroFilledMemory", "--debug"],
  // It warns of vectors that a file exports, though the module exports none.
  ...["--disableWarning", "112"],
];
/** The release comes last, since its file marks the build as done. */
const BUILDS = { debug: ["-O2"], release: ["-O3", "--noAssert"] };
const WIDTHS = {
  I32: { bytes: 4, types: ["i32", "u32"] },
  I16: { bytes: 2, types: ["i16"] },
  U8: { bytes: 1, types: ["u8", "bool"] },
};

/** @typedef {{ name: string, fields: [name: string, offset: number, type: string][], size: number }} RecordLayout */
/** @import { Program } from "assemblyscript" */
/** @import Binaryen from "assemblyscript/binaryen" */
/** @typedef {Binaryen.Module} Module */
/** @typedef {typeof import("assemblyscript")} Compiler */

/**
 * TypeScript names an import by the `.js` file that it would become, where AssemblyScript looks for `.js.ts`.
 * @param {string} name
 * @param {string} folder
 */
function readFile(name, folder) {
  const path = resolve(folder, name.replace(/\.js\.ts$/, ".ts"));
  return existsSync(path) ? readFileSync(path, "utf8") : null;
}

/**
 * @param {Compiler} compiler
 * @param {Program} program
 * @returns {RecordLayout[]}
 */
function recordsOf({ Class, PropertyPrototype }, program) {
  return [...program.instancesByName.values()]
    .filter((each) => each instanceof Class)
    .filter((record) => record.internalName.startsWith("src/engine/state/") && !record.typeArguments)
    .map((record) => ({
      name: record.name,
      size: 4 * Math.ceil(record.nextMemoryOffset / 4),
      fields: [...(record.members?.values() ?? [])]
        .flatMap((member) => (member instanceof PropertyPrototype && member.instance ? [member.instance] : []))
        .map((field) => [field.name, field.memoryOffset, field.type.toString()]),
    }));
}

/**
 * An entity's arrays follow its record, so it takes more room than its fields.
 * @param {typeof Binaryen} binaryen
 * @param {Module} module
 */
function entitySizeIn(binaryen, module) {
  const { init } = binaryen.getGlobalInfo(module.getGlobal("src/engine/state/entity.js/ENTITY_SIZE"));
  return Number(/** @type {{ value: unknown }} */ (/** @type {unknown} */ (binaryen.getExpressionInfo(init))).value);
}

/**
 * The members of a TypeScript interface for the module's exports.
 * @param {Compiler} compiler
 * @param {Program} program
 */
function exportsOf({ FunctionPrototype }, program) {
  return [...(program.filesByName.get("src/engine/index")?.exports ?? [])].map(([name, element]) => {
    const instance = element instanceof FunctionPrototype && element.instances?.get("");
    if (!instance) return `readonly ${name}: { readonly value: number };`;
    const { parameterTypes, returnType } = instance.signature;
    const parameters = parameterTypes.map(
      (type, i) => `${instance.getParameterName(i)}: ${type.isBooleanValue ? "0 | 1" : "number"}`,
    );
    return `${name}(${parameters.join(", ")}): ${returnType.toString() === "void" ? "void" : "number"};`;
  });
}

/**
 * For each width of field, an enum of where the fields lie in an array of that width. A bundler writes the values of an
 * enum into the code that uses them.
 * @param {RecordLayout} record
 */
function layoutSource({ name, fields, size }) {
  const enums = Object.entries(WIDTHS).flatMap(([suffix, { bytes, types }]) => {
    const members = fields
      .filter(([, , type]) => types.includes(type))
      .map(([field, at]) => `${field} = ${at / bytes}`);
    return members.length > 0 ? [`export enum ${name}${suffix} { ${members.join(", ")}, SIZE = ${size / bytes} }`] : [];
  });
  const byName = JSON.stringify(Object.fromEntries(fields.map(([field, at, type]) => [field, [at, type]])));
  return [...enums, `export const ${name}Layout = { size: ${size}, fields: ${byName} } as const;`].join("\n");
}

/**
 * V8 inlines no WebAssembly, and the compiler inlines only small functions without loops.
 * @param {typeof Binaryen} binaryen
 * @param {Module} module
 */
function inlineFurther(binaryen, module) {
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setDebugInfo(true);
  // Otherwise a load whose value is not used must stay, such as that of a length for an assertion that is left out.
  binaryen.setTrapsNeverHappen(true);
  module.optimize();
  binaryen.setAlwaysInlineMaxSize(400);
  binaryen.setFlexibleInlineMaxSize(400);
  binaryen.setAllowInliningFunctionsWithLoops(true);
  module.runPasses(["inlining-optimizing", "inlining-optimizing"]);
}

/**
 * @param {string} name
 * @param {string} source
 */
function write(name, source) {
  writeFileSync(join(OUT, name), `// Written by scripts/setup/engine.js from src/engine.\n${source}\n`);
}

export async function buildEngine() {
  if (!isOlderThan(join(OUT, "release.ts"), SOURCES)) return;
  console.error("Compiling the engine");
  // They may have been installed only a moment ago.
  const compiler = await import("assemblyscript");
  const asc = await import("assemblyscript/asc");
  const { default: binaryen } = await import("assemblyscript/binaryen");
  class Describe {
    /** @param {Module} module */
    afterCompile(module) {
      // The compiler gives each transform its program.
      const { program } = /** @type {{ program: Program }} */ (/** @type {unknown} */ (this));
      const layouts = recordsOf(compiler, program).map((record) =>
        record.name === "Entity" ? { ...record, size: entitySizeIn(binaryen, module) } : record,
      );
      write("layouts.ts", layouts.map(layoutSource).join("\n"));
      write("exports.ts", `export interface EngineExports {\n  ${exportsOf(compiler, program).join("\n  ")}\n}`);
      if (program.options.noAssert) inlineFurther(binaryen, module);
    }
  }
  mkdirSync(OUT, { recursive: true });
  for (const [name, flags] of Object.entries(BUILDS)) {
    const { error } = await asc.main(["src/engine/index.ts", "--baseDir", ROOT, "-o", name, ...COMMON, ...flags], {
      stderr: process.stderr,
      readFile,
      writeFile: (_, bytes) =>
        write(`${name}.ts`, `export const MODULE: string = "${Buffer.from(bytes).toString("base64")}";`),
      // The compiler takes a class here, though its own types ask for an instance.
      transforms: [/** @type {never} */ (Describe)],
    });
    if (error) throw error;
  }
}

/**
 * Makes a bundle use the build that checks bounds.
 * @satisfies {import("rolldown").Plugin}
 */
export const DEBUG_ENGINE = {
  name: "debug-engine",
  resolveId: (source) => (source.endsWith("/compiled/release.js") ? join(OUT, "debug.ts") : null),
};
