import RAPIER from "@dimforge/rapier2d-compat";
import { addLevel } from "groundwork/rapier2d";
import { testScenes } from "./scenes.js";

await RAPIER.init();

/** @returns {import("./scenes.js").Stage<RAPIER.RigidBody>} */
function makeStage() {
  const world = new RAPIER.World({ x: 0, y: 0 });
  const queue = new RAPIER.EventQueue(true);
  /** @type {RAPIER.PhysicsHooks | undefined} */
  let hooks;
  return {
    place(source, options) {
      const placed = addLevel(RAPIER, world, source, options);
      hooks = placed.hooks;
      return placed;
    },
    setGravity: (gravity) => (world.gravity = gravity),
    step(seconds) {
      world.timestep = seconds;
      world.step(queue, hooks);
    },
    setVelocity(body, velocity) {
      body.setLinvel(velocity, true);
    },
    measure: (body) => ({ velocity: body.linvel(), spin: body.angvel(), mass: body.mass() }),
    count: () => world.bodies.len() + world.colliders.len() + world.impulseJoints.len(),
  };
}

testScenes(makeStage, {});
