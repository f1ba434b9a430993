import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { promisify } from "node:util";
import RAPIER from "@dimforge/rapier2d-compat";
import { GroundworkError, loadLevel, readEditLog, Terrain, Volume, writeEditLog } from "groundwork";
import { addLevel } from "groundwork/rapier2d";
import { drawing, LEVELS, NATIVE, PACKAGE } from "./support.js";

const PLANK = `<rect data-name="plank dynamic" x="100" y="70" width="200" height="10"/>
  <path data-name="cord" d="M200 75V105"/>`;
const level = await loadLevel("a.svg", { files: { "a.svg": drawing(100, PLANK) } });

test("an engine follows a restore: ground, bodies and joints come back", async () => {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0 });
  const terrain = new Terrain(level);
  const placed = addLevel(RAPIER, world, terrain);
  const stateOf = () => [
    terrain.checksum(),
    world.bodies.len(),
    world.colliders.len(),
    world.impulseJoints.len(),
  ];
  const [whole, before] = [stateOf(), terrain.snapshot()];
  terrain.blast({ at: [200, 75], radius: 45 });
  const [broken, after] = [stateOf(), terrain.snapshot()];
  assert.deepEqual([whole[1], whole[3], broken[1], broken[3]], [2, 1, 3, 0]);
  terrain.restore(before);
  assert.deepEqual(stateOf(), whole);
  terrain.restore(after);
  assert.deepEqual(stateOf(), broken);
  for (const each of [placed, before, terrain, after]) each.dispose();
});

test("a delta brings another terrain into step, and only from its own start", () => {
  const [server, latecomer] = [new Terrain(level), new Terrain(level)];
  const start = server.snapshot();
  server.blast({ at: [200, 75], radius: 45 });
  const delta = server.writeDelta(start, server.snapshot());
  let reports = 0;
  latecomer.onEdit(() => reports++);
  assert.throws(() => latecomer.applyDelta(delta.subarray(0, -1)), GroundworkError);
  latecomer.applyDelta(delta);
  assert.throws(() => latecomer.applyDelta(delta), GroundworkError);
  assert.deepEqual([latecomer.checksum(), reports], [server.checksum(), 1]);
  assert.throws(() => latecomer.restore(start), /another terrain/);
  start.dispose();
  assert.throws(() => server.restore(start), /disposed/);
});

test("a volume goes back with its entities, and sends deltas", async () => {
  const sampler = { type: "random", count: 9 };
  const recipe = {
    format: "groundwork-recipe",
    version: 1,
    size: [16, 16, 16],
    materials: [{ name: "stone" }],
    procedures: [
      { type: "heightmap", material: "stone", base: 8, amplitude: 0 },
      { type: "place", kind: "flower", sampler, where: { surface: "floor" } },
    ],
  };
  const biome = await loadLevel("a.json", { files: { "a.json": JSON.stringify(recipe) } });
  const [server, latecomer] = [new Volume(biome), new Volume(biome)];
  const [whole, start] = [server.checksum(), server.snapshot()];
  const { fallen } = server.carve({ at: [8, 8, 8], radius: 8 });
  assert.ok(fallen.length > 0);
  latecomer.applyDelta(server.writeDelta(start, server.snapshot()));
  assert.equal(latecomer.checksum(), server.checksum());
  assert.equal(server.restore(start).restored.length, fallen.length);
  assert.equal(server.checksum(), whole);
});

test("an edit log reads back exactly", () => {
  const { edits } = readEditLog(`{"op": "fill", "at": [0.1, 1e-7], "radius": 3, "material": "é"}
    {"op": "carve", "points": [[0, 0], [40, 0], [20, 30]], "bodies": true}`);
  assert.deepEqual(readEditLog(writeEditLog(edits)).edits, edits);
});

test("a latecomer ends on the checksum of two native players", { timeout: 120_000 }, async (t) => {
  const [player, meadow] = [join(dirname(NATIVE), "tests/rollback_player"), `${LEVELS}/meadow.svg`];
  const options = { signal: t.signal };
  const host = spawn(player, [meadow, "host", "late"], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => host.kill());
  const lines = createInterface(host.stdout)[Symbol.asyncIterator]();
  const nextLine = async () => String((await lines.next()).value);
  const port = (await nextLine()).replace("port ", "");
  const second = promisify(execFile)(player, [meadow, port], options);
  assert.equal(await nextLine(), "waiting for a latecomer");
  const script = join(PACKAGE, "examples/latecomer.js");
  const third = await promisify(execFile)(process.execPath, [script, meadow, port], options);
  const said = [await nextLine(), (await second).stdout, third.stdout];
  for (const line of said) assert.match(line, /^checksum [0-9a-f]{16} after [1-9]\d* rollbacks/);
  assert.equal(new Set(said.map((line) => line.split(" ")[1])).size, 1, said.join("\n"));
});
