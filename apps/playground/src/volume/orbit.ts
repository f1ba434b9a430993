// A camera that circles a point, which the keys can fly about.
import type { Vec2, Vec3 } from "groundwork";
import {
  MathUtils,
  PerspectiveCamera,
  type Ray,
  Raycaster,
  Spherical,
  Vector2,
  Vector3,
} from "three";
import type { Keys } from "../keys.ts";
import { clamp } from "../vector.ts";

const RADIANS_A_PIXEL = 0.006;
/** Each second, as a share of the distance to the point. */
const FLYING_SPEED = 0.6;

export class Orbit {
  readonly camera = new PerspectiveCamera(40);
  readonly target = new Vector3();
  protected readonly offset = new Spherical();

  constructor(readonly element: HTMLElement) {}

  get #aspect(): number {
    return this.element.clientWidth / Math.max(this.element.clientHeight, 1);
  }

  /** How far away a voxel is one of the screen's pixels high. */
  get focalLength(): number {
    const height = this.element.clientHeight * Math.min(devicePixelRatio, 2);
    return height / 2 / Math.tan(MathUtils.degToRad(this.camera.fov / 2));
  }

  /** How much of the way from the target to the eye is free. Without it, all is. */
  protected freeShare?(eye: Vec3): number;

  /** Shows a volume of this size. */
  fit(size: Vec3): void {
    const across = new Vector3().copy(size).length();
    this.target.set(size.x / 2, size.y / 6, size.z / 2);
    this.offset.set(across * Math.max(1.22, 1.55 / this.#aspect), 1.08, 0.6);
  }

  turn({ x, y }: Vec2): void {
    this.offset.theta -= x * RADIANS_A_PIXEL;
    this.offset.phi = clamp(this.offset.phi - y * RADIANS_A_PIXEL, 0.05, Math.PI - 0.05);
  }

  zoom(factor: number): void {
    this.offset.radius = clamp(this.offset.radius / factor, 2, 20_000);
  }

  fly(keys: Keys, seconds: number): void {
    const way = new Vector3(
      keys.axis(["KeyA"], ["KeyD"]),
      keys.axis(["KeyQ"], ["KeyE"]),
      keys.axis(["KeyW"], ["KeyS"]),
    ).applyAxisAngle(this.camera.up, this.offset.theta);
    this.target.addScaledVector(way, FLYING_SPEED * this.offset.radius * seconds);
    const x = keys.axis(["ArrowRight"], ["ArrowLeft"]);
    const y = keys.axis(["ArrowDown"], ["ArrowUp"]);
    this.turn({ x: 200 * x * seconds, y: 200 * y * seconds });
  }

  /** Brings the camera up to date. */
  update(): void {
    const { camera } = this;
    camera.position.setFromSpherical(this.offset).add(this.target);
    camera.position.lerp(this.target, 1 - (this.freeShare?.(camera.position) ?? 1));
    camera.lookAt(this.target);
    camera.aspect = this.#aspect;
    camera.near = camera.position.distanceTo(this.target) / 50;
    camera.far = this.offset.radius * 4 + 2000;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** Through a point of the view, or else its centre. */
  rayThrough(point?: Vec2): Ray {
    const { clientWidth, clientHeight } = this.element;
    const caster = new Raycaster();
    const x = point ? (2 * point.x) / clientWidth - 1 : 0;
    const y = point ? 1 - (2 * point.y) / clientHeight : 0;
    caster.setFromCamera(new Vector2(x, y), this.camera);
    return caster.ray;
  }
}
