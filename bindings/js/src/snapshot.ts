import { Live } from "./live.js";
import type { Pointer } from "./wasm.js";

/**
 * A `Terrain` or a `Volume` at one moment. It costs what has changed since the last, and may be
 * disposed of before or after its owner.
 */
export class Snapshot<Owner extends Live> extends Live {
  /** @internal */
  constructor(
    readonly owner: Owner,
    pointer: Pointer,
  ) {
    super(owner.m, pointer);
  }

  /** @internal */
  pointerFor(owner: Owner): Pointer {
    if (owner !== this.owner) throw new Error("this is a snapshot of another terrain or volume");
    return this.pointer;
  }
}
