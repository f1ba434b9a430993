// A recipe's volume, drawn by three, with a ball that Rapier rolls on it.
import RAPIER from "@dimforge/rapier3d-compat";
import { loadAssets, loadLevel, Volume } from "groundwork";
import { VolumeColliders } from "groundwork/rapier3d";
import { VolumeView } from "groundwork/three";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const [level] = await Promise.all([loadLevel("hills.json"), RAPIER.init()]);
const volume = new Volume(level);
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

renderer.domElement.addEventListener("click", ({ offsetX, offsetY }) => {
  const far = new THREE.Vector3(offsetX / 400 - 1, 1 - offsetY / 225, 1).unproject(camera);
  const hit = volume.castRay(camera.position, far);
  if (hit) view.removeEntities(volume.carve({ at: hit.point, radius: 8 }).fallen);
});

const output = document.querySelector("output");
let [last, owed] = [0, 0];
renderer.setAnimationLoop((now) => {
  const uploads = volume.remesh();
  view.update(uploads);
  colliders.update(uploads);
  [last, owed] = [now, Math.min(owed + (now - last) / 1000, 0.5)];
  for (; owed >= world.timestep; owed -= world.timestep) world.step();
  ball.position.copy(body.translation());
  if (output) output.value = `The ball is ${ball.position.y.toFixed(1)} m up.`;
  renderer.render(scene, camera);
});
