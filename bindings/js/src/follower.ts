import type * as T from "./generated/types.js";
import { bodyIndex, withLevel } from "./level.js";
import type { LevelInput } from "./level_data.js";
import { library2d } from "./library.js";
import { Live } from "./live.js";
import { Terrain } from "./terrain.js";
import type { Pointer, Wasm } from "./wasm.js";

/** The library's functions for one kind of follower. */
interface Calls {
  ofLevel(m: Wasm, level: Pointer): Pointer;
  ofTerrain(m: Wasm, terrain: Pointer): Pointer;
  makeScratch(m: Wasm, made: Pointer): Pointer;
  update(m: Wasm, made: Pointer, report: Pointer): void;
}

/** A rectangle: by its corners, or as a level's `bounds` has it. */
export type Rectangle =
  | { min: T.Vec2Input; max: T.Vec2Input }
  | readonly [left: number, top: number, right: number, bottom: number];

/** @internal */
export function boundsOf(within: Rectangle | undefined): T.BoundsInput | null {
  if (!within || "min" in within) return within ?? null;
  const [left, top, right, bottom] = within;
  return { min: [left, top], max: [right, bottom] };
}

/** What is worked out from a level, or from a terrain, whose edits and rollbacks it then follows. */
export abstract class Follower extends Live {
  readonly terrain: Terrain | undefined;
  readonly #level: LevelInput;
  readonly #scratch: Pointer = 0;
  readonly #stopFollowing: (() => void) | undefined;

  /** @internal */
  protected constructor(source: LevelInput | Terrain, calls: Calls) {
    const isLive = source instanceof Terrain;
    const m = isLive ? source.m : library2d();
    super(
      m,
      isLive
        ? calls.ofTerrain(m, source.pointer)
        : withLevel(m, source, (at) => calls.ofLevel(m, at)),
    );
    try {
      this.#scratch = calls.makeScratch(m, this.pointer);
    } catch (error) {
      super.dispose();
      throw error;
    }
    this.#level = isLive ? source.level : source;
    this.terrain = isLive ? source : undefined;
    this.#stopFollowing = this.terrain?.onEdit((report: T.EditReport) => {
      calls.update(m, this.pointer, (source as Terrain).pointerOfReport(report));
    });
  }

  /** @internal The room for its searches. */
  protected get scratch(): Pointer {
    return this.pointer && this.#scratch;
  }

  /** @internal For a call that reads the terrain again. */
  protected get pointerWithTerrain(): Pointer {
    if (this.terrain?.disposed) throw new Error("its Terrain has been disposed of");
    return this.pointer;
  }

  /** @internal A body is given by its index, id or name. */
  protected indexOfBody(body: number | string): number {
    if (typeof body === "number") return body;
    const index = bodyIndex(this.#level, body);
    if (index < 0) throw new RangeError(`the level has no body '${body}'`);
    return index;
  }

  override dispose(): void {
    if (this.disposed) return;
    this.#stopFollowing?.();
    this.m.c.gw_free(this.#scratch);
    super.dispose();
  }
}
