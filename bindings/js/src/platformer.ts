import { boundsOf, Follower, type Rectangle } from "./follower.js";
import * as layout from "./generated/layouts.js";
import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import type { LevelInput } from "./level_data.js";
import { library2d } from "./library.js";
import type { Terrain } from "./terrain.js";

/**
 * Platformer navigation: the surfaces that one kind of agent can stand on, and its drops and jumps.
 * Positions are those of its feet. One that is made of a `Terrain` follows its edits.
 */
export class PlatformGraph extends Follower {
  constructor(source: LevelInput | Terrain, agent: T.AgentOptions = {}) {
    super(source, {
      ofLevel: (m, level) => raw.gw_make_platform_graph(m, level, agent),
      ofTerrain: (m, terrain) => raw.gw_make_terrain_platform_graph(m, terrain, agent),
      makeScratch: raw.gw_make_platform_pathfinder,
      update: raw.gw_update_platform_graph,
    });
  }

  /** Shuts or opens a door, or keeps agents out of a sensor or lets them in. */
  setObstacle(body: number | string, blocks: boolean): void {
    raw.gw_set_platform_obstacle(this.m, this.pointerWithTerrain, this.indexOfBody(body), blocks);
  }

  /** The surfaces in and around `within` with the links that leave them, or all of them. */
  map(within?: Rectangle): T.PlatformMap {
    return raw.gw_copy_platform_map(this.m, this.pointer, boundsOf(within));
  }

  /** The quickest walks, drops and jumps, or those that end nearest to a goal that is out of reach. */
  findPath(from: T.Vec2Input, to: T.Vec2Input): T.PlatformRoute {
    return raw.gw_find_platform_path(this.m, this.scratch, from, to);
  }

  /**
   * The velocity to give an agent's body before each step of the engine, in pixels a second with y
   * down. `steering` is the agent's own, from `makeSteering`, and is changed in place.
   */
  steer(
    steering: T.Steering,
    agent: { feet: T.Vec2Input; velocity: T.Vec2Input },
    goal: T.Vec2Input,
    seconds: number,
  ): T.Vec2 {
    const { m, scratch } = this;
    return m.scoped(() => {
      const at = m.put(layout.gw_steering.sizeof, raw.writeSteering, steering);
      const next = raw.gw_steer_agent(m, scratch, at, agent.feet, agent.velocity, goal, seconds);
      Object.assign(steering, raw.readSteering(m, at));
      return next;
    });
  }
}

/** What `PlatformGraph.steer` remembers of one agent. It is plain data, so a copy is a snapshot. */
export function makeSteering(): T.Steering {
  const m = library2d();
  return m.scoped(() => raw.readSteering(m, m.allocate(layout.gw_steering.sizeof)));
}
