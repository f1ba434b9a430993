// Only the run-time entry is imported here, so all of this works without the importers.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as gw from "groundwork/runtime";
import { native, scratchFolder } from "./support.js";

/** A room of 400 by 200 with a floor at 180, and more in it.
 * @param {import("node:test").TestContext} t @param {string} shapes */
function room(t, shapes) {
  const file = join(scratchFolder(t), "room.svg");
  const floor = `<rect y="180" width="400" height="20"/>`;
  writeFileSync(
    file,
    `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200">${floor}${shapes}</svg>`,
  );
  return gw.loadLevel(Buffer.from(native("build", file)));
}

const WALL = `<rect x="190" width="20" height="180"/>`;
const DOOR = `<rect id="door kinematic" x="190" width="20" height="180"/>`;
const LEFT = { x: 50, y: 100 };
const RIGHT = { x: 350, y: 100 };

test("a path and a line of sight open with a tunnel, and shut with a rollback", async (t) => {
  const level = await room(t, WALL);
  const before = gw.memoryUse().used;
  const terrain = new gw.Terrain(level);
  const navigation = new gw.Navigation(terrain, 8);
  const occluders = new gw.Occluders(terrain);
  const whole = terrain.snapshot();
  assert.equal(navigation.findPath(LEFT, RIGHT).status, "unreachable");
  assert.equal(navigation.findPath([200, 100], RIGHT).status, "start_blocked");
  assert.deepEqual(navigation.nearestReachablePoint(LEFT, RIGHT), { x: 182, y: 100 });
  assert.deepEqual([...navigation.findPathTowards(LEFT, RIGHT).points], [50, 100, 182, 100]);
  assert.deepEqual(navigation.nearestFreePoint([195, 100]), { x: 182, y: 100 });
  assert.equal(navigation.nearestFreePoint([195, 100], 1), null);
  const seen = occluders.visibility(LEFT, 160).points.filter((_, i) => i % 2 === 0);
  assert.equal(Math.round(Math.max(...seen)), 190);

  terrain.carve({ at: [200, 100], radius: 24 });
  assert.equal(navigation.findPath(LEFT, RIGHT).length, 300);
  assert.deepEqual(navigation.steer(LEFT, RIGHT, 60, 1 / 60), { x: 60, y: 0 });
  assert.ok(occluders.lineOfSight(LEFT, RIGHT));
  assert.equal(occluders.outlines().length, 2);
  const corner = { min: { x: 0, y: 0 }, max: { x: 20, y: 20 } };
  assert.ok(navigation.mesh(corner).polygons.length < navigation.mesh().polygons.length);
  assert.deepEqual(navigation.mesh(level.bounds), navigation.mesh());
  // @ts-expect-error: it has no radius
  assert.throws(() => terrain.carve({ at: LEFT }), /needs `at` and `radius`/);

  terrain.restore(whole);
  assert.ok(!navigation.connects(LEFT, RIGHT) && !occluders.lineOfSight(LEFT, RIGHT));
  navigation.dispose();
  terrain.carve({ at: [200, 100], radius: 24 });
  assert.throws(() => navigation.connects(LEFT, RIGHT), /disposed of/);
  terrain.dispose();
  assert.throws(() => occluders.outlines(), /Terrain has been disposed of/);
  for (const live of [occluders, whole]) live.dispose();
  assert.equal(gw.memoryUse().used, before);
});

test("a door shuts the way for all three", async (t) => {
  const level = await room(t, DOOR);
  const door = gw.bodyIndex(level, "door");
  const navigation = new gw.Navigation(level, 8);
  const graph = new gw.PlatformGraph(level);
  const occluders = new gw.Occluders(level);
  const open = () => [
    navigation.connects(LEFT, RIGHT),
    graph.findPath([50, 180], [350, 180]).status === "found",
    occluders.lineOfSight(LEFT, RIGHT),
  ];
  assert.deepEqual(open(), [true, true, true]);
  navigation.setObstacle(door, true);
  graph.setObstacle("door", true);
  occluders.setOccluder(door, true);
  assert.deepEqual(open(), [false, false, false]);
  assert.throws(() => occluders.setOccluder("gate", true), /no body 'gate'/);
  assert.throws(() => new gw.Navigation(level, -1), /radius/);
  for (const live of [navigation, graph, occluders]) live.dispose();
});

test("an agent is steered up onto a ledge", async (t) => {
  const level = await room(t, `<rect x="200" y="130" width="200" height="50"/>`);
  const graph = new gw.PlatformGraph(level, { width: 20, cornerRadius: 0 });
  t.after(() => graph.dispose());
  const goal = { x: 350, y: 130 };
  assert.ok(graph.findPath([50, 180], goal).moves.some(({ kind }) => kind === "jump"));
  const { gravity, surfaces } = graph.map();
  assert.equal(surfaces.length, 2);

  const steering = gw.makeSteering();
  const agent = { feet: { x: 50, y: 180 }, velocity: { x: 0, y: 0 } };
  for (let step = 0; step < 240; step++) {
    const { feet } = agent;
    const velocity = (agent.velocity = graph.steer(steering, agent, goal, 1 / 60));
    velocity.y += gravity / 60;
    feet.x += velocity.x / 60;
    const ground = feet.x > 190 ? 130 : 180;
    feet.y = Math.min(feet.y + velocity.y / 60, ground);
    if (feet.y === ground) velocity.y = 0;
  }
  assert.ok(Math.hypot(agent.feet.x - goal.x, agent.feet.y - goal.y) < 4);
});

test("regions grow and shrink", async () => {
  await gw.init();
  const square = gw.overlay([{ rings: [[0, 0, 10, 0, 10, 10, 0, 10]] }]);
  const [grown] = gw.offset(square, 5, { join: "miter" });
  assert.deepEqual(new Set(grown?.rings[0]), new Set([-5, 15]));
  assert.deepEqual(gw.offset(square, -6), []);
});
