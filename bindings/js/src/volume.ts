// Voxel terrain at run time. A voxel is a metre, and y points up.
import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import { originOf, takeLevel, withLevel } from "./level.js";
import type { Level, LevelInput } from "./level_data.js";
import { library3d } from "./library.js";
import { Live } from "./live.js";
import type { BytesInput } from "./marshal.js";
import { Snapshot } from "./snapshot.js";

/** As in an edit log: a sphere, or with `to` a capsule. */
export interface VolumeBrush {
  at: T.Vec3Input;
  to?: T.Vec3Input;
  radius: number;
}

function capsuleOf({ at, to = at, radius }: VolumeBrush): T.CapsuleInput {
  return { from: at, to, radius };
}

export class Volume extends Live {
  /** `level` is a recipe's, or a saved volume's. */
  constructor(
    readonly level: LevelInput,
    options: T.VolumeOptions = {},
  ) {
    const m = library3d();
    super(
      m,
      withLevel(m, level, (at) => raw.gw_make_volume(m, at, options)),
    );
  }

  /** How many voxels it has along each axis. */
  get size(): T.Vec3 {
    return raw.gw_volume_size(this.m, this.pointer);
  }

  /** Equal for two volumes whose voxels agree, on any machine. */
  checksum(): bigint {
    return raw.gw_volume_checksum(this.m, this.pointer);
  }

  /** The index of the material of the voxel that holds a point, or `EMPTY`. */
  materialAt(point: T.Vec3Input): number {
    return raw.gw_volume_material_at(this.m, this.pointer, point);
  }

  castRay(from: T.Vec3Input, to: T.Vec3Input): T.VolumeHit | null {
    return raw.gw_cast_volume_ray(this.m, this.pointer, from, to);
  }

  overlapSphere(center: T.Vec3Input, radius: number): T.VolumeHit | null {
    return raw.gw_overlap_sphere(this.m, this.pointer, center, radius);
  }

  carve(brush: VolumeBrush): T.VolumeReport {
    return raw.gw_carve_volume(this.m, this.pointer, capsuleOf(brush));
  }

  /** The material is one of the level's, by name or index. */
  fill(brush: VolumeBrush, material: string | number): T.VolumeReport {
    return raw.gw_fill_volume(this.m, this.pointer, capsuleOf(brush), this.#indexOf(material));
  }

  paint(brush: VolumeBrush, material: string | number): T.VolumeReport {
    return raw.gw_paint_volume(this.m, this.pointer, capsuleOf(brush), this.#indexOf(material));
  }

  #indexOf(material: string | number): number {
    if (typeof material === "number") return material;
    const index = this.level.materials.findIndex(({ name }) => name === material);
    if (index < 0) throw new RangeError(`the level has no material '${material}'`);
    return index;
  }

  /** Makes an edit from `readEditLog`. */
  replay(edit: T.EditInput): T.VolumeReport {
    return raw.gw_replay_volume_edit(this.m, this.pointer, edit);
  }

  /** The voxels, and which entities have fallen. */
  snapshot(): Snapshot<Volume> {
    return new Snapshot(this, raw.gw_snapshot_volume(this.m, this.pointer));
  }

  /** Goes back, or forward again, to one of its own snapshots. Remesh, as after any edit. */
  restore(snapshot: Snapshot<Volume>): T.VolumeReport {
    return raw.gw_restore_volume(this.m, this.pointer, snapshot.pointerFor(this));
  }

  /** What differs between two of its snapshots, to send or to store. */
  writeDelta(from: Snapshot<Volume>, to: Snapshot<Volume>): Uint8Array {
    const { m, pointer } = this;
    return raw.gw_write_volume_delta(m, pointer, from.pointerFor(this), to.pointerFor(this));
  }

  /** It throws if the delta is damaged, or starts from another state. */
  applyDelta(delta: BytesInput): T.VolumeReport {
    return raw.gw_apply_volume_delta(this.m, this.pointer, delta);
  }

  /** The chunks whose triangles have changed, and where: all of them at the first call. */
  remesh(): T.VolumeUpload[] {
    return raw.gw_remesh_volume(this.m, this.pointer);
  }

  /** Ids run from 0 up to this. */
  get chunkCount(): number {
    return raw.gw_volume_chunk_count(this.m, this.pointer);
  }

  /** As the last `remesh` left it. */
  chunk(id: number): T.VolumeChunk | null {
    return raw.gw_get_volume_chunk(this.m, this.pointer, id);
  }

  /** The level with the voxels as they are now, and without the entities that have fallen. */
  toLevel(): Level {
    const { m, level, pointer } = this;
    return withLevel(m, level, (at) =>
      takeLevel(m, raw.gw_level_of_volume(m, at, pointer), originOf(level)),
    );
  }

  /** The content of a .gwv file, which `readLevel` and `loadLevel` take back. */
  write(): Uint8Array {
    return raw.gw_write_volume(this.m, this.pointer);
  }
}
