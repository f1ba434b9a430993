// What the run-time entry point for 3D games gives.
export * from "./mesh.js";
export {
  noise,
  procedureSettings,
  readRecipeTree,
  RecipeCache,
  runRecipe,
  writeRecipeTree,
} from "./recipe.js";
export { makeCharacter, Volume, type VolumeBrush } from "./volume.js";
