// Playing a recipe: the keys, the pointer, and a camera that orbits it or follows the walker.
import type { Vec2, Vec3 } from "groundwork";
import { Vector3 } from "three";
import type { Game, Host, Playable, Selection } from "../game.ts";
import { FollowCamera } from "./follow.ts";
import { Orbit } from "./orbit.ts";
import { Scene } from "./scene.ts";
import { AT_EASE } from "./walker.ts";
import { World } from "./world.ts";

/** The sine of the angle by which a click may miss an entity. */
const POINTER_REACH = 0.02;
/** Of the shells of a held key, in radians. */
const SCATTER = 0.05;
/** Unless an option says, a voxel has full detail while it is this many pixels high. */
const DETAIL_PIXELS = 2;
/** In voxels. More would cost a large world too many triangles. */
const FURTHEST_DETAIL = 400;

function spell({ x, y, z }: Vec3): string {
  return [x, y, z].map((value) => value.toFixed(0)).join(", ");
}

export class VolumeGame implements Game {
  readonly kind = "volume";
  readonly #overview: Orbit;
  readonly #behind: FollowCamera;
  readonly #scene: Scene;
  #world: World | undefined;
  #detail: number | undefined;

  constructor(readonly host: Host) {
    this.#overview = new Orbit(host.view);
    this.#behind = new FollowCamera(host.view);
    this.#scene = new Scene(host.view);
  }

  get #orbit(): Orbit {
    return this.host.isWalking ? this.#behind : this.#overview;
  }

  setLevel({ level, assets, settings }: Playable, resume: boolean): void {
    const earlier = this.#world;
    const look = { smooth: settings.mesh.smooth, assets: assets ?? undefined };
    const world = new World(level, look, (text) => {
      if (this.host.isWalking) this.host.announce(text);
    });
    try {
      if (resume && earlier) world.resume(earlier);
    } catch (error) {
      world.dispose();
      throw error;
    }
    earlier?.dispose();
    this.#world = world;
    this.#detail = settings.play.detail;
    this.#scene.add(world.view).light(world.volume.size);
    if (resume) return;
    this.#overview.fit(world.volume.size);
    this.#behind.standBehind(world.walker);
  }

  step(): void {
    const { keys, isWalking } = this.host;
    if (!isWalking && keys.isDown("Space")) {
      const ray = this.#orbit.rayThrough();
      const scatter = new Vector3().randomDirection();
      ray.direction.addScaledVector(scatter, SCATTER).normalize();
      this.#world?.shells.fire(ray);
    }
    this.#world?.step(isWalking ? this.#behind.controls(keys) : AT_EASE);
  }

  draw(seconds: number): void {
    const [world, orbit] = [this.#world, this.#orbit];
    if (!world) return;
    if (this.host.isWalking) this.#behind.follow(world.walker, seconds);
    else orbit.fly(this.host.keys, seconds);
    orbit.update();
    const byView = Math.min(orbit.focalLength / DETAIL_PIXELS, FURTHEST_DETAIL);
    world.volume.setViewer(orbit.camera.position, this.#detail ?? byView);
    this.#scene.draw(world, orbit.camera);
  }

  type(key: string): void {
    if (key === "g") this.host.isWalking = !this.host.isWalking;
  }

  rewind(): void {
    this.#world?.rewind();
    this.#scene.markChanged();
  }

  tap(point: Vec2, withShift: boolean): void {
    if (withShift || this.host.isInspecting) this.host.selection = this.#objectAt(point);
    else this.#world?.shells.fire(this.#orbit.rayThrough(point));
  }

  pan(motion: Vec2): void {
    this.#orbit.turn(motion);
  }

  zoom(factor: number): void {
    this.#orbit.zoom(factor);
  }

  show(): void {
    this.host.isWalking = false;
    if (this.#world) this.#overview.fit(this.#world.volume.size);
  }

  describe({ type }: Selection): Record<string, string> {
    if (!this.#world) return {};
    const { volume, view, walker, craters, debris } = this.#world;
    if (type === "player") return { "now at": spell(walker.body.position), is: walker.activity };
    if (type !== "body") return {};
    const { x, y, z } = volume.size;
    return {
      voxels: `${x} × ${y} × ${z}`,
      triangles: view.triangleCount.toLocaleString("en"),
      craters: String(craters.length),
      islands: `${debris.falling.size} falling, ${debris.landed.length} landed`,
    };
  }

  dispose(): void {
    this.#world?.dispose();
    this.#scene.close();
  }

  /** The nearest entity in line with a point of the view, or else the ground. */
  #objectAt(point: Vec2): Selection | undefined {
    if (!this.#world) return undefined;
    const { volume } = this.#world;
    const ray = this.#orbit.rayThrough(point);
    const hit = volume.castRay(ray.origin, ray.at(50_000, new Vector3()));
    const terrain = volume.level.bodies[0];
    let found: Selection | undefined =
      hit && terrain ? { type: "body", id: terrain.id } : undefined;
    let nearest = hit ? ray.origin.distanceTo(hit.point) + 2 : Infinity;
    for (const { id, x, y, z = 0 } of volume.level.entities) {
      const at = new Vector3(x, y, z);
      const range = ray.origin.distanceTo(at);
      if (range > nearest || ray.distanceToPoint(at) > POINTER_REACH * range) continue;
      [found, nearest] = [{ type: "entity", id }, range];
    }
    return found;
  }
}
