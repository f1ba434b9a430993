// A live volume in three and Rapier 3D, with no renderer.
import assert from "node:assert/strict";
import { test } from "node:test";
import RAPIER from "@dimforge/rapier3d-compat";
import { EMPTY, loadLevel, Volume } from "groundwork";
import { VolumeColliders } from "groundwork/rapier3d";
import { VolumeView } from "groundwork/three";
import { Box3, Mesh } from "three";

await RAPIER.init();

const recipe = JSON.stringify({
  format: "groundwork-recipe",
  version: 1,
  size: [96, 32, 32],
  materials: [
    { name: "stone", color: "#ffffff", density: 2 },
    { name: "water", color: "#0000ff80" },
  ],
  procedures: [
    { type: "heightmap", material: "stone", base: 8, amplitude: 0 },
    { type: "water", material: "water", level: 9 },
    {
      type: "stamp",
      material: "stone",
      sampler: { type: "points", points: [[16, 16, 16]] },
      shape: { type: "box", size: [4, 20, 4] },
    },
  ],
});
const level = await loadLevel("pillar.json", { files: { "pillar.json": recipe } });

/** @param {import("node:test").TestContext} t */
function open(t, options = {}) {
  const volume = new Volume(level, options);
  const world = new RAPIER.World({ x: 0, y: -10, z: 0 });
  const [view, colliders] = [new VolumeView(volume), new VolumeColliders(RAPIER, world, volume)];
  t.after(() => {
    for (const part of [view, colliders, volume]) part.dispose();
    world.free();
  });
  /** Where the engine finds the ground. @param {number} x */
  const heightAt = (x) => {
    world.step();
    const hit = world.castRay(new RAPIER.Ray({ x, y: 50, z: 16 }, { x: 0, y: -1, z: 0 }), 99, true);
    return hit ? Math.round(50 - hit.timeOfImpact) : undefined;
  };
  return { volume, world, view, colliders, heightAt };
}

test("colliders follow edits at full detail, whatever is drawn", (t) => {
  const { volume, view, colliders, heightAt } = open(t);
  assert.deepEqual([view.update(), view.update()], [true, false]);
  const full = view.triangleCount;
  volume.setViewer({ x: 9000, y: 0, z: 0 }, 10);
  view.update();
  assert.ok(view.triangleCount < full / 16);
  colliders.update();
  assert.deepEqual([heightAt(16), heightAt(80)], [26, 8]);
  volume.carve({ at: [80, 8, 16], radius: 3 });
  colliders.update();
  assert.equal(heightAt(80), 5);
});

test("colliders can wait until something comes near", (t) => {
  const { colliders, heightAt } = open(t);
  colliders.update([{ center: { x: 10, y: 10, z: 10 }, radius: 5 }]);
  assert.deepEqual([heightAt(16), heightAt(80)], [26, undefined]);
  colliders.update([{ center: { x: 80, y: 10, z: 10 }, radius: 5 }]);
  assert.deepEqual([heightAt(16), heightAt(80)], [26, 8]);
});

test("an island gets a body and a mesh, and is stamped where it comes to rest", (t) => {
  const { volume, world, view, colliders } = open(t);
  const [loose] = volume.carve({ at: [16, 16, 16], radius: 5 }).loose;
  const island = loose && volume.take(loose.inside).island;
  assert.ok(island);
  const [body, mesh] = [colliders.addIsland(island), view.addIsland(island)];
  assert.ok(Math.abs(body.mass() / island.mass - 1) < 1e-4);
  assert.ok(Math.abs(new Box3().setFromObject(mesh).max.y - 26) < 0.1);

  colliders.update();
  for (let step = 0; step < 1200 && !body.isSleeping(); step++) world.step();
  const rest = body.translation();
  assert.ok(body.isSleeping() && rest.y > 8 && rest.y < 17, `at ${rest.y}`);
  assert.equal(volume.materialAt(rest), EMPTY);
  colliders.stampIsland(island, body);
  view.removeIsland(mesh);
  assert.deepEqual([volume.materialAt(rest), world.bodies.len(), mesh.parent], [0, 1, null]);
});

test("water is translucent, and occlusion darkens the ground", (t) => {
  const darkest = (/** @type {VolumeView} */ view) => {
    view.update();
    const meshes = view.children.filter((child) => child instanceof Mesh);
    const colors = meshes.flatMap(({ geometry }) => [...(geometry.attributes.color?.array ?? [])]);
    return colors.reduce((a, b) => Math.min(a, b));
  };
  const { view } = open(t);
  assert.ok(darkest(view) > 0.999);
  assert.ok(darkest(open(t, { occlusion: true }).view) < 0.8);
  const [water] = view.waters;
  assert.ok(water && !Array.isArray(water.material) && water.material.transparent);
  assert.deepEqual([water.material.opacity, new Box3().setFromObject(water).max.y], [128 / 255, 9]);
});
