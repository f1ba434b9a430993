// Playing a recipe: a view that orbits, and shells that blast its voxels.
import { type Vec2, Volume } from "groundwork";
import { VolumeView } from "groundwork/three";
import { Vector3 } from "three";
import { type Game, type Host, type Playable, type Selection, STEP_SECONDS } from "../game.ts";
import { Orbit } from "./orbit.ts";
import { Scene } from "./scene.ts";
import { Shells } from "./shells.ts";

/** The sine of the angle by which a click may miss an entity. */
const POINTER_REACH = 0.02;
/** Of the shells of a held key, in radians. */
const SCATTER = 0.05;

interface World {
  volume: Volume;
  view: VolumeView;
  shells: Shells;
}

export class VolumeGame implements Game {
  readonly kind = "volume";
  readonly #orbit: Orbit;
  readonly #scene: Scene;
  #world: World | undefined;

  constructor(readonly host: Host) {
    this.#orbit = new Orbit(host.view);
    this.#scene = new Scene(this.#orbit);
  }

  setLevel({ level, assets, settings }: Playable, resume: boolean): void {
    const volume = new Volume(level, { smooth: settings.mesh.smooth });
    volume.remesh();
    const view = new VolumeView(volume, { assets: assets ?? undefined });
    const shells = new Shells(volume, ({ fallen, restored }) => {
      view.restoreEntities(restored);
      view.removeEntities(fallen);
      this.#scene.markChanged();
    });
    for (const crater of (resume && this.#world?.shells.craters) || []) shells.blast(crater);
    this.#disposeOfWorld();
    this.#world = { volume, view, shells };
    this.#scene.add(view).light(volume.size);
    if (!resume) this.show();
  }

  step(): void {
    if (this.host.keys.isDown("Space")) {
      const ray = this.#orbit.rayThrough();
      const scatter = new Vector3().randomDirection();
      ray.direction.addScaledVector(scatter, SCATTER).normalize();
      this.#world?.shells.fire(ray);
    }
    this.#world?.shells.step(STEP_SECONDS);
  }

  draw(seconds: number): void {
    this.#orbit.fly(this.host.keys, seconds);
    this.#world?.view.update();
    this.#scene.draw(this.#world?.shells.flying.map(({ position }) => position) ?? []);
  }

  rewind(): void {
    this.#world?.shells.rewind();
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
    if (this.#world) this.#orbit.fit(this.#world.volume.size);
  }

  describe({ type }: Selection): Record<string, string> {
    if (type !== "body" || !this.#world) return {};
    const { x, y, z } = this.#world.volume.size;
    return { voxels: `${x} × ${y} × ${z}`, craters: String(this.#world.shells.craters.length) };
  }

  dispose(): void {
    this.#disposeOfWorld();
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

  #disposeOfWorld(): void {
    this.#world?.shells.dispose();
    this.#world?.view.dispose();
    this.#world?.volume.dispose();
  }
}
