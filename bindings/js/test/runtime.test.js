// Only the run-time entry is imported here, so all of this works without the importers.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as gw from "groundwork/runtime";
import { drawing, LEVELS, native, scratchFolder } from "./support.js";

/** @param {import("node:test").TestContext} t */
async function field(t, more = "") {
  const file = join(scratchFolder(t), "a.svg");
  writeFileSync(file, drawing(100, more));
  native("build", file, "--art", "-o", `${file}.json`);
  return gw.loadLevel(`${file}.json`);
}

test("it refuses an editor's file, and names it", async () => {
  const file = join(LEVELS, "meadow.svg");
  await assert.rejects(gw.loadLevel(file), { name: "GroundworkError", file });
});

test("a log's edits give the level that the command gives", async (t) => {
  const [island, log] = [join(LEVELS, "island.png"), join(LEVELS, "island.edits.jsonl")];
  const terrain = new gw.Terrain(await gw.loadLevel(Buffer.from(native("build", island))));
  t.after(() => terrain.dispose());
  for (const edit of gw.readEditLog(readFileSync(log)).edits) terrain.replay(edit);
  const { bodies } = JSON.parse(native("build", island, "--edits", log));
  assert.deepEqual(terrain.toLevel().bodies[0]?.pieces, bodies[0].pieces);
});

test("queries, the map, the art and the physics follow an edit", async (t) => {
  const terrain = new gw.Terrain(await field(t));
  const physics = new gw.Physics(terrain, { yDown: true });
  const down = () => terrain.castRay([200, 0], { x: 200, y: 200 })?.point.y;
  assert.equal(down(), 100);
  const { width, height } = terrain.materialMap();
  const rgba = new Uint8Array(4 * width * height).fill(255);
  terrain.takeDirtyPixels();
  let heard = 0;
  terrain.onEdit(() => heard++);

  const report = terrain.carve({ at: [200, 100], radius: 20 });
  assert.ok(Math.abs((down() ?? 0) - 120) < 0.3);
  assert.equal(terrain.materialAt([200, 110]), gw.EMPTY);
  assert.equal(physics.describeEdit(report).chunks.length, report.changes.length);
  assert.ok(report.artChanges.length > 0 && terrain.drawList().length > 0);
  terrain.maskArt(terrain.takeDirtyPixels(), rgba);
  assert.deepEqual(
    [110, 130].map((y) => rgba[4 * (y * width + 200)]),
    [0, 255],
  );
  assert.deepEqual(
    [...terrain.materialMap({ x: 200, y: 118, width: 1, height: 4 }).bytes],
    [0, 0, 1, 1],
  );

  terrain.fill({ points: [0, 0, 30, 0, 0, 30] }, "ice");
  assert.equal(terrain.materials()[terrain.materialAt([5, 5])]?.name, "ice");
  assert.throws(() => physics.describeEdit(report), /latest edit/);
  assert.equal(terrain.take([5, 5]).body?.type, "dynamic");
  assert.equal(heard, 3);
  assert.deepEqual(physics.levelToWorld([64, 32]), { x: 2, y: 1 });
  physics.dispose();
  terrain.dispose();
  terrain.dispose();
  assert.throws(down, /disposed of/);
});

test("bodies break where they are", async (t) => {
  const terrain = new gw.Terrain(
    await field(t, `<rect id="plank dynamic" width="96" height="16"/>`),
  );
  const physics = new gw.Physics(terrain, { yDown: true });
  const mechanisms = new gw.Mechanisms(physics);
  physics.trackBody(1, { position: [6, 1] });
  assert.deepEqual(terrain.bodyPose(1), { position: { x: 192, y: 32 }, angle: 0 });
  assert.equal(terrain.sweepWithBodies([192, 0], [192, 200], 0)?.body, 1);
  const report = physics.blast({ at: [6, 1], radius: 0.5 });
  assert.equal(mechanisms.followEdit(report).bodies.length, 2);
  assert.equal(terrain.sweepWithBodies([192, 0], [192, 200], 0)?.body, 0);
  terrain.sliceBody(gw.EVERY_BODY, [160, 0], [160, 60]);
  assert.equal(terrain.bodies().length, 3);
  assert.ok(terrain.shatterBody(1, [220, 32], 4).bodyChanges.length > 1);
  terrain.setBodyPose(1, null);
  assert.equal(terrain.bodyPose(1), null);
  for (const live of [mechanisms, physics, terrain]) live.dispose();
});

test("a ball comes to rest on the ground", async (t) => {
  const terrain = new gw.Terrain(await field(t));
  const ball = gw.makeBall([200, 20], 5);
  for (let i = 0; i < 300; i++) terrain.stepBall(ball, 1 / 60);
  assert.ok(ball.resting && Math.abs(ball.position.y - 95) < 0.1);
  terrain.dispose();
});

test("mechanisms move a lift, and objects are found by name", async (t) => {
  const level = await field(
    t,
    `<rect id="Lift kinematic path=rail speed=32" width="20" height="9"/>
    <path id="rail" d="M10 4H200" fill="none" stroke="red"/>`,
  );
  const physics = new gw.Physics(level);
  const mechanisms = new gw.Mechanisms(physics);
  const [event] = mechanisms.step(1);
  assert.deepEqual([event?.type, event?.index], ["body_moves", gw.bodyIndex(level, "lift")]);
  assert.equal(event?.position.x, 10 / 32 + 1);
  assert.equal(gw.entityIndex(level, "lift"), -1);
  physics.dispose();
  assert.throws(() => mechanisms.step(1), /disposed of/);
  mechanisms.dispose();
});

test("the kernel takes points in any form", async () => {
  await gw.init();
  const [frame] = gw.overlay([
    { rings: [new Float64Array([0, 0, 90, 0, 90, 90, 0, 90])] },
    { rings: [[[30, 30], { x: 60, y: 30 }, [60, 60], [30, 60]]], operation: "difference" },
  ]);
  assert.ok(frame);
  assert.equal(gw.triangulate(frame).length, 3 * 8);
  assert.equal(gw.convexPieces([frame]).length, 4);
  assert.equal(gw.outlineChains([frame]).length, 2);
  const arc = gw.arcStep({ from: [0, 0], to: [20, 0], radii: [10, 10] });
  assert.ok((gw.flatten([{ verb: "move", to: [0, 0] }, arc])[0]?.points.length ?? 0) > 10);
  assert.equal(gw.stroke([{ verb: "move", to: [0, 0] }, arc], { width: 2 }).length, 1);
  assert.equal(gw.trace([1, 0, 0, 2], 2, 2).length, 2);
  assert.throws(() => gw.overlay([{ rings: [[0, 0, 1]] }]), /2 numbers/);
  assert.throws(() => gw.overlay([{ rings: [[0, 0, NaN, 1, 2, 3]] }]), gw.GroundworkError);
});
