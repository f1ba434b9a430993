// Live volumes in Rapier 3D.
import type * as Rapier from "@dimforge/rapier3d-compat";
import type * as T from "../generated/types.js";
import type { Volume } from "../volume.js";

export type RapierModule = Pick<typeof Rapier, "ColliderDesc" | "RigidBodyDesc" | "TriMeshFlags">;

/** In metres. An island joins the ground only where their voxels share a face. */
const SINKING = 0.5;
const ORIGIN = { x: 0, y: 0, z: 0 };

export interface Sphere {
  center: T.Vec3;
  radius: number;
}

function reaches({ center, radius }: Sphere, { min, max }: T.Box): boolean {
  const gap = (axis: keyof T.Vec3) =>
    Math.max(min[axis] - center[axis], center[axis] - max[axis], 0);
  return Math.hypot(gap("x"), gap("y"), gap("z")) <= radius;
}

/**
 * A fixed body with a triangle mesh for each chunk, at full detail whatever is drawn. A voxel is a
 * metre, and y points up. It takes the volume's changed chunks, so a volume can have only one.
 */
export class VolumeColliders {
  readonly body: Rapier.RigidBody;
  readonly #colliders = new Map<number, Rapier.Collider>();
  /** The chunks whose colliders are yet to be made. */
  readonly #missing = new Set<number>();
  readonly #bounds = new Map<number, T.Box | undefined>();

  /** `rapier` is the module that made the world, from any of Rapier's 3D packages. */
  constructor(
    private readonly rapier: RapierModule,
    private readonly world: Rapier.World,
    readonly volume: Volume,
  ) {
    this.body = world.createRigidBody(rapier.RigidBodyDesc.fixed());
    // An earlier one, in a world that is gone, may have taken the first changes.
    for (let id = 0; id < volume.chunkCount; id++) this.#missing.add(id);
  }

  /** Call it before each step. With `near`, a chunk gets its collider only once a sphere reaches it. */
  update(near?: readonly Sphere[]): void {
    for (const id of this.volume.takeChangedChunks()) {
      const old = this.#colliders.get(id);
      if (old) this.world.removeCollider(old, true);
      this.#colliders.delete(id);
      this.#missing.add(id);
    }
    for (const id of this.#missing) {
      if (near?.some((sphere) => this.#isInReach(id, sphere)) ?? true) this.#addChunk(id);
    }
  }

  /** A dynamic body for what `volume.take` has taken, where that lay. Its origin is `island.center`. */
  addIsland(island: T.Island): Rapier.RigidBody {
    const { ColliderDesc, RigidBodyDesc } = this.rapier;
    const { center, mass, principalInertia, principalRotation, hulls } = island;
    const body = this.world.createRigidBody(
      RigidBodyDesc.dynamic()
        .setTranslation(center.x, center.y, center.z)
        .setAdditionalMassProperties(mass, ORIGIN, principalInertia, principalRotation)
        .setCcdEnabled(true),
    );
    for (const { points } of hulls) {
      const hull = ColliderDesc.convexHull(points);
      if (hull) this.world.createCollider(hull.setDensity(0), body);
    }
    body.recomputeMassPropertiesFromColliders();
    return body;
  }

  /** Makes an island part of the ground again, where its body now is, and removes that body. */
  stampIsland(island: T.Island, body: Rapier.RigidBody): T.VolumeReport {
    const { x, y, z } = body.translation();
    const report = this.volume.stamp(island.voxels, { x, y: y - SINKING, z }, body.rotation());
    this.world.removeRigidBody(body);
    return report;
  }

  /** Takes the ground out of the world. The volume and the islands' bodies live on. */
  dispose(): void {
    if (this.body.isValid()) this.world.removeRigidBody(this.body);
  }

  #isInReach(id: number, sphere: Sphere): boolean {
    if (!this.#bounds.has(id)) this.#bounds.set(id, this.volume.chunk(id)?.bounds);
    const bounds = this.#bounds.get(id);
    return bounds !== undefined && reaches(sphere, bounds);
  }

  #addChunk(id: number): void {
    const { points, indices } = this.volume.chunkCollider(id);
    this.#missing.delete(id);
    if (indices.length === 0) return;
    const { ColliderDesc, TriMeshFlags } = this.rapier;
    const surface = ColliderDesc.trimesh(points, indices, TriMeshFlags.FIX_INTERNAL_EDGES);
    this.#colliders.set(id, this.world.createCollider(surface, this.body));
  }
}
