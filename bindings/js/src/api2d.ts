// What the run-time entry point for 2D games gives.
export * from "./geometry.js";
export { Mechanisms, Physics, type PhysicsDescription, type PhysicsOptions } from "./physics.js";
export {
  type Brush,
  drawList,
  makeBall,
  type MaterialPixels,
  Terrain,
} from "./terrain.js";
