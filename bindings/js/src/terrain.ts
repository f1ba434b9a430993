// A level's ground at run time: it can be asked, carved, filled and broken off.
import { NO_BODY } from "./generated/constants.js";
import * as layout from "./generated/layouts.js";
import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import { copyLevel, openLevel, originOf, takeLevel, withLevel } from "./level.js";
import type { Level, LevelInput } from "./level_data.js";
import { library2d } from "./library.js";
import { Live } from "./live.js";
import type { BytesInput, Points } from "./marshal.js";
import { Snapshot } from "./snapshot.js";
import type { Pointer, Wasm } from "./wasm.js";

/** As in an edit log: a circle, or with `to` a capsule; or a polygon. */
export type Brush = { at: T.Vec2Input; to?: T.Vec2Input; radius: number } | { points: Points };

/** Part of the material map: rows from the top, where 0 is empty and else the material plus 1. */
export type MaterialPixels = T.MaterialMap & { crop: T.Crop };

/** @internal */
export function brushOf(brush: Brush): T.BrushInput {
  if ("points" in brush) return brush;
  if (typeof brush.radius !== "number") {
    throw new TypeError("a brush needs `at` and `radius`, or else `points`");
  }
  return { points: brush.to ? [brush.at, brush.to] : [brush.at], radius: brush.radius };
}

/** @internal */
export const OUT_OF_THE_WORLD = { angle: NaN };

function allOf<Item>(count: number, get: (id: number) => Item | null): Item[] {
  return Array.from({ length: count }, (_, id) => get(id)).filter((item) => item !== null);
}

/** A terrain that the library has made already, and which owns its level. */
export class MadeTerrain {
  constructor(
    readonly m: Wasm,
    readonly terrain: Pointer,
    readonly level: Pointer,
  ) {}
}

export class Terrain extends Live {
  /** What it was made of. Edits do not change this; see `toLevel`. */
  readonly level: LevelInput;
  /** @internal */
  readonly levelPointer: Pointer;
  readonly #ownsLevel: boolean;
  readonly #listeners = new Set<(report: T.EditReport) => void>();
  #last: { report: T.EditReport; pointer: Pointer } | undefined;

  constructor(level: LevelInput, options?: T.TerrainOptions);
  /** @internal */
  constructor(made: MadeTerrain);
  constructor(source: LevelInput | MadeTerrain, options: T.TerrainOptions = {}) {
    const made = source instanceof MadeTerrain ? source : makeTerrain(source, options);
    super(made.m, made.terrain);
    this.levelPointer = made.level;
    this.#ownsLevel = made !== source;
    this.level = source instanceof MadeTerrain ? copyLevel(made.m, made.level) : source;
  }

