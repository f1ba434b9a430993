// What volume.test.js plays with. Vite compiles it for Node.
export { AT_EASE } from "../src/volume/walker.ts";
export { World } from "../src/volume/world.ts";
