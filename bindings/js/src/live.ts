/// <reference lib="esnext.disposable" preserve="true" />
import type { Pointer, Wasm } from "./wasm.js";

/** Something that lives in the library's memory, until it is disposed of. */
export abstract class Live {
  /** @internal */
  readonly m: Wasm;
  #pointer: Pointer;

  /** @internal */
  protected constructor(m: Wasm, pointer: Pointer) {
    this.m = m;
    this.#pointer = pointer;
  }

  /** @internal */
  get pointer(): Pointer {
    if (!this.#pointer) throw new Error(`this ${this.constructor.name} has been disposed of`);
    return this.#pointer;
  }

  get disposed(): boolean {
    return !this.#pointer;
  }

  /** Frees it. What it has returned is plain data, and stays good. A second call does nothing. */
  dispose(): void {
    this.m.c.gw_free(this.#pointer);
    this.#pointer = 0;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** Frees a result of the library's, once the work is done with it. */
export function using<T>(m: Wasm, result: Pointer, work: (result: Pointer) => T): T {
  try {
    return work(result);
  } finally {
    m.c.gw_free(result);
  }
}
