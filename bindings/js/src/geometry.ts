// The geometry kernel, which knows nothing of levels. Points come back as x and y, one after another.
import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import { library2d } from "./library.js";

type Options = T.GeometryOptions;

/** An arc as SVG gives it. `rotation` is the turn of its x axis, in radians. */
export interface SvgArc {
  from: T.Vec2Input;
  to: T.Vec2Input;
  radii: T.Vec2Input;
  rotation?: number;
  large?: boolean;
  positiveSweep?: boolean;
}

export function arcStep(arc: SvgArc): T.Step {
  const { from, to, radii, rotation = 0, large = false, positiveSweep = false } = arc;
  return raw.gw_arc_step(library2d(), from, to, radii, rotation, large, positiveSweep);
}

/** One polyline for each subpath, within the tolerance of its curves. */
export function flatten(path: T.PathInput, options: Options = {}): T.Polyline[] {
  return raw.gw_flatten(library2d(), path, options);
}

/** The area that a pen paints along a path. The pen's defaults are SVG's. */
export function stroke(path: T.PathInput, pen: T.PenInput, options: Options = {}): T.Region[] {
  return raw.gw_stroke(library2d(), path, { width: 1, miterLimit: 4, ...pen }, options);
}

/** Lays any shapes down in order. The regions do not overlap, and share their borders exactly. */
export function overlay(shapes: readonly T.ShapeInput[], options: Options = {}): T.Region[] {
  return raw.gw_overlay(library2d(), shapes, options);
}

/** The outlines of a picture with a byte for each pixel: 0 is empty, and else a material plus 1. */
export function trace(
  pixels: ArrayLike<number>,
  width: number,
  height: number,
  options: Options = {},
): T.Region[] {
  if (pixels.length !== width * height) throw new RangeError("give a byte for each pixel");
  return raw.gw_trace(library2d(), pixels, width, height, options);
}

/** Grows regions from `overlay` as one shape, or shrinks them if the distance is negative. */
export function offset(
  regions: readonly T.RegionInput[],
  distance: number,
  {
    join = "round",
    miterLimit = 4,
    ...options
  }: Options & { join?: T.Join; miterLimit?: number } = {},
): T.Region[] {
  return raw.gw_offset(library2d(), regions, distance, join, miterLimit, options);
}

/** Three indices for each triangle of a region from `overlay`, into its rings' points in turn. */
export function triangulate(region: T.RegionInput, options: Options = {}): Int32Array {
  return raw.gw_triangulate(library2d(), region, options);
}

/** Convex pieces of regions from `overlay`, which Box2D takes unchanged. */
export function convexPieces(regions: readonly T.RegionInput[], options: Options = {}): T.Piece[] {
  return raw.gw_convex_pieces(library2d(), regions, options);
}

/** Loops around the outside of regions from `overlay`, never along a seam between two. */
export function outlineChains(regions: readonly T.RegionInput[], options: Options = {}): T.Chain[] {
  return raw.gw_outline_chains(library2d(), regions, options);
}
