// A recipe's volume, drawn by three, with a ball that Rapier rolls on it. What is cut loose falls.
import RAPIER from "@dimforge/rapier3d-compat";
import { loadAssets, loadLevel, Volume } from "groundwork";
import { VolumeColliders } from "groundwork/rapier3d";
import { VolumeView } from "groundwork/three";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const [level] = await Promise.all([loadLevel("hills.json"), RAPIER.init()]);
const volume = new Volume(level, { smoothBorders: true, occlusion: true });
const middle = new THREE.Vector3().copy(volume.size).multiplyScalar(0.5);

const world = new RAPIER.World({ x: 0, y: -20, z: 0 });
const colliders = new VolumeColliders(RAPIER, world, volume);
const body = world.createRigidBody(
  RAPIER.RigidBodyDesc.dynamic().setTranslation(middle.x, 50, middle.z).setAngularDamping(8),
);
world.createCollider(RAPIER.ColliderDesc.ball(1.5), body);

const view = new VolumeView(volume, { assets: await loadAssets(level) });
const red = new THREE.MeshStandardMaterial({ color: "#e8452c" });
const ball = new THREE.Mesh(new THREE.SphereGeometry(1.5), red);
const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(-1, 2, 1);
const scene = new THREE.Scene().add(view, ball, sun, new THREE.HemisphereLight("white", "#665"));
scene.background = new THREE.Color("#cfe8ff");

const canvas = document.querySelector("canvas") ?? undefined;
const renderer = new THREE.WebGLRenderer({ canvas });
const camera = new THREE.PerspectiveCamera(45, 800 / 450, 1, 500);
camera.position.set(middle.x + 20, 75, middle.z + 45);
const controls = new OrbitControls(camera, renderer.domElement);
controls.target.set(middle.x, 25, middle.z);
controls.update();

/** @type {Map<import("groundwork").Island, { body: RAPIER.RigidBody, mesh: THREE.Mesh }>} */
const falling = new Map();

/** @param {import("groundwork").Vec3} at */
function dig(at) {
  const carved = volume.carve({ at, radius: 8 });
  view.updateScenery(carved);
  for (const { inside } of carved.loose) {
    const taken = volume.take(inside);
    view.updateScenery(taken);
    const { island } = taken;
    if (!island) continue;
    falling.set(island, { body: colliders.addIsland(island), mesh: view.addIsland(island) });
  }
}

function moveIslands() {
  for (const [island, { body, mesh }] of falling) {
    mesh.position.copy(body.translation());
    mesh.quaternion.copy(body.rotation());
    if (!body.isSleeping() && mesh.position.y > -100) continue;
    view.updateScenery(colliders.stampIsland(island, body));
    view.removeIsland(mesh);
    falling.delete(island);
  }
}

renderer.domElement.addEventListener("click", ({ offsetX, offsetY }) => {
  const far = new THREE.Vector3(offsetX / 400 - 1, 1 - offsetY / 225, 1).unproject(camera);
  const hit = volume.castRay(camera.position, far);
  if (hit) dig(hit.point);
});

const output = document.querySelector("output");
let [last, owed] = [0, 0];
renderer.setAnimationLoop((now) => {
  colliders.update();
  [last, owed] = [now, Math.min(owed + (now - last) / 1000, 0.5)];
  for (; owed >= world.timestep; owed -= world.timestep) world.step();
  ball.position.copy(body.translation());
  if (output) output.value = `The ball is ${ball.position.y.toFixed(1)} m up.`;
  moveIslands();
  volume.setViewer(camera.position, 100);
  view.update();
  renderer.render(scene, camera);
});
