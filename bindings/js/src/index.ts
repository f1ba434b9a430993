// The whole library: all that a shipped game needs, with the importers and the exporters.
export * from "./export.js";
export {
  init,
  loadAssets,
  loadLevel,
  type LoadOptions,
  loadPixelTerrain,
  suggestMaterials,
} from "./load.js";
export * from "./shared.js";
export { type Watcher, watchLevel, type WatchOptions } from "./watch.js";
