// What the run-time entry point for 2D games gives.
export type { Rectangle } from "./follower.js";
export * from "./geometry.js";
export { Navigation } from "./navigation.js";
export { Mechanisms, type PhysicsDescription } from "./physics.js";
export { makeSteering, PlatformGraph } from "./platformer.js";
export { Occluders } from "./sight.js";
export { drawList, makeBall, type MaterialPixels, Terrain } from "./terrain.js";
