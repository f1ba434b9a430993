import { boundsOf, Follower, type Rectangle } from "./follower.js";
import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import type { LevelInput } from "./level_data.js";
import type { Terrain } from "./terrain.js";

/** What casts shadows and blocks sight. Those that are made of a `Terrain` follow its edits. */
export class Occluders extends Follower {
  constructor(source: LevelInput | Terrain, options: T.OccluderOptions = {}) {
    super(source, {
      ofLevel: (m, level) => raw.gw_make_occluders(m, level, options),
      ofTerrain: (m, terrain) => raw.gw_make_terrain_occluders(m, terrain, options),
      makeScratch: raw.gw_make_viewer,
      update: raw.gw_update_occluders,
    });
  }

  /** Says whether a body occludes, where it was drawn. This shuts or opens a door. */
  setOccluder(body: number | string, occludes: boolean): void {
    raw.gw_set_occluder(this.m, this.pointerWithTerrain, this.indexOfBody(body), occludes);
  }

  /** For a renderer of shadows: outlines with no seams, which are true at least in `within`. */
  outlines(within?: Rectangle): T.Polyline[] {
    return raw.gw_copy_occluder_outlines(this.m, this.pointerWithTerrain, boundsOf(within));
  }

  lineOfSight(from: T.Vec2Input, to: T.Vec2Input): boolean {
    return raw.gw_line_of_sight(this.m, this.pointer, from, to);
  }

  /** All that can be seen from the eye within the range, as a polygon to draw as a fan about it. */
  visibility(eye: T.Vec2Input, range: number): T.Visibility {
    return raw.gw_find_visibility(this.m, this.scratch, eye, range);
  }
}
