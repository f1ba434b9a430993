// The light, the shells, the walker and the canvas of a 3D view. A frame is drawn only if something has changed.
import type { Vec3 } from "groundwork";
import * as THREE from "three";
import { Figure } from "./figure.ts";
import type { World } from "./world.ts";

const MOST_SHELLS = 256;
/** Each metre under water. */
const MURK = 0.05;
const TOWARDS_SUN = new THREE.Vector3(-0.45, 0.75, 0.5).normalize();

export class Scene extends THREE.Scene {
  readonly #renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
  readonly #sun = new THREE.DirectionalLight(0xfff1d8, 2.4);
  readonly #shells = new THREE.InstancedMesh(
    new THREE.IcosahedronGeometry(0.7, 1),
    new THREE.MeshBasicMaterial({ color: 0xff7a45 }),
    MOST_SHELLS,
  );
  readonly #figure = new Figure();
  readonly #murk = new THREE.FogExp2(0, 0);
  /** The camera's, at the last frame that was drawn. */
  readonly #viewpoint = new THREE.Matrix4();
  #isStale = true;

  constructor(readonly element: HTMLElement) {
    super();
    Object.assign(this.#renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(2048, 2048);
    this.#shells.frustumCulled = false;
    const sky = new THREE.HemisphereLight(0xdcecff, 0x8a7a70, 1.5);
    this.add(sky, this.#sun, this.#sun.target, this.#shells, this.#figure);
    this.fog = this.#murk;
    this.#renderer.domElement.className = "haze";
    element.append(this.#renderer.domElement);
  }

  /** Aims the sun's shadows at a volume of this size. */
  light(size: Vec3): void {
    const center = this.#sun.target.position.copy(size).multiplyScalar(0.5);
    const reach = center.length();
    const { shadow, position } = this.#sun;
    position.copy(center).addScaledVector(TOWARDS_SUN, reach);
    Object.assign(shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
    shadow.camera.far = 2 * reach;
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = reach / 400;
    this.markChanged();
  }

  /** Says that the ground is not as it was last drawn. */
  markChanged(): void {
    this.#isStale = this.#renderer.shadowMap.needsUpdate = true;
  }

  draw(world: World, camera: THREE.Camera): void {
    const hasRemeshed = world.view.update();
    if (hasRemeshed || world.debris.falling.size > 0) this.markChanged();
    if (this.#figure.update(world.walker)) this.#isStale = true;
    const shells = world.shells.flying.map(({ position }) => position);
    const { clientWidth, clientHeight } = this.element;
    const size = new THREE.Vector2(clientWidth, clientHeight);
    const isResized = !this.#renderer.getSize(new THREE.Vector2()).equals(size);
    const hasShells = shells.length > 0 || this.#shells.count > 0;
    const hasMoved = !this.#viewpoint.equals(camera.matrixWorld);
    if (!hasMoved && !isResized && !hasShells && !this.#isStale) return;
    if (isResized)
      this.#renderer.setDrawingBufferSize(size.x, size.y, Math.min(devicePixelRatio, 2));
    this.#shells.count = Math.min(shells.length, MOST_SHELLS);
    for (const [i, position] of shells.slice(0, MOST_SHELLS).entries()) {
      this.#shells.setMatrixAt(i, new THREE.Matrix4().setPosition(position));
    }
    this.#shells.instanceMatrix.needsUpdate = true;
    this.#tint(world, camera.position);
    this.#renderer.render(this, camera);
    this.#viewpoint.copy(camera.matrixWorld);
    this.#isStale = false;
  }

  /** Under water, all fades into the water's colour. */
  #tint({ volume }: World, eye: Vec3): void {
    const water = volume.waterDepthAt(eye) > 0 ? volume.findWater(eye) : null;
    const color = water && volume.level.materials[water.material]?.color;
    this.#murk.density = color ? MURK : 0;
    this.background = color ? this.#murk.color.set(color.slice(0, 7)) : null;
  }

  close(): void {
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
    this.#renderer.domElement.remove();
  }
}
