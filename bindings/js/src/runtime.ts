// What a shipped 2D game needs. It reads levels that were built beforehand, and none of the editors' files.
import type { Level } from "./level_data.js";
import { start, type WasmSource } from "./library.js";
import { loadBuiltLevel } from "./load_built.js";
import type { Source, SourceOptions } from "./sources.js";

export * from "./api.js";
export * from "./api2d.js";
export { Physics } from "./physics.js"; // in place of the generated type

/** Starts the library. `loadLevel` does so itself; all else needs it to have started. */
export async function init(wasm?: WasmSource): Promise<void> {
  await start("runtime", wasm ?? new URL("./generated/runtime.wasm", import.meta.url));
}

/** Loads a level's JSON, or a saved volume. */
export function loadLevel(source: Source, options: SourceOptions = {}): Promise<Level> {
  return loadBuiltLevel(source, options, init);
}
