/**
 * Arrays over raw memory. The engine allocates nothing while it runs: `src/game` places the catalog and each game, and
 * scratch is set aside as the module starts. The debug build checks every index.
 */

/** Integers of any width, read and written as `i32`. */
@unmanaged
export class Column<T> {
  [key: number]: i32;
  data: usize;
  length: i32;

  @inline
  @operator("[]")
  get(index: i32): i32 {
    assert(u32(index) < u32(this.length), "A column was read out of bounds");
    return load<T>(this.data + usize(index) * sizeof<T>()) as i32;
  }

  @inline
  @operator("[]=")
  set(index: i32, value: i32): void {
    assert(u32(index) < u32(this.length), "A column was written out of bounds");
    store<T>(this.data + usize(index) * sizeof<T>(), value as T);
  }

  fill(value: i32): void {
    for (let i = 0; i < this.length; i++) this.set(i, value);
  }
}

/** A column whose elements follow its length. Over `memory.data`, their address is a constant in the code. */
@unmanaged
export class StaticColumn<T> {
  [key: number]: i32;
  length: i32;

  @inline
  @operator("[]")
  get(index: i32): i32 {
    assert(u32(index) < u32(this.length), "A column was read out of bounds");
    return load<T>(changetype<usize>(this) + usize(index) * sizeof<T>(), HEADER) as i32;
  }

  @inline
  @operator("[]=")
  set(index: i32, value: i32): void {
    assert(u32(index) < u32(this.length), "A column was written out of bounds");
    store<T>(changetype<usize>(this) + usize(index) * sizeof<T>(), value as T, HEADER);
  }

  get data(): usize {
    return changetype<usize>(this) + HEADER;
  }
}

/** From one record to the next in a `Table`. */
export function strideOf<T>(): usize {
  return (offsetof<T>() + 3) & ~3;
}

/** Records that lie end to end. */
@unmanaged
export class Table<T> {
  data: usize;
  length: i32;

  @inline
  at(index: i32): T {
    assert(u32(index) < u32(this.length), "A table was read out of bounds");
    return changetype<T>(this.data + usize(index) * strideOf<T>());
  }

  copy(to: i32, from: i32): void {
    memory.copy(changetype<usize>(this.at(to)), changetype<usize>(this.at(from)), offsetof<T>());
  }
}

/** A table whose records follow its length, as the elements of a `StaticColumn` do. */
@unmanaged
export class StaticTable<T> {
  length: i32;

  @inline
  at(index: i32): T {
    assert(u32(index) < u32(this.length), "A table was read out of bounds");
    return changetype<T>(changetype<usize>(this) + HEADER + usize(index) * strideOf<T>());
  }
}

/** The bytes of a `Column` or a `Table` itself. */
export const HEADER = 8;

/** Points a `Column` or a `Table` at its elements. */
export function bind(array: usize, data: usize, length: i32): void {
  changetype<Column<u8>>(array).data = data;
  changetype<Column<u8>>(array).length = length;
}

export function alignUp(address: usize): usize {
  return (address + 15) & ~15;
}

let scratchEnd: usize = alignUp(__heap_base);

/** Where the memory that `src/game` hands out begins. */
export function firstFreeAddress(): usize {
  return scratchEnd;
}

/** Scratch is shared by all the games in one memory, so nothing in it may outlast a call into the engine. */
export function allocateScratch(bytes: usize): usize {
  const address = scratchEnd;
  scratchEnd = alignUp(address + bytes);
  return address;
}

function scratchArray(length: i32, elementSize: usize): usize {
  const array = allocateScratch(usize(length) * elementSize + HEADER);
  bind(array, array + HEADER, length);
  return array;
}

export function scratchColumn<T>(length: i32): Column<T> {
  return changetype<Column<T>>(scratchArray(length, sizeof<T>()));
}

export function scratchTable<T>(length: i32): Table<T> {
  return changetype<Table<T>>(scratchArray(length, strideOf<T>()));
}

export function scratchRecord<T>(): T {
  return changetype<T>(allocateScratch(offsetof<T>()));
}
