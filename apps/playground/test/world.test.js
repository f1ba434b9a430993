// Plays levels step by step, with no page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { loadLevel } from "groundwork";
import { runnerImport } from "vite";

/** @import * as Flat from "./flat.ts" */

const entry = fileURLToPath(new URL("flat.ts", import.meta.url));
const { World, Hand, objectAt } = /** @type {typeof Flat} */ ((await runnerImport(entry)).module);
const FLOOR = `<rect y="400" width="1000" height="100"/>`;
const START = `<rect data-name="start" x="90" y="370" width="20" height="30"/>`;

/** @param {string} shapes */
function levelOf(shapes, canvas = `width="1000" height="500"`) {
  const text = `<svg xmlns="http://www.w3.org/2000/svg" ${canvas}>${shapes}</svg>`;
  const materials = [
    { name: "lava", deadly: true },
    { name: "mud", drag: 4 },
  ];
  const files = { "a.svg": text, "materials.json": JSON.stringify({ materials }) };
  return loadLevel("a.svg", { files });
}

/**
 * @param {import("node:test").TestContext} t
 * @param {import("groundwork").Level} level
 */
function play(t, level, options = {}) {
  /** @type {string[]} */
  const news = [];
  const world = new World(level, options, (text) => news.push(text));
  t.after(() => world.dispose());
  /** Returns the highest that the player got. @param {number} seconds */
  const hold = (seconds, controls = {}) => {
    let top = Infinity;
    for (let step = 0; step < seconds * 60; step++) {
      world.step({ run: 0, down: 0, jump: false, ...controls });
      top = Math.min(top, world.player.position.y);
    }
    return top;
  };
  return { world, news, hold };
}

/** @param {number | undefined} actual @param {number} expected @param {number} within */
function assertNear(actual, expected, within) {
  assert.ok(Math.abs((actual ?? NaN) - expected) <= within, `${actual} is not near ${expected}`);
}

const STANDING = 400 - 0.45 * 32;

test("the player runs, and jumps as high in any gravity", async (t) => {
  const level = await levelOf(FLOOR + START);
  for (const gravity of [undefined, 8]) {
    const { world, hold } = play(t, level, { gravity });
    hold(0.5);
    assertNear(hold(2.5, { jump: true }), STANDING - 3.2 * 32, 4);
    hold(1, { run: 1 });
    assertNear(world.player.position.x, 100 + 7 * 32, 8);
    assertNear(world.player.position.y, STANDING, 1);
  }
});

test("it jumps up through a one-way platform, and stands on it", async (t) => {
  const ledge = `<rect data-name="oneway" x="50" y="330" width="100" height="8"/>`;
  const { world, hold } = play(t, await levelOf(FLOOR + START + ledge));
  hold(0.3);
  hold(2, { jump: true });
  assertNear(world.player.position.y, STANDING - 70, 1);
});

test("it stands still on a slope", async (t) => {
  const { world, hold } = play(t, await levelOf(`<path d="M0 350L400 550H0Z"/>${START}`));
  hold(1);
  const { x } = world.player.position;
  hold(2);
  assertNear(world.player.position.x, x, 1);
});

test("mud slows it, a coin is collected, and lava sends it back", async (t) => {
  const things = `<rect data-name="material=mud" y="400" width="300" height="9"/>
    <rect data-name="material=lava" x="300" y="400" width="99" height="9"/>
    <circle data-name="entity=coin" cx="200" cy="385" r="8"/>`;
  const { world, news, hold } = play(t, await levelOf(FLOOR + START + things));
  hold(0.3);
  hold(1, { run: 1 });
  assertNear(world.player.position.x, 100 + 2.5 * 32, 4);
  hold(1.8, { run: 1 });
  assert.deepEqual(news, ["Collected 1 of 1", "Back to the start"]);
});

test("from above nothing falls, unless an option says so", async (t) => {
  const level = await levelOf(FLOOR + START.replace("start", "start top_down=true"));
  const above = play(t, level);
  above.hold(1, { down: -1 });
  above.hold(1);
  assertNear(above.world.player.position.y, 385 - 7.5 * 32, 4);
  assert.equal(play(t, level, { gravity: 10 }).world.isTopDown, false);
});

test("ground that is cut loose falls, and a reload keeps it and the craters", async (t) => {
  const arm = `<path d="M500 400V200H700V220H520V400Z"/>`;
  const first = play(t, await levelOf(FLOOR + START + arm));
  first.world.craters.blast({ center: { x: 550, y: 210 }, radius: 25 });
  first.hold(2, { run: 0.5 });

  const { world } = play(t, await levelOf(`${FLOOR}${START}${arm}<rect width="9" height="9"/>`));
  world.resume(first.world);
  const [lump] = world.craters.rubble;
  assert.ok(lump);
  assertNear(world.arena.placed.poseOf(lump.index)?.position.y, 390, 1);
  assert.equal(world.arena.terrain.overlapCircle({ x: 550, y: 210 }, 20), null);
  assertNear(world.player.position.x, first.world.player.position.x, 0.01);
});

