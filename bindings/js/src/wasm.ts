// One instance of the library: its memory, and room in it for the arguments of a call.
import { GroundworkError } from "./error.js";
import { gw_error, gw_status } from "./generated/layouts.js";
import type { Exports } from "./generated/raw.js";

/** An address in the library's memory. None is ever handed to the package's users. */
export type Pointer = number;

/** What ../wasm adds to the library's own functions. */
interface Extras {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(block: Pointer): void;
  heapInUse(): number;
  useFiles(host: Pointer, extension: Pointer): void;
  useObserver(host: Pointer): void;
  useCancelFlag(extension: Pointer, flag: Pointer): void;
  useProgress(recipeOptions: Pointer): void;
  addName(add: Pointer, names: Pointer, name: Pointer): void;
  runCommand(count: number, words: Pointer): number;
}

/** What the library may ask during one call. */
export interface Callbacks {
  read?(path: string): Uint8Array | null;
  list?(path: string): string[] | null;
  opening?(path: string): void;
  progress?(done: number, total: number): boolean;
}

interface NumbersConstructor<T> {
  new (buffer: ArrayBuffer, start?: number, length?: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

type Writer<T> = (m: Wasm, at: Pointer, value: T) => void;

const STACK_SIZE = 64 * 1024;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Wasm {
  c!: Exports & Extras;
  /** Growth replaces these two, so they must not be kept across a call or an allocation. */
  bytes!: Uint8Array<ArrayBuffer>;
  private view!: DataView;

  /** The gw_host of the call that is being made, or 0. */
  host: Pointer = 0;
  callbacks: Callbacks = {};
  /** What a callback threw. It waits here, since it must not unwind through the library. */
  thrown: { reason: unknown } | null = null;

  /** While this byte is set, a call that was given it as its canceller stops. */
  cancelFlag: Pointer = 0;

  private error: Pointer = 0;
  private emptyText: Pointer = 0;
  // Arguments go on a small stack. One that does not fit gets a block of its own, and a place on
  // `spilled`. A mark counts the stack's bytes and the spilled blocks in one number.
  private stack: Pointer = 0;
  private used = 0;
  private spilled: Pointer[] = [];

  start(instance: WebAssembly.Instance): void {
    this.c = instance.exports as unknown as Exports & Extras;
    this.refreshViews();
    this.c._initialize();
    this.stack = this.malloc(STACK_SIZE);
    this.error = this.malloc(gw_error.sizeof);
    this.emptyText = this.allocate(1);
    this.cancelFlag = this.allocate(1);
  }

  refreshViews(): void {
    this.bytes = new Uint8Array(this.c.memory.buffer);
    this.view = new DataView(this.c.memory.buffer);
  }

  private malloc(size: number): Pointer {
    const block = size < 2 ** 31 ? this.c.malloc(size) : 0;
    if (!block) throw new GroundworkError("out_of_memory", "error: out of memory");
    return block;
  }

  /** Room that lasts until the release of an earlier mark. Its content is not defined. */
  reserve(size: number): Pointer {
    if (this.used + size < STACK_SIZE - 8) {
      const at = this.stack + this.used;
      this.used += (size + 8) & ~7;
      return at;
    }
    const block = this.malloc(size + 1);
    this.spilled.push(block);
    return block;
  }

  /** The same, but all zero. */
  allocate(size: number): Pointer {
    const at = this.reserve(size);
    this.bytes.fill(0, at, at + size);
    return at;
  }

  mark(): number {
    return this.spilled.length * 2 * STACK_SIZE + this.used;
  }

  release(mark: number): void {
    this.used = mark % (2 * STACK_SIZE);
    while (this.spilled.length * 2 * STACK_SIZE > mark) this.c.free(this.spilled.pop() ?? 0);
  }

  /** Frees what the work allocates, once it has ended. */
  scoped<T>(work: () => T): T {
    const mark = this.mark();
    try {
      return work();
    } finally {
      this.release(mark);
    }
  }

  /** Keeps what the work allocates, until the function that is returned with its result is called. */
  lasting<T>(work: () => T): [T, () => void] {
    const { used, spilled } = this;
    const blocks: Pointer[] = [];
    const free = () => {
      for (const block of blocks.splice(0)) this.c.free(block);
    };
    [this.used, this.spilled] = [STACK_SIZE, blocks];
    try {
      return [work(), free];
    } catch (error) {
      free();
      throw error;
    } finally {
      [this.used, this.spilled] = [used, spilled];
    }
  }

  put<T>(size: number, write: Writer<T>, value: T): Pointer {
    const at = this.allocate(size);
    write(this, at, value);
    return at;
  }

  /** Options may have been put there already, to be given a callback or to outlast the call. */
  putOptions<T extends object>(size: number, write: Writer<T>, value: T | Pointer): Pointer {
    return typeof value === "number" ? value : this.put(size, write, value);
  }

  putList<T>(items: readonly T[], size: number, write: (at: Pointer, item: T) => void): Pointer {
    if (!Array.isArray(items)) throw new TypeError(`expected an array, not a ${typeof items}`);
    const start = this.allocate(items.length * size);
    for (let i = 0; i < items.length; i++) write(start + i * size, items[i] as T);
    return start;
  }

  putNumbers(
    kind: NumbersConstructor<{ set(numbers: ArrayLike<number>): void }>,
    numbers: ArrayLike<number>,
  ): Pointer {
    const at = this.reserve(numbers.length * kind.BYTES_PER_ELEMENT);
    new kind(this.bytes.buffer, at, numbers.length).set(numbers);
    return at;
  }

  putText(text: string): Pointer {
    if (typeof text !== "string") throw new TypeError(`expected a string, not a ${typeof text}`);
    const encoded = encoder.encode(text);
    const at = this.reserve(encoded.length + 1);
    this.bytes.set(encoded, at);
    this.bytes[at + encoded.length] = 0;
    return at;
  }

  /** No string in the library's data is NULL. */
  ensureText(at: Pointer): void {
    if (!this.u32(at)) this.setU32(at, this.emptyText);
  }

  text(at: Pointer): string {
    return at && this.bytes[at]
      ? decoder.decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)))
      : "";
  }

  copy<T>(kind: NumbersConstructor<T>, at: Pointer, length: number): T {
    const end = at ? at + length * kind.BYTES_PER_ELEMENT : 0;
    const view = new kind(this.bytes.buffer, at, (end - at) / kind.BYTES_PER_ELEMENT);
    return (view as T & { slice(): T }).slice();
  }

  clearError(): Pointer {
    this.setI32(this.error + gw_error.status, 0);
    return this.error;
  }

  throwError(): never {
    const status = gw_status[this.i32(this.error + gw_error.status)] ?? "bad_input";
    const line = this.i32(this.error + gw_error.line);
    throw new GroundworkError(status, this.text(this.error + gw_error.text), line);
  }

  throwAnyError(): void {
    if (this.i32(this.error + gw_error.status) !== 0) this.throwError();
  }

  f64(at: Pointer): number {
    return this.view.getFloat64(at, true);
  }
  setF64(at: Pointer, value: number): void {
    this.view.setFloat64(at, value, true);
  }
  f32(at: Pointer): number {
    return this.view.getFloat32(at, true);
  }
  setF32(at: Pointer, value: number): void {
    this.view.setFloat32(at, value, true);
  }
  i32(at: Pointer): number {
    return this.view.getInt32(at, true);
  }
  setI32(at: Pointer, value: number): void {
    this.view.setInt32(at, value, true);
  }
  u32(at: Pointer): number {
    return this.view.getUint32(at, true);
  }
  setU32(at: Pointer, value: number): void {
    this.view.setUint32(at, value, true);
  }
  u16(at: Pointer): number {
    return this.view.getUint16(at, true);
  }
  setU16(at: Pointer, value: number): void {
    this.view.setUint16(at, value, true);
  }
  u8(at: Pointer): number {
    return this.view.getUint8(at);
  }
  setU8(at: Pointer, value: number): void {
    this.view.setUint8(at, value);
  }
  i8(at: Pointer): number {
    return this.view.getInt8(at);
  }
  setI8(at: Pointer, value: number): void {
    this.view.setInt8(at, value);
  }
  u64(at: Pointer): bigint {
    return this.view.getBigUint64(at, true);
  }
  setU64(at: Pointer, value: bigint | number): void {
    this.view.setBigUint64(at, BigInt(value), true);
  }
  bool(at: Pointer): boolean {
    return this.view.getUint8(at) !== 0;
  }
  setBool(at: Pointer, value: boolean): void {
    this.view.setUint8(at, value ? 1 : 0);
  }
}
