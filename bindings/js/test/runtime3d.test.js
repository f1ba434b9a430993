// The run-time entry for 3D games starts alone here, so all of this works without the others.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as flat from "groundwork/runtime";
import * as gw from "groundwork/runtime3d";

const RECIPE = `{"format": "groundwork-recipe", "version": 1, "size": [32, 32, 32],
  "materials": [{"name": "stone"}, {"name": "soot"}],
  "procedures": [{"type": "heightmap", "material": "stone", "base": 16, "amplitude": 0}]}`;

test("a volume is carved, remeshed and saved", async () => {
  await gw.init();
  const volume = new gw.Volume(gw.runRecipe(RECIPE));
  const vertices = volume.remesh()[0]?.chunk?.vertices;
  assert.ok(vertices && vertices.count > 0 && vertices.positions.every((v) => v > -1 && v < 33));
  assert.ok(volume.carve({ at: [16, 16, 16], radius: 4 }).voxelCount > 0);
  assert.ok(Math.abs((volume.castRay([16, 31, 16], [16, 0, 16])?.point.y ?? 0) - 12) < 0.5);
  volume.paint({ at: [16, 11, 16], radius: 2 }, "soot");
  assert.equal(volume.materialAt([16, 11, 16]), 1);
  const again = new gw.Volume(volume.toLevel());
  assert.equal(again.checksum(), volume.checksum());
  again.dispose();
  volume.dispose();
  assert.deepEqual(gw.readRecipeTree(gw.writeRecipeTree(JSON.parse(RECIPE))), JSON.parse(RECIPE));
  assert.ok(gw.procedureSettings().some(({ name }) => name === "heightmap"));
});

test("the entry for 2D games must be started too, and then both work", async () => {
  await gw.init();
  assert.throws(() => flat.trace([1], 1, 1), /init\(\) from 'groundwork\/runtime'/);
  await flat.init();
  assert.equal(flat.trace([1], 1, 1).length, 1);
  assert.ok(gw.makeMesh(gw.runRecipe(RECIPE)).nodes.length > 0);
});

test("a recipe is loaded, and its faults have their place; a drawing is refused", async () => {
  const level = await gw.loadLevel(Buffer.from(RECIPE), { name: "field.json" });
  assert.deepEqual([level.volume, level.files], [gw.runRecipe(RECIPE).volume, ["field.json"]]);
  const broken = Buffer.from(RECIPE.replace("heightmap", "hill"));
  await assert.rejects(gw.loadLevel(broken, { name: "b.json" }), { file: "b.json", line: 3 });
  await assert.rejects(gw.loadLevel(Buffer.from("<svg/>")), /level: error: .*only built levels/);
});

/** Flat ground at 16, with more procedures. @param {object[]} procedures */
async function field(...procedures) {
  await gw.init();
  const recipe = JSON.parse(RECIPE);
  recipe.procedures.push(...procedures);
  return gw.runRecipe(JSON.stringify(recipe));
}

/** @param {number | undefined} value @param {number} expected */
function assertNear(value = NaN, expected) {
  assert.ok(Math.abs(value - expected) < 0.1, `${value} is not about ${expected}`);
}

test("a character lands, and wades", async (t) => {
  const volume = new gw.Volume(await field({ type: "water", material: "soot", level: 17 }));
  t.after(() => volume.dispose());
  const character = gw.makeCharacter([16, 20, 16]);
  character.velocity.y = -100;
  volume.moveCharacter(character, 1);
  assert.ok(character.onGround);
  assertNear(character.position.y, 16);
  assertNear(character.waterDepth, 1);
  assert.throws(() => volume.moveCharacter(character, NaN), RangeError);
  assertNear(volume.sweepSphere([8, 27, 8], [8, 7, 8], 1)?.fraction, 0.5);
  assertNear(
    volume.sweepCapsule({ at: [8, 27, 8], to: [8, 29, 8], radius: 1 }, [0, -20, 0])?.point.y,
    16,
  );
  assertNear(volume.overlapCapsule({ at: [8, 16.5, 8], radius: 1 })?.depth, 0.5);
  assert.equal(volume.waters()[0]?.bounds.max.y, 17);
  assertNear(volume.findWater([8, 30, 8])?.bottom, 16);
  assertNear(volume.waterDepthAt([8, 16.5, 8]), 0.5);
});

test("a pillar that is cut through is taken, and stamped back", async (t) => {
  const volume = new gw.Volume(await field());
  t.after(() => volume.dispose());
  volume.fill({ at: [16, 16, 16], to: [16, 27, 16], radius: 2 }, "soot");
  const [loose] = volume.carve({ at: [16, 20, 16], radius: 3 }).loose;
  assert.ok(loose);
  const { island } = volume.take(loose.inside);
  assert.ok(island?.mesh && island.mass > 0 && island.mesh.vertices.count > 0);
  assert.ok(island.hulls.every(({ indices }) => indices.length >= 12) && island.hulls.length > 0);
  assert.equal(volume.materialAt(island.center), gw.EMPTY);
  volume.stamp(island.voxels, [8, 18, 8]);
  assert.equal(volume.materialAt([8, 18, 8]), 1);
});

test("a far chunk has fewer triangles, and the same collider", async (t) => {
  const volume = new gw.Volume(await field(), { occlusion: true });
  t.after(() => volume.dispose());
  const drawn = () =>
    volume.remesh().reduce((sum, { chunk }) => sum + (chunk?.vertices.count ?? 0), 0);
  const near = drawn();
  const solid = [...volume.takeChangedChunks()].map((id) => volume.chunkCollider(id));
  assert.equal(
    solid.reduce((sum, { indices }) => sum + indices.length, 0),
    near,
  );
  assert.equal(volume.chunk(0)?.occlusion?.length, volume.chunk(0)?.vertices.count);
  volume.setViewer([500, 0, 0], 32);
  assert.ok(drawn() < near / 4);
  assert.equal(volume.takeChangedChunks().length, 0);
  volume.setChunkLod(0, 0);
  assert.equal(volume.chunk(0)?.lod, 0);
});