test("a blast cuts a body in two, and a rewind hangs it up whole, after a reload too", async (t) => {
  const sign = `<rect x="540" y="100" width="40" height="40"/><path d="M560 120V225"/>
    <rect data-name="sign dynamic" x="400" y="200" width="320" height="50"/>`;
  const level = await levelOf(FLOOR + START + sign);
  const first = play(t, level);
  const whole = first.world.arena.terrain.checksum();
  first.world.craters.blast({ center: { x: 100, y: 400 }, radius: 50 });
  first.hold(1);
  first.world.craters.blast({ center: { x: 560, y: 225 }, radius: 40 });
  first.hold(2);
  first.world.craters.blast({ center: { x: 900, y: 400 }, radius: 40 });
  first.world.rewind();

  const { world, hold } = play(t, level);
  const { bodies, placed, terrain } = world.arena;
  world.resume(first.world);
  assert.equal(world.craters.made.length, 2);
  assert.equal(bodies.size, 2);
  for (const { index } of bodies.values()) assertNear(placed.poseOf(index)?.position.y, 375, 2);
  for (let i = 0; i < 3; i++) world.rewind();
  hold(1);
  assert.deepEqual([terrain.checksum(), bodies.size], [whole, 1]);
  assertNear(placed.poseOf("sign")?.position.y, 225, 1);
  assertNear(world.player.position.y, STANDING, 1);
});

test("the hand drags a body, and the ball is flung", async (t) => {
  const crate = `<rect data-name="crate dynamic" x="500" y="360" width="40" height="40"/>`;
  const { world, hold } = play(t, await levelOf(FLOOR + START + crate));
  const { placed, level } = world.arena;
  const body = placed.body("crate");
  assert.ok(body);
  world.hand = new Hand(body, placed.toWorld([520, 365]));
  world.hand.target = placed.toWorld([700, 100]);
  world.ball.pull = { x: 100, y: 430 };
  world.ball.fling();
  hold(2);
  assertNear(placed.poseOf("crate")?.position.x, 700, 16);
  assertNear(placed.poseOf("crate")?.position.y, 110, 16);
  assert.deepEqual(objectAt(world, { x: 700, y: 100 }, 5), {
    type: "body",
    id: level.bodies[1]?.id,
  });
  assert.ok(world.ball.state.position.x > 300);
});

test("a level far from the origin plays as well", async (t) => {
  const far = `<g transform="translate(900000)">${FLOOR}${START}</g>`;
  const level = { ...(await levelOf(far)), bounds: [900000, 0, 901000, 500] };
  const { world, hold } = play(t, /** @type {import("groundwork").Level} */ (level));
  hold(1, { run: 1 });
  assertNear(world.player.position.x, 900100 + 7 * 32, 10);
});

test("the canyon's car goes through the door, up the lift and over the bridge", async (t) => {
  const source = new URL("../../../examples/levels/canyon.svg", import.meta.url);
  const { world, news, hold } = play(t, await loadLevel(source));
  hold(0.3, { run: 1 });
  hold(0.1, { down: 1 });
  assert.equal(world.driver.vehicle?.name, "car");
  for (let second = 0; second < 40 && !news.includes("Goal!"); second++) hold(1, { run: 1 });
  assert.ok(news.includes("Goal!"), `stuck at ${JSON.stringify(world.player.position)}`);
  assert.ok(!news.includes("Back to the start"));
  hold(0.1, { jump: true });
  assert.equal(world.driver.vehicle, undefined);
});

const ENEMY = `<circle data-name="entity=enemy" cx="800" cy="385" r="12"/>`;
const WALL = `<rect x="400" width="30" height="400"/>`;

for (const topDown of [true, false]) {
  test(`${topDown ? "from above" : "with gravity"}, an enemy takes a tunnel once it is dug`, async (t) => {
    const level = await levelOf(FLOOR + START + WALL + ENEMY);
    const first = play(t, level, { topDown });
    first.hold(4);
    assert.deepEqual(first.news, []);

    const { world, news, hold } = play(t, level, { topDown });
    world.resume(first.world);
    const [enemy] = world.chase.enemies.values();
    assertNear(enemy?.position.x, 450, 12);
    world.craters.blast({ center: { x: 415, y: 370 }, radius: 40 });
    hold(3.5);
    assert.deepEqual(news, ["Caught!"]);
    assert.ok(enemy && enemy.position.x > 500);
  });
}

test("an enemy jumps a pit and up through a ledge", async (t) => {
  const ground = `<rect y="400" width="400" height="99"/><rect x="480" y="400" width="520" height="99"/>
    <rect data-name="oneway" x="50" y="340" width="100" height="8"/>`;
  const { news, hold } = play(t, await levelOf(ground + START.replace("370", "300") + ENEMY));
  hold(6);
  assert.deepEqual(news, ["Caught!"]);
});

test("in the dungeon and in the burrow, a player who stands still is caught", async (t) => {
  for (const name of ["dungeon", "burrow"]) {
    const source = new URL(`../../../examples/levels/${name}.svg`, import.meta.url);
    const { news, hold } = play(t, await loadLevel(source));
    for (let second = 0; second < 15 && news.length === 0; second++) hold(1);
    assert.deepEqual(news, ["Caught!"], name);
  }
});
