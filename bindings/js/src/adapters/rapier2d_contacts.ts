// One-way platforms and collision groups, as Rapier's contact filter. The filter runs inside a step,
// when the world cannot be asked anything, so its answers are worked out beforehand.
import type * as Rapier from "@dimforge/rapier2d-compat";
import type * as T from "../generated/types.js";
import { blocks } from "./one_way.js";
import { length, pointsOf, subtract } from "./vectors.js";

/** In metres: nothing further from a platform reaches it within a step. */
const MARGIN = 1;

interface Platform {
  /** Of a circle about its body's origin that holds it. */
  radius: number;
  /** By their handles, the colliders near it, and whether each passes through. */
  passing: Map<number, boolean>;
}

export class ContactFilter {
  readonly #groups = new Map<number, number>();
  readonly #platforms = new Map<number, Platform>();

  constructor(
    private readonly world: Rapier.World,
    private readonly physics: T.Physics,
  ) {}

  /** Returns whether the collider needs the filter. */
  add({ handle }: Rapier.Collider, body: T.PhysicsBody, shape: T.PhysicsShape): boolean {
    if (body.group < 0) this.#groups.set(handle, body.group);
    if (body.oneWay) {
      const farthest = pointsOf(shape.points).reduce((most, at) => Math.max(most, length(at)), 0);
      this.#platforms.set(handle, { radius: farthest + shape.radius, passing: new Map() });
    }
    return body.group < 0 || body.oneWay;
  }

  remove({ handle }: Rapier.Collider): void {
    this.#groups.delete(handle);
    this.#platforms.delete(handle);
  }

  allows(a: number, b: number): boolean {
    const stops = (one: number, other: number) =>
      !(this.#platforms.has(one) && (this.#platforms.get(one)?.passing.get(other) ?? true));
    const areApart = this.#groups.has(a) && this.#groups.get(a) === this.#groups.get(b);
    return !areApart && stops(a, b) && stops(b, a);
  }

  update(): void {
    const margin = MARGIN * this.physics.meter;
    for (const [handle, platform] of this.#platforms) {
      const collider = this.world.getCollider(handle);
      const own = collider.parent();
      if (!own) continue;
      const half = platform.radius + margin;
      const near: Rapier.Collider[] = [];
      this.world.collidersWithAabbIntersectingAabb(
        own.translation(),
        { x: half, y: half },
        (other) => near.push(other) > 0,
      );
      const passing = new Map<number, boolean>();
      for (const other of near) {
        const body = other.parent();
        if (!body || body === own || !(body.isDynamic() || own.isDynamic())) continue;
        const contact = collider.contactCollider(other, margin);
        if (!contact) continue;
        const isBlocked = blocks(this.physics, {
          angle: own.rotation(),
          normal: contact.normal1,
          separation: contact.distance,
          velocity: subtract(body.linvel(), own.linvel()),
          wasPassing: platform.passing.get(other.handle) ?? false,
        });
        passing.set(other.handle, !isBlocked);
      }
      platform.passing = passing;
    }
  }
}
