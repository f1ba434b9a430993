// Plays a recipe step by step, with no page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { EMPTY, loadLevel } from "groundwork";
import { runnerImport } from "vite";

/** @import * as Volume from "./volume.ts" */

const entry = fileURLToPath(new URL("volume.ts", import.meta.url));
const { World, AT_EASE } = /** @type {typeof Volume} */ ((await runnerImport(entry)).module);
const POND = await loadLevel(new URL("pond.json", import.meta.url));
const PILLAR_TOP = { x: 14, y: 28, z: 24 };

/** @param {import("node:test").TestContext} t */
function play(t, level = POND) {
  /** @type {string[]} */
  const news = [];
  const world = new World(level, {}, (text) => news.push(text));
  t.after(() => world.dispose());
  /** @param {() => boolean} isDone */
  const holdUntil = (isDone, controls = {}) => {
    for (let step = 0; !isDone(); step++) {
      assert.ok(step < 600, `after ten seconds, still not ${String(isDone)}`);
      world.step({ ...AT_EASE, ...controls });
    }
  };
  return { world, news, holdUntil };
}

test("the walker swims, dives, climbs out, and comes back from over the edge", (t) => {
  const { world, news, holdUntil } = play(t);
  const { walker } = world;
  const way = { x: -0.6, y: 0, z: -0.8 };
  holdUntil(() => walker.activity === "standing");
  holdUntil(() => walker.body.position.z < 37, { way });
  holdUntil(() => walker.body.waterDepth > 4, { dive: true });
  holdUntil(() => walker.body.waterDepth < 1.3);
  assert.equal(walker.activity, "swimming");
  holdUntil(() => walker.body.onGround && walker.body.position.y > 9.5, { way, jump: true });
  holdUntil(() => news.includes("Back to the start"), { way: { x: -1, y: 0, z: 0 } });
  assert.equal(walker.body.position.z, 45);
});

test("with no start, it stands on dry ground in each example", async (t) => {
  for (const name of ["hills", "grotto", "islands", "mesas"]) {
    const source = new URL(`../../../examples/biomes/${name}.json`, import.meta.url);
    const { world, news, holdUntil } = play(t, await loadLevel(source));
    holdUntil(() => world.walker.activity === "standing");
    assert.deepEqual([world.walker.body.waterDepth, news], [0, []], name);
  }
});

test("a pillar falls and joins the ground; a reload keeps it there, and rewinds undo it", (t) => {
  const first = play(t);
  const whole = first.world.volume.checksum();
  first.world.blast({ x: 13, y: 15, z: 24 });
  assert.equal(first.world.debris.falling.size, 1);
  assert.equal(first.world.volume.materialAt(PILLAR_TOP), EMPTY);
  first.holdUntil(() => first.world.debris.falling.size === 0);
  const position = first.world.debris.landed[0]?.position ?? PILLAR_TOP;
  assert.ok(position.y > 10 && position.y < 18, `it came to rest ${position.y} m up`);
  assert.equal(first.world.volume.materialAt(position), 1);
  first.world.blast({ x: 40, y: 10, z: 8 });

  const { world } = play(t);
  world.resume(first.world);
  assert.equal(world.volume.checksum(), first.world.volume.checksum());
  world.rewind();
  assert.equal(world.volume.materialAt(position), 1);
  world.rewind();
  assert.deepEqual([world.volume.checksum(), world.debris.falling.size], [whole, 0]);
});

test("an island that landed after a blast falls again when that is rewound", (t) => {
  const { world, holdUntil } = play(t);
  world.blast({ x: 13, y: 15, z: 24 });
  world.blast({ x: 40, y: 10, z: 8 });
  holdUntil(() => world.debris.landed.length === 1);
  world.rewind();
  assert.deepEqual([world.debris.falling.size, world.debris.landed.length], [1, 0]);
  holdUntil(() => world.debris.landed.length === 1);
  assert.equal(world.volume.materialAt(world.debris.landed[0]?.position ?? PILLAR_TOP), 1);
});
