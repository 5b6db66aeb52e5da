/**
 * An instance of the engine, with the memory that its games lie in. A WebAssembly memory never shrinks and holds at most
 * 4 GiB, so games are spread over heaps of a fixed size. A heap is collected as garbage once none of its games is in use.
 */
import { installCatalog } from "./catalog-image.js";
import type { EngineExports } from "./compiled/exports.js";
import { MODULE } from "./compiled/release.js";

const PAGE = 2 ** 16;
/** The first is small, for a program with one game. Each is twice the last, since it takes gigabytes of addresses. */
const FIRST_HEAP_BYTES = 8 * 2 ** 20;
const LARGEST_HEAP_BYTES = 128 * 2 ** 20;
const CACHE_LINE = 64;

let compiled: WebAssembly.Module | undefined;
let newest: Heap | undefined;

export class Heap {
  readonly engine: EngineExports;
  readonly view: DataView;
  readonly u8: Uint8Array;
  readonly i16: Int16Array;
  readonly i32: Int32Array;
  /** Room for one record that belongs to no game. */
  readonly scratch: number;
  /** Of tables that are the same for all its games. */
  readonly typesAddress: number;
  readonly productsAddress: number;
  readonly weaponsAddress: number;
  readonly foundSlotsAddress: number;
  /** The game that the engine is working on. */
  selected: object | undefined = undefined;
  private end: number;

  constructor(bytes: number) {
    const memory = new WebAssembly.Memory({ initial: bytes / PAGE, maximum: bytes / PAGE });
    this.view = new DataView(memory.buffer);
    this.u8 = new Uint8Array(memory.buffer);
    this.i16 = new Int16Array(memory.buffer);
    this.i32 = new Int32Array(memory.buffer);
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(MODULE), (character) => character.charCodeAt(0)));
    const abort = (message: number, file: number, line: number) => {
      throw new Error(`${this.textAt(message)} (${this.textAt(file).replace(".js.ts", ".ts")}:${line})`);
    };
    this.engine = new WebAssembly.Instance(compiled, { env: { memory, abort } }).exports as EngineExports;
    this.end = this.engine.placeNoBonuses(installCatalog(this.engine, this.view, this.engine.firstFreeAddress()));
    this.scratch = this.take(CACHE_LINE);
    this.typesAddress = this.addressOf(this.engine.unitTypes);
    this.productsAddress = this.addressOf(this.engine.products);
    this.weaponsAddress = this.addressOf(this.engine.weapons);
    this.foundSlotsAddress = this.addressOf(this.engine.foundSlots);
  }

  /** Where the elements of one of the engine's columns or tables are, for the selected game. */
  addressOf(array: { readonly value: number }): number {
    return this.i32[array.value >> 2];
  }

  hasRoomFor(bytes: number): boolean {
    return this.end + CACHE_LINE + bytes <= this.u8.length;
  }

  /** The address of that many bytes, all zero. */
  take(bytes: number): number {
    const address = Math.ceil(this.end / CACHE_LINE) * CACHE_LINE;
    this.end = address + bytes;
    return address;
  }

  /** AssemblyScript keeps a string's length in bytes just before it. */
  private textAt(address: number): string {
    return new TextDecoder("utf-16le").decode(this.u8.subarray(address, address + this.i32[(address >> 2) - 1]));
  }
}

export function heapWithRoomFor(bytes: number): Heap {
  newest ??= new Heap(FIRST_HEAP_BYTES);
  if (!newest.hasRoomFor(bytes)) newest = new Heap(Math.min(LARGEST_HEAP_BYTES, 2 * newest.u8.length));
  return newest;
}