  override dispose(): void {
    if (this.disposed) return;
    super.dispose();
    this.m.c.gw_free(this.#last?.pointer ?? 0);
    this.m.c.gw_free(this.#ownsLevel ? this.levelPointer : 0);
    this.#listeners.clear();
  }

  /** The colliders and triangles of one square, or null if it is empty. */
  chunk(id: number): T.TerrainChunk | null {
    return raw.gw_get_terrain_chunk(this.m, this.pointer, id);
  }

  /** All that are not empty. */
  chunks(): T.TerrainChunk[] {
    return allOf(raw.gw_terrain_chunk_count(this.m, this.pointer), (id) => this.chunk(id));
  }

  /** The source's art in one square, if the level was loaded with `art`. These have their own ids. */
  artChunk(id: number): T.ArtChunk | null {
    return raw.gw_get_terrain_art_chunk(this.m, this.pointer, id);
  }

  artChunks(): T.ArtChunk[] {
    return allOf(raw.gw_terrain_art_chunk_count(this.m, this.pointer), (id) => this.artChunk(id));
  }

  /** By their indices: the level's, and then those that fills have made. */
  materials(): T.Material[] {
    const count = raw.gw_terrain_material_count(this.m, this.pointer);
    return allOf(count, (index) => raw.gw_get_terrain_material(this.m, this.pointer, index));
  }

  /** The index of the material of that name, which is made with the defaults if there is none. */
  useMaterial(name: string): number {
    return raw.gw_use_terrain_material(this.m, this.pointer, name);
  }

  /** Removes the ground and the lines under the brush, but for what is indestructible. */
  carve(brush: Brush): T.EditReport {
    return this.finishEdit(raw.gw_carve(this.m, this.pointer, brushOf(brush)));
  }

  /** Puts a material, by name or index, under the brush, over all but what is indestructible. */
  fill(brush: Brush, material: string | number): T.EditReport {
    const index = typeof material === "string" ? this.useMaterial(material) : material;
    return this.finishEdit(raw.gw_fill(this.m, this.pointer, brushOf(brush), index));
  }

  /** Removes all the ground that is connected to the point, and reports it as a dynamic body. */
  take(point: T.Vec2Input): T.EditReport {
    return this.finishEdit(raw.gw_take_ground(this.m, this.pointer, point));
  }

  /** Carves the ground and every body under the brush. Ground that comes loose becomes a body. */
  blast(brush: Brush): T.EditReport {
    return this.finishEdit(raw.gw_blast(this.m, this.pointer, brushOf(brush)));
  }

  /** Carves one body, or `EVERY_BODY`, and leaves the ground alone. */
  carveBody(index: number, brush: Brush): T.EditReport {
    return this.finishEdit(raw.gw_carve_body(this.m, this.pointer, index, brushOf(brush)));
  }

  /** Cuts one body, or `EVERY_BODY`, wherever the segment passes right through it. */
  sliceBody(index: number, from: T.Vec2Input, to: T.Vec2Input): T.EditReport {
    return this.finishEdit(raw.gw_slice_body(this.m, this.pointer, index, from, to));
  }

  /** Breaks a body into about `count` shards, which are smallest near the impact. */
  shatterBody(index: number, impact: T.Vec2Input, count: number, seed = 0): T.EditReport {
    return this.finishEdit(raw.gw_shatter_body(this.m, this.pointer, index, impact, count, seed));
  }

  /** A body as edits have left it; or null if it has gone, and for 0, the terrain itself. */
  body(index: number): T.TerrainBody | null {
    return raw.gw_get_terrain_body(this.m, this.pointer, index);
  }

  bodies(): T.TerrainBody[] {
    return allOf(raw.gw_terrain_body_count(this.m, this.pointer), (index) => this.body(index));
  }

  /** The body that now holds a joint's end, 0 for `a` or 1 for `b`; `NO_BODY` if it has let go. */
  jointBody(joint: number, end: 0 | 1): number {
    return raw.gw_joint_body(this.m, this.pointer, joint, end);
  }

  /** Says where a body is, in level space. With null, edits and queries pass it by. */
  setBodyPose(index: number, pose: T.PoseInput | null): void {
    raw.gw_set_body_pose(this.m, this.pointer, index, pose ?? OUT_OF_THE_WORLD);
  }

  bodyPose(index: number): T.Pose | null {
    return raw.gw_get_body_pose(this.m, this.pointer, index);
  }

  /** Makes an edit from `readEditLog`. */
  replay(edit: T.EditInput): T.EditReport {
    return this.finishEdit(raw.gw_replay_edit(this.m, this.pointer, edit));
  }

  /** The ground, its art, and the shapes of the bodies and their joints; but not their poses. */
  snapshot(): Snapshot<Terrain> {
    return new Snapshot(this, raw.gw_snapshot_terrain(this.m, this.pointer));
  }

  /** Goes back, or forward again, to one of its own snapshots. This is an edit like any other. */
  restore(snapshot: Snapshot<Terrain>): T.EditReport {
    return this.finishEdit(raw.gw_restore_terrain(this.m, this.pointer, snapshot.pointerFor(this)));
  }

  /** Equal for two terrains whose ground, bodies and joints agree, on any machine. */
  checksum(): bigint {
    return raw.gw_terrain_checksum(this.m, this.pointer);
  }

  /** What differs between two of its snapshots, to send or to store. */
  writeDelta(from: Snapshot<Terrain>, to: Snapshot<Terrain>): Uint8Array {
    const { m, pointer } = this;
    return raw.gw_write_terrain_delta(m, pointer, from.pointerFor(this), to.pointerFor(this));
  }

  /** This is an edit too. It throws if the delta is damaged, or starts from another state. */
  applyDelta(delta: BytesInput): T.EditReport {
    return this.finishEdit(raw.gw_apply_terrain_delta(this.m, this.pointer, delta));
  }

  /** Calls the listener after each edit, until the function that this returns is called. */
  onEdit(listener: (report: T.EditReport) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** @internal */
  finishEdit(pointer: Pointer): T.EditReport {
    this.m.c.gw_free(this.#last?.pointer ?? 0);
    const report = raw.readEditReport(this.m, pointer);
    this.#last = { report, pointer };
    for (const listener of this.#listeners) listener(report);
    return report;
  }

  /** @internal */
  pointerOfReport(report: T.EditReport): Pointer {
    if (this.pointer && this.#last?.report === report) return this.#last.pointer;
    throw new Error("this is not the terrain's latest edit; pass each on before making the next");
  }

  /** The index of the material of the solid at a point, or `EMPTY`. */
  materialAt(point: T.Vec2Input): number {
    return raw.gw_material_at(this.m, this.pointer, point);
  }

  /** The nearest surface within reach. Its `depth` is negative outside the solid. */
  surfaceNear(point: T.Vec2Input, reach: number): T.Hit | null {
    return raw.gw_surface_near(this.m, this.pointer, point, reach);
  }

  /** The deepest contact of a circle. */
  overlapCircle(center: T.Vec2Input, radius: number): T.Hit | null {
    return raw.gw_overlap_circle(this.m, this.pointer, center, radius);
  }

  /** The first surface that a moving circle runs into, however thin that is. */
  sweepCircle(from: T.Vec2Input, to: T.Vec2Input, radius: number): T.Hit | null {
    return raw.gw_sweep_circle(this.m, this.pointer, from, to, radius);
  }

  castRay(from: T.Vec2Input, to: T.Vec2Input): T.Hit | null {
    return raw.gw_cast_ray(this.m, this.pointer, from, to);
  }

  /** As `sweepCircle`, but it also sees the bodies at their poses. The terrain's `body` is 0. */
  sweepWithBodies(
    from: T.Vec2Input,
    to: T.Vec2Input,
    radius: number,
    ignored: number = NO_BODY,
  ): (T.Hit & { body: number }) | null {
    const { m } = this;
    return m.scoped(() => {
      const hit = m.allocate(layout.gw_hit.sizeof);
      const body = raw.gw_sweep_with_bodies(m, this.pointer, from, to, radius, ignored, hit);
      return body === NO_BODY ? null : { ...raw.readHit(m, hit), body };
    });
  }

  /** Moves a ball from `makeBall` on, in place, by up to a minute. */
  stepBall(ball: T.Ball, seconds: number): void {
    const { m } = this;
    m.scoped(() => {
      const at = m.put(layout.gw_ball.sizeof, raw.writeBall, ball);
      if (!raw.gw_step_ball(m, this.pointer, at, seconds)) {
        throw new RangeError("a number of the ball, or the time, is not finite or is out of range");
      }
      Object.assign(ball, raw.readBall(m, at));
    });
  }

  /** The part of a rectangle that lies on the map, and where the map is. */
  #onMap(crop?: T.Crop): [T.Crop, Pointer] {
    const map = raw.gw_get_material_map(this.m, this.pointer);
    const width = raw.readMaterialMapWidth(this.m, map);
    const height = raw.readMaterialMapHeight(this.m, map);
    const wanted = crop ?? { x: 0, y: 0, width, height };
    const [x, y] = [Math.max(wanted.x, 0), Math.max(wanted.y, 0)];
    const right = Math.max(Math.min(wanted.x + wanted.width, width), x);
    const bottom = Math.max(Math.min(wanted.y + wanted.height, height), y);
    return [{ x, y, width: right - x, height: bottom - y }, map];
  }

  /** The terrain as a byte for each pixel. With a crop, `bytes` holds only that part. */
  materialMap(part?: T.Crop): MaterialPixels {
    const { m } = this;
    const [crop, map] = this.#onMap(part);
    const [width, height] = [raw.readMaterialMapWidth(m, map), raw.readMaterialMapHeight(m, map)];
    const bytes = new Uint8Array(crop.width * crop.height);
    for (let row = 0; row < crop.height; row++) {
      const from = m.u32(map + layout.gw_material_map.bytes) + (crop.y + row) * width + crop.x;
      bytes.set(m.bytes.subarray(from, from + crop.width), row * crop.width);
    }
    const origin = raw.readMaterialMapOrigin(m, map);
    return { bytes, crop, width, height, origin, pixelSize: raw.readMaterialMapPixelSize(m, map) };
  }

  /** The rectangle around all that has changed in the map since the last call, or all zero. */
  takeDirtyPixels(): T.Crop {
    return raw.gw_take_dirty_pixels(this.m, this.pointer);
  }

  /** Brings a part of a picture of the map's size, such as an ImageData's `data`, up to date. */
  maskArt(part: T.Crop, rgba: Uint8Array | Uint8ClampedArray): void {
    const { m } = this;
    const [crop, map] = this.#onMap(part);
    const stride = 4 * raw.readMaterialMapWidth(m, map);
    if (rgba.length !== stride * raw.readMaterialMapHeight(m, map)) {
      throw new RangeError("the picture must have four bytes for each pixel of the material map");
    }
    // Only the crop's rows cross over, so the picture's own start lies before them.
    const start = crop.y * stride;
    const rows = rgba.subarray(start, start + crop.height * stride);
    m.scoped(() => {
      const at = m.putNumbers(Uint8Array, rows);
      raw.gw_mask_art(m, this.pointer, crop, at - start, stride);
      rows.set(m.bytes.subarray(at, at + rows.length));
    });
  }

  /** All that there is to draw, from back to front, with the ground as edits have left it. */
  drawList(options: T.DrawOptions = {}): T.ArtMesh[] {
    return raw.gw_make_draw_list(this.m, this.levelPointer, this.pointer, options).meshes;
  }

  /** The art that the materials give one chunk. Make it again when an edit reports the chunk. */
  generateChunkArt(id: number): T.ArtMesh[] {
    return raw.gw_generate_chunk_art(this.m, this.pointer, id).meshes;
  }

  /** The same for a body: one that an edit reported, or the index of one of the level's. */
  generateBodyArt(body: T.BodyInput | number): T.ArtMesh[] {
    const { m, pointer } = this;
    const given = typeof body === "number" ? raw.readLevelBodies(m, this.levelPointer)[body] : body;
    if (!given) throw new RangeError("the level has no such body");
    return raw.gw_generate_body_art(m, pointer, given).meshes;
  }

  /** The level with the ground and its art as they are now, to save or to mesh. */
  toLevel(): Level {
    const made = raw.gw_level_of_terrain(this.m, this.levelPointer, this.pointer);
    return takeLevel(this.m, made, originOf(this.level));
  }
}

function makeTerrain(level: LevelInput, options: T.TerrainOptions): MadeTerrain {
  const m = library2d();
  const at = openLevel(m, level);
  try {
    return new MadeTerrain(m, raw.gw_make_terrain(m, at, options), at);
  } catch (error) {
    m.c.gw_free(at);
    throw error;
  }
}

/** A level's meshes, images and tiles as one list, from back to front. Text is not among them. */
export function drawList(level: LevelInput, options: T.DrawOptions = {}): T.ArtMesh[] {
  const m = library2d();
  return withLevel(m, level, (at) => raw.gw_make_draw_list(m, at, 0, options).meshes);
}

/** Plain data for `Terrain.stepBall`: copy it to look ahead, and set its velocity to fling it. */
export function makeBall(position: T.Vec2Input, radius: number): T.Ball {
  const m = library2d();
  return m.scoped(() => {
    const at = m.allocate(layout.gw_ball.sizeof);
    raw.gw_init_ball(m, at, layout.gw_ball.sizeof, position, radius);
    return raw.readBall(m, at);
  });
}
