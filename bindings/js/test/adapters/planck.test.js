import { addLevel } from "groundwork/planck";
import { World } from "planck";
import { testScenes } from "./scenes.js";

/** @returns {import("./scenes.js").Stage<import("planck").Body>} */
function makeStage() {
  const world = new World();
  return {
    place: (source, options) => addLevel(world, source, options),
    setGravity(gravity) {
      world.setGravity(gravity);
    },
    step(seconds) {
      world.step(seconds);
    },
    setVelocity(body, velocity) {
      body.setLinearVelocity(velocity);
    },
    measure: (body) => ({
      velocity: body.getLinearVelocity(),
      spin: body.getAngularVelocity(),
      mass: body.getMass(),
    }),
    count: () => world.getBodyCount() + world.getJointCount(),
  };
}

testScenes(makeStage, {});
