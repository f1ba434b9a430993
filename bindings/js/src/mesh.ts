import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import { withLevel } from "./level.js";
import type { LevelInput } from "./level_data.js";
import { library3d } from "./library.js";

/** A level or its volume as triangles, in metres with y up: flat or extruded, bevelled and lit. */
export function makeMesh(level: LevelInput, options: T.MeshOptions = {}): T.Mesh {
  const m = library3d();
  return withLevel(m, level, (at) => raw.gw_make_mesh(m, at, options));
}
