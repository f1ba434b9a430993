// What every entry point gives.
export * from "./about.js";
export * from "./edit_log.js";
export { GroundworkError } from "./error.js";
export * from "./generated/constants.js";
export type * from "./generated/level.js";
export type * from "./generated/types.js";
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
export * from "./pictures.js";
export type { Snapshot } from "./snapshot.js";
export type { FileContent, Files, Source, SourceOptions } from "./sources.js";

// These take the place of the generated types of the same names.
export type { PhysicsOptions } from "./physics.js";
export type { RecipeOptions } from "./recipe.js";
export type { Brush } from "./terrain.js";
