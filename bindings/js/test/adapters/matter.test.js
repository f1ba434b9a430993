import { addLevel } from "groundwork/matter";
import Matter from "matter-js";
import { testScenes } from "./scenes.js";

const { Body, Composite, Engine, Vector } = Matter;

/** @returns {import("./scenes.js").Stage<Matter.Body>} */
function makeStage() {
  const engine = Engine.create();
  return {
    place: (source, options) => addLevel(Matter, engine, source, options),
    setGravity: ({ x, y }) => (engine.gravity = { x, y, scale: 1e-6 }),
    step: (seconds) => Engine.update(engine, 1000 * seconds),
    setVelocity(body, velocity) {
      Body.setVelocity(body, Vector.div(velocity, 60));
    },
    measure: (body) => ({
      velocity: Vector.mult(Body.getVelocity(body), 60),
      spin: Body.getAngularVelocity(body) * 60,
      mass: body.mass,
    }),
    count: () => Composite.allBodies(engine.world).length + engine.world.constraints.length,
  };
}

testScenes(makeStage, {
  isDiscrete: true,
  cannot: {
    tiles: "it has no chains, so a box snags where two materials meet",
    weld: "a hinge has no spring",
    hinge: "a hinge has no limits",
    slider: "a slider has no motor",
    "motor-force": "a slider has no motor",
    car: "a wheel is a polygon, which slips",
    suspension: "a spring's stiffness is only near the one asked for",
    breaking: "it does not know a constraint's force",
    lift: "its friction is not Coulomb's, so a passenger is carried off too soon",
  },
});
