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
  assert.ok(gw.makeMesh(gw.runRecipe(RECIPE)).chunks.length > 0);
});
