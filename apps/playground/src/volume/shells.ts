// Shells on their way to the ground. Lengths are in voxels.
import type { Vec3, Volume } from "groundwork";
import { type Ray, Vector3 } from "three";

const SPEED = 220;
const LONGEST_FLIGHT = 3;
/** How far before what it is aimed at a shell starts, at the most. */
const RUN_UP = 60;

export class Shells {
  flying: { position: Vector3; velocity: Vector3; age: number }[] = [];

  constructor(
    readonly volume: Volume,
    readonly onHit: (at: Vec3) => void,
  ) {}

  /** It starts part of the way there, so that it does not fill the view. */
  fire(ray: Ray): void {
    const hit = this.volume.castRay(ray.origin, ray.at(50_000, new Vector3()));
    const range = hit ? ray.origin.distanceTo(hit.point) : RUN_UP;
    const position = ray.at(Math.max(range / 2, range - RUN_UP), new Vector3());
    this.flying.push({ position, velocity: ray.direction.clone().multiplyScalar(SPEED), age: 0 });
  }

  step(seconds: number): void {
    this.flying = this.flying.filter((shell) => {
      const from = shell.position.clone();
      const hit = this.volume.castRay(
        from,
        shell.position.addScaledVector(shell.velocity, seconds),
      );
      if (hit) this.onHit(hit.point);
      shell.age += seconds;
      return !hit && shell.age < LONGEST_FLIGHT;
    });
  }
}
