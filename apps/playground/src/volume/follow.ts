// A camera behind the walker, which the ground pushes in.
import type { Vec3 } from "groundwork";
import { Vector3 } from "three";
import type { Keys } from "../keys.ts";
import { clamp } from "../vector.ts";
import { Orbit } from "./orbit.ts";
import type { Controls, Walker } from "./walker.ts";

/** In metres. */
const EYE_HEIGHT = 1.6;
/** Keeps the near plane out of the ground. */
const CAMERA_RADIUS = 0.35;

export class FollowCamera extends Orbit {
  #walker: Walker | undefined;

  constructor(element: HTMLElement) {
    super(element);
    this.camera.fov = 55;
  }

  standBehind({ facing }: Walker): void {
    this.offset.set(10, 1.3, facing + Math.PI);
  }

  /** Steps in the ground are smoothed out over these seconds. */
  follow(walker: Walker, seconds: number): void {
    const { x, y, z } = walker.body.position;
    const rise = (y + EYE_HEIGHT - this.target.y) * Math.min(12 * seconds, 1);
    const height = this.target.y + (Math.abs(rise) > 1e-3 ? rise : 0);
    this.target.set(x, clamp(height, y + 0.5, y + EYE_HEIGHT + 0.15), z);
    this.offset.radius = Math.min(this.offset.radius, 80);
    this.#walker = walker;
  }

  /** Up is away from the camera. */
  controls(keys: Keys): Controls {
    const x = keys.axis(["ArrowLeft", "KeyA"], ["ArrowRight", "KeyD"]);
    const z = keys.axis(["ArrowUp", "KeyW"], ["ArrowDown", "KeyS"]);
    const way = new Vector3(x, 0, z).normalize().applyAxisAngle(this.camera.up, this.offset.theta);
    return { way, jump: keys.isDown("Space"), dive: keys.isDown("KeyQ") };
  }

  protected override freeShare(eye: Vec3): number {
    const hit = this.#walker?.volume.sweepSphere(this.target, eye, CAMERA_RADIUS);
    return Math.max(hit?.fraction ?? 1, 0.01);
  }
}
