// What both entry points give.
export * from "./about.js";
export { GroundworkError } from "./error.js";
export * from "./generated/constants.js";
export type * from "./generated/level.js";
export type * from "./generated/types.js";
export * from "./geometry.js";
export {
  bodyBounds,
  bodyIndex,
  cellPosition,
  entityIndex,
  jointIndex,
  readLevel,
  writeLevel,
} from "./level.js";
export {
  type Level,
  type LevelDetails,
  type LevelInput,
  type PackedLevel,
  packLevel,
  unpackLevel,
} from "./level_data.js";
export type { WasmSource } from "./library.js";
export type {
  ArtVertices,
  BytesInput,
  Points,
  Properties,
  PropertyValue,
  VolumeVertices,
} from "./marshal.js";
export * from "./mesh.js";
export { Mechanisms, Physics, type PhysicsDescription, type PhysicsOptions } from "./physics.js";
export * from "./pictures.js";
export {
  noise,
  procedureSettings,
  readRecipeTree,
  RecipeCache,
  type RecipeOptions,
  runRecipe,
  writeRecipeTree,
} from "./recipe.js";
export type { Snapshot } from "./snapshot.js";
export type { FileContent, Files, Source, SourceOptions } from "./sources.js";
export {
  type Brush,
  drawList,
  makeBall,
  type MaterialPixels,
  readEditLog,
  Terrain,
  writeEditLog,
} from "./terrain.js";
export { Volume, type VolumeBrush } from "./volume.js";
