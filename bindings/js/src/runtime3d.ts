// What a shipped 3D game needs. It reads levels that were built beforehand, and none of the editors' files.
import type { Level } from "./level_data.js";
import { start, type WasmSource } from "./library.js";
import { loadBuiltLevel } from "./load_built.js";
import { runRecipe } from "./recipe.js";
import type { Source, SourceOptions } from "./sources.js";

export * from "./api.js";
export * from "./api3d.js";

/** Starts the library. `loadLevel` does so itself; all else needs it to have started. */
export async function init(wasm?: WasmSource): Promise<void> {
  await start("runtime3d", wasm ?? new URL("./generated/runtime3d.wasm", import.meta.url));
}

/** Loads a level's JSON, a saved volume, or a recipe that reads no other file. */
export function loadLevel(source: Source, options: SourceOptions = {}): Promise<Level> {
  return loadBuiltLevel(source, options, init, runRecipe);
}
