import assert from "node:assert/strict";
import { test } from "node:test";
import * as gw from "groundwork";
import { drawing } from "./support.js";

const SOURCE = Buffer.from(drawing(100, `<circle id="ball dynamic" cx="50" cy="50" r="9"/>`));
const OPTIONS = { name: "a.svg", art: true, files: { "materials.json": `{"materials": []}` } };

test("1,000 reloads, some of them broken, leave the heap as it was", async () => {
  await gw.init();
  const before = gw.memoryUse();
  for (let i = 0; i < 1000; i++) {
    if (i % 10 === 0) await assert.rejects(gw.loadLevel(SOURCE.subarray(0, 99), OPTIONS));
    const terrain = new gw.Terrain(await gw.loadLevel(SOURCE, OPTIONS));
    const physics = new gw.Physics(terrain);
    const mechanisms = new gw.Mechanisms(physics);
    assert.ok(gw.memoryUse().used > before.used);
    for (const live of [mechanisms, physics, terrain]) live.dispose();
  }
  assert.deepEqual(gw.memoryUse(), before);
});

test("10,000 edits leave the heap level", async () => {
  const level = await gw.loadLevel(SOURCE, OPTIONS);
  const before = gw.memoryUse();
  const terrain = new gw.Terrain(level);
  const physics = new gw.Physics(terrain);
  terrain.onEdit((report) => physics.describeEdit(report));
  /** @type {number[]} */
  const used = [];
  for (let i = 0; i < 5000; i++) {
    const at = { x: 20 + 36 * (i % 10), y: 100 };
    terrain.carve({ at, radius: 12 });
    terrain.fill({ at, radius: 14 }, "ground");
    if (i === 499 || i === 4999) used.push(gw.memoryUse().used);
  }
  const [early = 0, late = Infinity] = used;
  assert.ok(late <= early + 4096, `it grew from ${early} to ${late} bytes`);
  physics.dispose();
  terrain.dispose();
  assert.deepEqual(gw.memoryUse(), before);
});
