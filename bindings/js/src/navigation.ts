import { boundsOf, Follower, type Rectangle } from "./follower.js";
import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import type { LevelInput } from "./level_data.js";
import type { Terrain } from "./terrain.js";

/**
 * Top-down navigation: where the centre of a round agent can be, and the shortest ways through
 * that. One that is made of a `Terrain` follows its edits.
 */
export class Navigation extends Follower {
  constructor(source: LevelInput | Terrain, radius: number, options: T.NavigationOptions = {}) {
    super(source, {
      ofLevel: (m, level) => raw.gw_make_navigation(m, level, radius, options),
      ofTerrain: (m, terrain) => raw.gw_make_terrain_navigation(m, terrain, radius, options),
      makeScratch: raw.gw_make_pathfinder,
      update: raw.gw_update_navigation,
    });
  }

  /** Shuts or opens a door, or keeps agents off a sensor's ground or lets them on. */
  setObstacle(body: number | string, blocks: boolean): void {
    raw.gw_set_obstacle(this.m, this.pointerWithTerrain, this.indexOfBody(body), blocks);
  }

  /** The convex polygons in and around `within`, or all of them. */
  mesh(within?: Rectangle): T.NavigationMesh {
    return raw.gw_copy_navigation_mesh(this.m, this.pointer, boundsOf(within));
  }

  /** The shortest path, at any angle. Its `status` says why it has no points, if so. */
  findPath(from: T.Vec2Input, to: T.Vec2Input): T.Route {
    return raw.gw_find_path(this.m, this.scratch, from, to);
  }

  /** For chasing: from the nearest free point, to as near the goal as can be reached. */
  findPathTowards(from: T.Vec2Input, to: T.Vec2Input): T.Route {
    return raw.gw_find_path_towards(this.m, this.scratch, from, to);
  }

  /** The velocity that takes an agent along that path for one step, at `speed` or less. */
  steer(from: T.Vec2Input, to: T.Vec2Input, speed: number, seconds: number): T.Vec2 {
    return raw.gw_steer_towards(this.m, this.scratch, from, to, speed, seconds);
  }

  /** Whether there is a path. This is far quicker than finding it. */
  connects(a: T.Vec2Input, b: T.Vec2Input): boolean {
    return raw.gw_points_connect(this.m, this.scratch, a, b);
  }

  /** The nearest place where the agent fits, or null if there is none within reach. */
  nearestFreePoint(point: T.Vec2Input, reach = Infinity): T.Vec2 | null {
    return raw.gw_nearest_free_point(this.m, this.pointer, point, reach);
  }

  /** The point nearest to `to` that connects with `from`, or null if the agent does not fit there. */
  nearestReachablePoint(from: T.Vec2Input, to: T.Vec2Input): T.Vec2 | null {
    return raw.gw_nearest_reachable_point(this.m, this.scratch, from, to);
  }
}
