// Blasts, which are kept so that a reload can repeat them and the player can rewind them.
import type { Circle, Snapshot, Terrain } from "groundwork";
import { distance, type Pose } from "../vector.ts";
import type { Arena, LiveBody } from "./arena.ts";

interface Crater extends Circle {
  before: Snapshot<Terrain>;
  /** By their ids: where the bodies were then, and which of them it hit. */
  poses: Map<string, Pose>;
  hit: Set<string>;
}

export class Craters {
  readonly made: Crater[] = [];

  constructor(readonly arena: Arena) {}

  /** The ground and the parts of bodies that have been cut loose. */
  get rubble(): LiveBody[] {
    const { bodies, level } = this.arena;
    return [...bodies.values()].filter(({ index }) => index >= level.bodies.length);
  }

  blast(circle: Circle): void {
    const { bodies, placed } = this.arena;
    const poses = new Map<string, Pose>();
    for (const [id, { index }] of bodies) {
      const pose = placed.poseOf(index);
      if (pose) poses.set(id, pose);
    }
    placed.trackBodies();
    this.#make(circle, poses);
  }

  /** Undoes the last blast. The dynamic bodies go back to where they were then. */
  rewind(): void {
    const last = this.made.pop();
    if (!last) return;
    this.arena.terrain.restore(last.before);
    last.before.dispose();
    for (const [id, pose] of last.poses) this.#put(id, pose);
  }

  removeFallen(): void {
    const { placed } = this.arena;
    for (const { index } of this.rubble) {
      const body = placed.body(index);
      if (body && this.arena.hasFallen(placed.toLevel(body.translation()))) placed.removeBody(body);
    }
  }

  /** Each blast meets only the bodies that it hit before. What comes loose goes where it had got to. */
  resume(earlier: Craters): void {
    const { bodies, placed, terrain } = this.arena;
    for (const crater of earlier.made) {
      for (const [id, { index }] of bodies) {
        terrain.setBodyPose(index, crater.hit.has(id) ? (crater.poses.get(id) ?? null) : null);
      }
      this.#make(crater, crater.poses);
    }
    for (const { index, body } of this.rubble) {
      const same = earlier.arena.bodies.get(body.id);
      const [part, pose] = [placed.body(index), same && earlier.arena.placed.poseOf(same.index)];
      if (pose) this.#put(body.id, pose);
      else if (part && same) placed.removeBody(part);
    }
  }

  dispose(): void {
    for (const { before } of this.made) before.dispose();
  }

  /** Blasts the bodies at the poses that the terrain has for them. */
  #make({ center, radius }: Circle, poses: Map<string, Pose>): void {
    const { bodies, terrain } = this.arena;
    const ids = new Map([...bodies].map(([id, { index }]) => [index, id]));
    const before = terrain.snapshot();
    const { changes, bodyChanges } = terrain.blast({ at: center, radius });
    const hit = new Set(bodyChanges.flatMap(({ index }) => ids.get(index) ?? []));
    if (changes.length + hit.size > 0) this.made.push({ center, radius, before, poses, hit });
    else before.dispose();
  }

  /** Sets a dynamic body at rest there, unless it has been redrawn since. */
  #put(id: string, pose: Pose): void {
    const { bodies, placed } = this.arena;
    const live = bodies.get(id);
    const body = live && placed.body(live.index);
    if (!live || !body?.isDynamic() || distance(live.body.origin, pose.origin) > 0) return;
    body.setTranslation(placed.toWorld(pose.position), true);
    body.setRotation(pose.angle, true);
    body.setLinvel({ x: 0, y: 0 }, true);
    body.setAngvel(0, true);
  }
}
