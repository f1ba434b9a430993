// Loads a level from the file that its designer saved.
import { type Fetching, folderOfLevel, foldersOfLevels, withFiles } from "./fetching.js";
import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import { takeLevel, withLevel } from "./level.js";
import type { Level, LevelInput } from "./level_data.js";
import { start, type WasmSource } from "./library.js";
import { progressOf, putRecipeOptions, type RecipeOptions } from "./recipe.js";
import { locate, type Source, type SourceOptions } from "./sources.js";
import { MadeTerrain, Terrain } from "./terrain.js";
import type { Wasm } from "./wasm.js";

/** Lengths are in pixels, after `scale`. */
export interface LoadOptions
  extends Omit<T.LoadOptions, "recipe" | "seed">, RecipeOptions, SourceOptions {}

export function startFull(wasm?: WasmSource): Promise<Wasm> {
  return start("full", wasm ?? new URL("./generated/full.wasm", import.meta.url));
}

/** Starts the library. The `load` functions do so themselves; all others need it to have started. */
export async function init(wasm?: WasmSource): Promise<void> {
  await startFull(wasm);
}

const OURS = new Set(["name", "files", "signal", "cache", "limits", "onProgress", "onOpen"]);

export function loadOptionsOf(m: Wasm, options: LoadOptions): T.LoadOptions {
  const theirs = Object.entries(options).filter(([key]) => !OURS.has(key));
  return { ...Object.fromEntries(theirs), recipe: putRecipeOptions(m, options) };
}

function fetchingOf(folder: Fetching["folder"], options: LoadOptions): Fetching {
  const { signal, limits, onOpen } = options;
  return { folder, signal, limits, onOpen, callbacks: progressOf(options) };
}

/**
 * Loads an SVG drawing, a Tiled map, an LDtk project, a PNG, an Aseprite file, a recipe, a saved
 * volume or a level's JSON, with the tilesets and materials that it refers to.
 */
export async function loadLevel(source: Source, options: LoadOptions = {}): Promise<Level> {
  const { path, folder, url } = locate(source, options);
  const m = await startFull();
  const level = await withFiles(m, fetchingOf(folder, options), () =>
    takeLevel(m, raw.gw_load_level(m, path, loadOptionsOf(m, options)), { url }),
  );
  if (folder) foldersOfLevels.set(level.files, folder);
  return level;
}

/** A PNG or an Aseprite file as a terrain of pixels alone: it answers queries, but has no chunks. */
export async function loadPixelTerrain(
  source: Source,
  options: LoadOptions = {},
): Promise<Terrain> {
  const { path, folder } = locate(source, options);
  const m = await startFull();
  const load = () => {
    const level = m.allocate(4);
    const terrain = raw.gw_load_pixel_terrain(m, path, loadOptionsOf(m, options), level);
    return new Terrain(new MadeTerrain(m, terrain, m.u32(level)));
  };
  return withFiles(m, fetchingOf(folder, options), load, (terrain) => {
    terrain.dispose();
  });
}

/** The models and pictures that a level names, for `makeMesh`, `exportMesh` and `exportLevel`. */
export async function loadAssets(
  level: LevelInput,
  options: SourceOptions = {},
): Promise<T.Assets> {
  const m = await startFull();
  return withFiles(m, { ...options, folder: folderOfLevel(level, options) }, () =>
    withLevel(m, level, (at) => raw.gw_load_assets(m, at)),
  );
}

/** The JSON of a first materials file for a PNG or an Aseprite file, from its main colours. */
export async function suggestMaterials(
  source: Source,
  options: SourceOptions = {},
): Promise<string> {
  const { path, folder } = locate(source, options);
  const m = await startFull();
  const json = await withFiles(m, { ...options, folder }, () => raw.gw_suggest_materials(m, path));
  return new TextDecoder().decode(json);
}
