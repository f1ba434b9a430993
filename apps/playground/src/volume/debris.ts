// What blasts cut loose: it falls in Rapier, and is stamped back where it comes to rest.
import RAPIER from "@dimforge/rapier3d-compat";
import type { Island, Quat, Vec3, VolumeReport } from "groundwork";
import { VolumeColliders } from "groundwork/rapier3d";
import type { VolumeView } from "groundwork/three";
import { type Mesh, Vector3 } from "three";
import { STEP_SECONDS } from "../game.ts";
import { GRAVITY } from "./walker.ts";

await RAPIER.init();

/** In metres and seconds. */
const ABYSS = -60;
/** What still rocks or rolls by then is stamped where it is. */
const LONGEST_FALL = 15;
/** How far beyond an island the ground needs its colliders. */
const LOOKAHEAD = 4;
const WATER_DAMPING = 3;
/** The speed, and the radians a second, with which an island leaves its blast. */
const KICK = 2;
const TOPPLING = 0.5;
/** An island with no more voxels is not stamped back. */
const CRUMB_VOXELS = 4;

interface Pose {
  position: Vec3;
  rotation: Quat;
}

interface Fragment {
  island: Island;
  /** How many blasts there had been when it was cut loose. */
  freed: number;
}

interface Falling extends Fragment {
  body: RAPIER.RigidBody;
  mesh: Mesh;
  radius: number;
  age: number;
}

/** It is kept, since a rewind may undo its stamp and a reload repeats it. */
interface Landed extends Fragment, Pose {
  landed: number;
}

function poseOf({ body }: Falling): Pose {
  return { position: body.translation(), rotation: body.rotation() };
}

function put({ body, mesh }: Falling, { position, rotation }: Pose): void {
  body.setTranslation(position, true);
  body.setRotation(rotation, true);
  mesh.position.copy(position);
  mesh.quaternion.copy(rotation);
}

export class Debris {
  readonly falling = new Set<Falling>();
  landed: Landed[] = [];
  readonly #space = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  readonly #colliders: VolumeColliders;
  #blasts = 0;

  constructor(readonly view: VolumeView) {
    this.#space.timestep = STEP_SECONDS;
    this.#colliders = new VolumeColliders(RAPIER, this.#space, view.volume);
  }

  /** Give it each blast's report. */
  free({ loose }: VolumeReport, blast: Vec3): void {
    this.#blasts++;
    for (const { inside } of loose) {
      const taken = this.view.volume.take(inside);
      this.view.updateScenery(taken);
      if (!taken.island) continue;
      const { body } = this.#drop({ island: taken.island, freed: this.#blasts });
      const away = new Vector3().subVectors(taken.island.center, blast).setY(0).normalize();
      body.setLinvel(away.clone().multiplyScalar(KICK), true);
      body.setAngvel(new Vector3(0, TOPPLING, 0).cross(away), true);
    }
  }

  /** What the last blast freed goes, and what has landed since then falls again. */
  rewind(): void {
    const blasts = --this.#blasts;
    for (const one of this.landed) if (one.landed > blasts) put(this.#drop(one), one);
    this.landed = this.landed.filter(({ landed }) => landed <= blasts);
    for (const one of this.falling) if (one.freed > blasts) this.#remove(one);
  }

  /** After a blast is repeated, lands the same islands as had landed by the next, in their places. */
  repeatLandings(earlier: Debris): void {
    for (const was of earlier.landed.filter(({ landed }) => landed === this.#blasts)) {
      const same = [...this.falling].find(
        ({ freed, island }) => freed === was.freed && island.voxels === was.island.voxels,
      );
      if (!same) continue;
      put(same, was);
      this.#land(same);
    }
  }

  step(): void {
    if (this.falling.size === 0) return;
    this.#colliders.update(
      Array.from(this.falling, ({ mesh, radius }) => ({ center: mesh.position, radius })),
    );
    this.#space.step();
    for (const one of this.falling) {
      const { body, mesh } = one;
      mesh.position.copy(body.translation());
      mesh.quaternion.copy(body.rotation());
      const isWet = this.view.volume.waterDepthAt(mesh.position) > 0;
      body.setLinearDamping(isWet ? WATER_DAMPING : 0.1);
      body.setAngularDamping(isWet ? WATER_DAMPING : 0.8);
      one.age += STEP_SECONDS;
      const isLost = mesh.position.y + one.radius < ABYSS;
      if (body.isSleeping() || one.age > LONGEST_FALL || isLost) this.#land(one);
    }
  }

  dispose(): void {
    this.#space.free();
  }

  #drop({ island, freed }: Fragment): Falling {
    const [body, mesh] = [this.#colliders.addIsland(island), this.view.addIsland(island)];
    mesh.geometry.computeBoundingSphere();
    const sphere = mesh.geometry.boundingSphere;
    const radius = LOOKAHEAD + (sphere ? sphere.center.length() + sphere.radius : 0);
    const one = { island, freed, body, mesh, radius, age: 0 };
    this.falling.add(one);
    return one;
  }

  #land(one: Falling): void {
    const { island, freed, body } = one;
    this.landed.push({ island, freed, landed: this.#blasts, ...poseOf(one) });
    if (island.voxelCount > CRUMB_VOXELS) {
      this.view.updateScenery(this.#colliders.stampIsland(island, body));
    }
    this.#remove(one);
  }

  #remove(one: Falling): void {
    if (one.body.isValid()) this.#space.removeRigidBody(one.body);
    this.view.removeIsland(one.mesh);
    this.falling.delete(one);
  }
}
