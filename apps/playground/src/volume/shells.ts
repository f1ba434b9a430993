// Shells that blast a volume. Lengths are in voxels.
import type { Snapshot, Vec3, Volume, VolumeReport } from "groundwork";
import { type Ray, Vector3 } from "three";

const SPEED = 220;
const BLAST_RADIUS = 4;
const LONGEST_FLIGHT = 3;
/** How far before what it is aimed at a shell starts, at the most. */
const RUN_UP = 60;
const MOST_REWINDS = 1000;

export class Shells {
  flying: { position: Vector3; velocity: Vector3; age: number }[] = [];
  readonly craters: Vec3[] = [];
  /** The volume before each of the last craters. */
  readonly #history: Snapshot<Volume>[] = [];

  /** `onEdit` is told of each blast and each rewind. */
  constructor(
    readonly volume: Volume,
    readonly onEdit: (report: VolumeReport) => void,
  ) {}

  /** It starts part of the way there, so that it does not fill the view. */
  fire(ray: Ray): void {
    const hit = this.volume.castRay(ray.origin, ray.at(50_000, new Vector3()));
    const range = hit ? ray.origin.distanceTo(hit.point) : RUN_UP;
    const position = ray.at(Math.max(range / 2, range - RUN_UP), new Vector3());
    this.flying.push({ position, velocity: ray.direction.clone().multiplyScalar(SPEED), age: 0 });
  }

  blast(at: Vec3): void {
    this.craters.push(at);
    if (this.#history.push(this.volume.snapshot()) > MOST_REWINDS) this.#history.shift()?.dispose();
    this.onEdit(this.volume.carve({ at, radius: BLAST_RADIUS }));
  }

  rewind(): void {
    const before = this.#history.pop();
    if (!before) return;
    this.craters.pop();
    this.onEdit(this.volume.restore(before));
    before.dispose();
  }

  dispose(): void {
    for (const snapshot of this.#history) snapshot.dispose();
  }

  step(seconds: number): void {
    this.flying = this.flying.filter((shell) => {
      const from = shell.position.clone();
      const hit = this.volume.castRay(
        from,
        shell.position.addScaledVector(shell.velocity, seconds),
      );
      if (hit) this.blast(hit.point);
      shell.age += seconds;
      return !hit && shell.age < LONGEST_FLIGHT;
    });
  }
}
