// A level in a Rapier world. Rapier's lengths are metres, with y down; the level's are pixels.
import RAPIER from "@dimforge/rapier2d-compat";
import {
  type Body,
  bodyBounds,
  type Bounds,
  type Level,
  type Material,
  Terrain,
  type TerrainBody,
  type Vec2,
} from "groundwork";
import { addLevel, type RapierLevel } from "groundwork/rapier2d";
import { boundsOf, middle, scale } from "../vector.ts";

await RAPIER.init();

/** In metres below the level. */
const DEEPEST_FALL = 20;

/** Brings a level that lies far out to within a kilometre of the origin, where floats are fine. */
function placeFor(level: Level): Vec2 {
  const { min, max } = boundsOf(level.bounds);
  const kilometers = scale(middle(min, max), 0.001 / level.pixels_per_meter);
  return scale({ x: Math.trunc(kilometers.x), y: Math.trunc(kilometers.y) }, -1000);
}

export type LiveBody = TerrainBody & { body: Body };

export class Arena {
  readonly space: RAPIER.World;
  readonly terrain: Terrain;
  readonly placed: RapierLevel;
  /** In pixels. */
  readonly meter: number;
  readonly bounds: Bounds;
  /** Of each body, as it was drawn. */
  readonly bodyBounds: Bounds[];
  readonly materials: Material[];
  /** By their ids, all but the terrain, as blasts have left them. */
  readonly bodies = new Map<string, LiveBody>();

  constructor(
    readonly level: Level,
    readonly gravity: number,
  ) {
    this.meter = level.pixels_per_meter;
    this.bounds = boundsOf(level.bounds);
    this.bodyBounds = level.bodies.map(bodyBounds);
    this.terrain = new Terrain(level);
    this.materials = this.terrain.materials();
    for (const live of this.terrain.bodies()) this.#note(live);
    this.terrain.onEdit(({ bodyChanges }) => {
      const changed = new Set(bodyChanges.map(({ index }) => index));
      for (const [id, { index }] of this.bodies) if (changed.has(index)) this.bodies.delete(id);
      for (const { came } of bodyChanges) this.#note(came);
    });
    this.space = new RAPIER.World({ x: 0, y: gravity });
    try {
      const options = { yDown: true, position: placeFor(level) };
      this.placed = addLevel(RAPIER, this.space, this.terrain, options);
    } catch (error) {
      this.space.free();
      this.terrain.dispose();
      throw error;
    }
  }

  #note(live: TerrainBody | null): void {
    if (live?.body) this.bodies.set(live.body.id, { ...live, body: live.body });
  }

  materialOf(collider: RAPIER.Collider): Material | undefined {
    const source = this.placed.sourceOf(collider);
    return source && this.materials[source.material];
  }

  hasFallen({ y }: Vec2): boolean {
    return y > this.bounds.max.y + DEEPEST_FALL * this.meter;
  }

  /** The nearest place at or above a point where a circle is out of the ground. */
  freePlace({ x, y }: Vec2, radius: number): Vec2 {
    for (let i = 0; i < 4000 && this.terrain.overlapCircle({ x, y }, radius); i++) {
      y -= this.meter / 4;
    }
    return { x, y };
  }

  dispose(): void {
    this.placed.dispose();
    this.space.free();
    this.terrain.dispose();
  }
}
