// Voxel terrain at run time. A voxel is a metre, and y points up.
import * as layout from "./generated/layouts.js";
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

  overlapCapsule(capsule: VolumeBrush): T.VolumeHit | null {
    return raw.gw_overlap_capsule(this.m, this.pointer, capsuleOf(capsule));
  }

  /** Where a moving sphere first touches the ground. It never passes through. */
  sweepSphere(from: T.Vec3Input, to: T.Vec3Input, radius: number): T.VolumeHit | null {
    return raw.gw_sweep_sphere(this.m, this.pointer, from, to, radius);
  }

  sweepCapsule(capsule: VolumeBrush, translation: T.Vec3Input): T.VolumeHit | null {
    return raw.gw_sweep_capsule(this.m, this.pointer, capsuleOf(capsule), translation);
  }

  /** Moves a character from `makeCharacter` by its velocity, in place. Gravity is yours to add. */
  moveCharacter(character: T.Character, seconds: number, options: T.CharacterOptions = {}): void {
    const { m } = this;
    m.scoped(() => {
      const at = m.put(layout.gw_character.sizeof, raw.writeCharacter, character);
      if (!raw.gw_move_character(m, this.pointer, at, seconds, options)) {
        throw new RangeError(
          "a number of the character is not finite, or an option is out of range",
        );
      }
      Object.assign(character, raw.readCharacter(m, at));
    });
  }

  /** Boxes in which all that is not ground is water. */
  waters(): T.Water[] {
    const length = raw.gw_water_count(this.m, this.pointer);
    return Array.from({ length }, (_, i) => raw.gw_get_water(this.m, this.pointer, i) ?? []).flat();
  }

  /** How many metres a point lies under water: 0 in the air, and in the ground. */
  waterDepthAt(point: T.Vec3Input): number {
    return raw.gw_water_depth_at(this.m, this.pointer, point);
  }

  /** The water that a point is in, or else the first straight below it. */
  findWater(point: T.Vec3Input): T.WaterColumn | null {
    return raw.gw_find_water(this.m, this.pointer, point);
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

  /** Removes all that is connected to a point, such as a carve's `loose[0].inside`, as `island`. */
  take(point: T.Vec3Input): T.VolumeReport {
    return raw.gw_take_island(this.m, this.pointer, point);
  }

  /** Adds an island's `voxels`, with its centre of mass at the position. Sink it in a little. */
  stamp(voxels: string, position: T.Vec3Input, rotation: T.QuatInput = { w: 1 }): T.VolumeReport {
    return raw.gw_stamp_volume(this.m, this.pointer, voxels, position, rotation);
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

  /** From the next `remesh`, chunks have full detail within `distance`, and less at each doubling. */
  setViewer(eye: T.Vec3Input, distance: number): void {
    raw.gw_set_volume_viewer(this.m, this.pointer, eye, distance);
  }

  /** For a rule of your own: from 0, which is full detail, to `COARSEST_LOD`. */
  setChunkLod(id: number, lod: number): void {
    raw.gw_set_volume_chunk_lod(this.m, this.pointer, id, lod);
  }

  /** The ids of the chunks whose colliders have changed since the last call: at first, all. */
  takeChangedChunks(): Int32Array {
    return raw.gw_take_changed_chunks(this.m, this.pointer);
  }

  /** One chunk's ground for a physics engine, at full detail. It needs no `remesh`. */
  chunkCollider(id: number): T.ChunkCollider {
    return raw.gw_make_chunk_collider(this.m, this.pointer, id);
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

/** Plain data for `Volume.moveCharacter`, with its feet at the position. A copy is a snapshot. */
export function makeCharacter(position: T.Vec3Input): T.Character {
  const m = library3d();
  const at = () => m.put(layout.gw_character.sizeof, raw.writeCharacter, { position });
  return m.scoped(() => raw.readCharacter(m, at()));
}
