// Live volumes in Rapier 3D.
import type * as Rapier from "@dimforge/rapier3d-compat";
import type * as T from "../generated/types.js";
import type { Volume } from "../volume.js";

export type RapierModule = Pick<typeof Rapier, "ColliderDesc" | "RigidBodyDesc" | "TriMeshFlags">;

/** A fixed body with a triangle mesh for each chunk. A voxel is a metre, and y points up. */
export class VolumeColliders {
  readonly body: Rapier.RigidBody;
  readonly #colliders = new Map<number, Rapier.Collider>();

  /** `rapier` is the module that made the world, from any of Rapier's 3D packages. */
  constructor(
    private readonly rapier: RapierModule,
    private readonly world: Rapier.World,
    readonly volume: Volume,
  ) {
    this.body = world.createRigidBody(rapier.RigidBodyDesc.fixed());
    for (let id = 0; id < volume.chunkCount; id++) this.#setChunk(volume.chunk(id));
  }

  /** Call it before each step. If a view needs the uploads too, remesh once and pass those to both. */
  update(uploads: T.VolumeUpload[] = this.volume.remesh()): void {
    for (const { chunk } of uploads) this.#setChunk(chunk);
  }

  /** Takes it out of the world. The volume lives on. */
  dispose(): void {
    if (this.body.isValid()) this.world.removeRigidBody(this.body);
  }

  #setChunk(chunk: T.VolumeChunk | null): void {
    if (!chunk) return;
    const old = this.#colliders.get(chunk.id);
    if (old) this.world.removeCollider(old, true);
    this.#colliders.delete(chunk.id);
    const { positions, count } = chunk.vertices;
    const indices = chunk.indices ?? new Uint32Array(count).map((_, i) => i);
    if (indices.length === 0) return;
    const { ColliderDesc, TriMeshFlags } = this.rapier;
    const surface = ColliderDesc.trimesh(positions, indices, TriMeshFlags.FIX_INTERNAL_EDGES);
    this.#colliders.set(chunk.id, this.world.createCollider(surface, this.body));
  }
}
