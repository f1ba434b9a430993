// What world.test.js plays with. Vite compiles it for Node.
export { Hand } from "../src/flat/hand.ts";
export { objectAt } from "../src/flat/picking.ts";
export { World } from "../src/flat/world.ts";
