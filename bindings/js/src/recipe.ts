// Recipes: voxel terrain as a JSON list of procedures. And what an editor of them needs.
import * as layout from "./generated/layouts.js";
import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import { putHost, withHost } from "./host.js";
import { takeLevel } from "./level.js";
import type { Level } from "./level_data.js";
import { library3d } from "./library.js";
import { Live } from "./live.js";
import type { BytesInput, Properties } from "./marshal.js";
import type { Callbacks, Pointer, Wasm } from "./wasm.js";

/** Remembers voxels, so that only the procedure that changed and those after it run again. */
export class RecipeCache extends Live {
  constructor() {
    super(library3d(), raw.gw_make_recipe_cache(library3d()));
  }
}

export interface RecipeOptions {
  /** In place of the recipe's own; for a drawing, that of `roughen`. */
  seed?: bigint | number | undefined;
  cache?: RecipeCache | undefined;
  /** Called between a recipe's procedures. If it throws, the work stops. */
  onProgress?: ((done: number, total: number) => void) | undefined;
  /** The most that the input may ask for. */
  limits?: T.Limits | undefined;
}

export function putRecipeOptions(m: Wasm, { seed, cache }: RecipeOptions): Pointer {
  const given = { seed, hasSeed: seed !== undefined, cache: cache?.m === m ? cache.pointer : 0 };
  const at = m.put(layout.gw_recipe_options.sizeof, raw.writeRecipeOptions, given);
  m.c.useProgress(at);
  return at;
}

export function progressOf({ onProgress }: RecipeOptions): Callbacks {
  return { progress: (done, total) => (onProgress?.(done, total), true) };
}

/** Runs a recipe's JSON. One that stamps a drawing needs `loadLevel` instead. */
export function runRecipe(json: BytesInput, options: RecipeOptions = {}): Level {
  const m = library3d();
  return m.scoped(() =>
    withHost(m, putHost(m, options.limits), progressOf(options), () =>
      takeLevel(m, raw.gw_run_recipe(m, json, putRecipeOptions(m, options))),
    ),
  );
}

/** The gradient noise that recipes use, at each point: from -1 to 1, the same on every machine. */
export function noise(
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  z: ArrayLike<number>,
  seed = 0,
): Float32Array {
  if (x.length !== z.length || y.length !== z.length) {
    throw new RangeError("x, y and z must be equally long");
  }
  const m = library3d();
  return m.scoped(() => {
    const values = m.reserve(4 * x.length);
    raw.gw_noise(m, x, y, z, seed, values);
    return m.copy(Float32Array, values, x.length);
  });
}

/** Each kind of procedure, with its settings, their ranges and their help. */
export function procedureSettings(): T.Setting[] {
  return raw.gw_procedure_settings(library3d())?.members ?? [];
}

/** A recipe's JSON as data, with nothing checked but the syntax, which allows comments. */
export function readRecipeTree(json: BytesInput, name?: string): Properties {
  return raw.gw_read_recipe_tree(library3d(), json, name ?? null);
}

/** Its JSON, with a line for each setting so that changes diff well. */
export function writeRecipeTree(tree: Properties): string {
  return new TextDecoder().decode(raw.gw_write_recipe_tree(library3d(), tree));
}
