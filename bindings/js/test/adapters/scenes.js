// Plays the scenes that every adapter shares; see tests/scenes/README.md.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { jointIndex, loadLevel, Terrain } from "groundwork";

/** @import { LevelInput, PhysicsOptions, Vec2 } from "groundwork" */
/** @import { PlacedLevel } from "groundwork/planck" */

/**
 * @typedef {object} Step
 * @property {string} do
 * @property {string} body
 * @property {string} joint
 * @property {string} what
 * @property {number} seconds
 * @property {number} x
 * @property {number} y
 * @property {number} value
 * @property {number} within
 */
/** @typedef {{name: string, level: string, gravity: number, needs?: string, steps: Step[]}} Scene */

/**
 * A world of one engine, in its own units and for each second.
 * @template Body
 * @typedef {object} Stage
 * @property {(source: LevelInput | Terrain, options: PhysicsOptions) => PlacedLevel<Body, object, unknown>} place
 * @property {(gravity: Vec2) => void} setGravity
 * @property {(seconds: number) => void} step steps the world alone
 * @property {(body: Body, velocity: Vec2) => void} setVelocity
 * @property {(body: Body) => {velocity: Vec2, spin: number, mass: number}} measure
 * @property {() => number} count how many bodies and joints the world holds
 */

export const folder = new URL("../../../../tests/scenes/", import.meta.url);
/** @type {unknown} */
const listed = JSON.parse(readFileSync(new URL("scenes.json", folder), "utf8"));
const scenes = /** @type {Scene[]} */ (listed);

/**
 * A level on a stage, with all numbers in level space.
 * @template Body
 */
export class Play {
  /** @type {Set<number>} */
  broken = new Set();

  /**
   * @param {Stage<Body>} stage
   * @param {LevelInput | Terrain} source
   * @param {PhysicsOptions} options
   * @param {number} gravity
   */
  constructor(stage, source, options, gravity) {
    this.stage = stage;
    this.placed = stage.place(source, options);
    this.sense = Boolean(options.yDown) === Boolean(options.mirror) ? -1 : 1;
    stage.setGravity(this.#toWorld({ x: 0, y: gravity }));
  }

  /** @param {Vec2} vector */
  #toWorld(vector) {
    const [from, to] = [this.placed.toWorld([0, 0]), this.placed.toWorld(vector)];
    return { x: to.x - from.x, y: to.y - from.y };
  }

  /** @param {string} name */
  body(name) {
    return this.placed.body(name) ?? assert.fail(`there is no body '${name}'`);
  }

  /** @param {number} seconds */
  run(seconds, rate = 60) {
    for (let i = 0; i < Math.round(seconds * rate); i++) {
      for (const { type, index } of this.placed.stepMechanisms(1 / rate)) {
        if (type === "joint_breaks") this.broken.add(index);
      }
      this.stage.step(1 / rate);
    }
  }

  /** @param {Pick<Step, "body" | "what" | "value" | "within"> & Partial<Step>} step */
  expect({ body, what, value, within, x = 0, y = 0 }) {
    const { velocity, spin, mass } = this.stage.measure(this.body(body));
    const { position, angle } = this.placed.poseOf(body) ?? assert.fail();
    const [from, to] = [this.placed.toLevel([0, 0]), this.placed.toLevel(velocity)];
    /** @type {Record<string, number>} */
    const measures = {
      ...position,
      vx: to.x - from.x,
      vy: to.y - from.y,
      distance: Math.hypot(position.x - x, position.y - y),
      angle: value + Math.atan2(Math.sin(angle - value), Math.cos(angle - value)),
      spin: this.sense * spin,
      mass,
    };
    const found = measures[what] ?? NaN;
    const message = `${what} of ${body} is ${String(found)}, not ${String(value)}`;
    assert.ok(Math.abs(found - value) <= within, message);
  }

  /**
   * @param {Step} step
   * @param {number} rate
   */
  take(step, rate) {
    const { placed } = this;
    if (step.do === "run") this.run(step.seconds, rate);
    else if (step.do === "expect") this.expect(step);
    else if (step.do === "set_motor") placed.setMotor(step.joint, step.value);
    else if (step.do === "carve") placed.physics.terrain?.carve({ at: step, radius: step.value });
    else if (step.do === "set_velocity") {
      this.stage.setVelocity(this.body(step.body), this.#toWorld(step));
    } else {
      assert.match(step.do, /^expect_(broken|whole)$/);
      const isBroken = step.do === "expect_broken";
      const reported = this.broken.has(jointIndex(placed.physics.level, step.joint));
      assert.deepEqual([reported, !placed.joint(step.joint)], [isBroken, isBroken], step.joint);
    }
  }
}

/**
 * @template Body
 * @param {() => Stage<Body>} makeStage
 * @param {object} engine
 * @param {Record<string, string>} [engine.cannot] by name, the scenes that it must fail, and why
 * @param {boolean} [engine.isDiscrete] it has no continuous collision
 */
export function testScenes(makeStage, { cannot = {}, isDiscrete = false }) {
  const placements = [{ yDown: true }, { yDown: false }];
  void test("a blast cuts a flying plank in two, and both parts fly on", async () => {
    const terrain = new Terrain(await loadLevel(new URL("bullet.svg", folder)));
    const play = new Play(makeStage(), terrain, {}, 0);
    const { placed, stage } = play;
    play.take(/** @type {Step} */ ({ do: "set_velocity", body: "plank", x: 64, y: 0 }), 60);
    play.run(1);
    const before = stage.count();
    const [at, edge] = [placed.toWorld([386, 150]), placed.toWorld([396, 150])];
    assert.equal(placed.blast({ at, radius: edge.x - at.x }).bodyChanges.length, 2);
    assert.equal(stage.count() > before, true);
    play.run(1);
    for (const index of [2, 3]) {
      assert.ok(Math.abs((placed.poseOf(index)?.position.x ?? NaN) - 450) < 1);
    }
    placed.dispose();
    assert.equal(stage.count(), 0);
  });

  void test("a reload carries on where the level left off", async () => {
    const level = await loadLevel(new URL("lift.svg", folder));
    const earlier = new Play(makeStage(), level, {}, 320);
    earlier.run(0.5);
    const play = new Play(earlier.stage, level, {}, 320);
    play.placed.resume(earlier.placed);
    earlier.placed.dispose();
    play.run(0.5);
    play.expect({ body: "lift", what: "y", value: 224, within: 0.2 });
    play.expect({ body: "rider", what: "y", value: 202, within: 1 });
  });

  void describe("the shared scenes", () => {
    for (const scene of scenes) {
      const reason = cannot[scene.name];
      void test(reason ? `${scene.name} fails: ${reason}` : scene.name, async () => {
        const level = await loadLevel(new URL(scene.level, folder));
        const rate = isDiscrete && scene.needs === "continuous" ? 4800 : 60;
        const playAll = () => {
          for (const options of placements) {
            const source = scene.needs === "terrain" ? new Terrain(level) : level;
            const play = new Play(makeStage(), source, options, scene.gravity);
            for (const step of scene.steps) play.take(step, rate);
            play.placed.dispose();
            assert.equal(play.stage.count(), 0);
          }
        };
        if (reason) assert.throws(playAll, assert.AssertionError);
        else playAll();
      });
    }
  });
}
