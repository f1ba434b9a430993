// The whole library: all that a shipped game needs, with the importers and the exporters.
export * from "./api.js";
export * from "./api2d.js";
export * from "./api3d.js";
export * from "./export.js";
export {
  init,
  loadAssets,
  loadLevel,
  type LoadOptions,
  loadPixelTerrain,
  suggestMaterials,
} from "./load.js";
export { Physics } from "./physics.js"; // in place of the generated type
export { type Watcher, watchLevel, type WatchOptions } from "./watch.js";
