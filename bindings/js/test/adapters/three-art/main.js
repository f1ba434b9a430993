// Draws ?level=FILE as the Phaser example does, with three and Planck; or with &mesh, its 3D mesh.
import { loadAssets, loadLevel, makeMesh, Terrain } from "groundwork";
import { addLevel } from "groundwork/planck";
import { ArtView, loadPictures, loadTextures, MeshView } from "groundwork/three";
import { World } from "planck";
import * as THREE from "three";

const query = new URLSearchParams(location.search);
const level = await loadLevel(query.get("level") ?? "", { art: !query.has("plain") });
const terrain = new Terrain(level);
const world = new World({ x: 0, y: -10 });
const bodies = addLevel(world, terrain);
const art = new ArtView(terrain, { bodies, pictures: await loadPictures(level) });

const scene = new THREE.Scene();
scene.background = new THREE.Color("#cfe8ff");
const [left, top, right, bottom] = level.bounds;
const zoom = Math.min(800 / (right - left), 450 / (bottom - top)) * level.pixels_per_meter;
const camera = new THREE.OrthographicCamera(-400 / zoom, 400 / zoom, 225 / zoom, -225 / zoom, -99);
camera.position.copy({ ...bodies.toWorld([(left + right) / 2, (top + bottom) / 2]), z: 1 });
if (query.has("mesh")) {
  const assets = await loadAssets(level);
  const mesh = makeMesh(level, { depth: 64, bevel: 6, light: true, assets });
  scene.add(new MeshView(mesh, await loadTextures(assets)).rotateX(0.2));
} else {
  scene.add(art);
}

const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector("canvas") ?? undefined });
renderer.domElement.addEventListener("click", ({ offsetX, offsetY }) => {
  const at = new THREE.Vector3(offsetX / 400 - 1, 1 - offsetY / 225).unproject(camera);
  const { loose } = terrain.carve({ at: bodies.toLevel(at), radius: 32 });
  for (const { inside } of loose) terrain.take(inside);
});
renderer.setAnimationLoop(() => {
  for (let i = 0; i < 4; i++) {
    bodies.stepMechanisms(1 / 60);
    world.step(1 / 60);
  }
  art.update(camera);
  renderer.render(scene, camera);
  document.querySelector("output")?.replaceChildren("Drawn.");
});
