// Levels in Planck.
import * as planck from "planck";
import type * as T from "../generated/types.js";
import type { LevelInput } from "../level_data.js";
import type { PhysicsOptions } from "../physics.js";
import type { Terrain } from "../terrain.js";
import { type ColliderSource, type Engine, type Motion, sourceOf } from "./engine.js";
import { blocks } from "./one_way.js";
import { PlacedLevel } from "./placed.js";
import { addPlanckJoint } from "./planck_joints.js";
import { dot, pointsOf, scale, subtract, ZERO } from "./vectors.js";

export type { ColliderSource } from "./engine.js";
export type { Key, PlacedLevel, Pose, Poses } from "./placed.js";

function outlineOf(shape: T.PhysicsShape): planck.Shape {
  const points = pointsOf(shape.points);
  if (shape.type === "circle") return new planck.CircleShape(points[0] ?? ZERO, shape.radius);
  if (shape.type === "polygon") return new planck.PolygonShape(points);
  const chain = new planck.ChainShape(points, false);
  if (shape.hasBefore) chain.setPrevVertex(new planck.Vec2(shape.before));
  if (shape.hasAfter) chain.setNextVertex(new planck.Vec2(shape.after));
  return chain;
}

function contactsOf(body: planck.Body): planck.ContactEdge[] {
  const edges = [];
  for (let edge = body.getContactList(); edge; edge = edge.next) edges.push(edge);
  return edges;
}

class PlanckEngine implements Engine<planck.Body, planck.Fixture, planck.Joint> {
  readonly sources = new WeakMap<planck.Fixture, ColliderSource>();

  constructor(
    private readonly world: planck.World,
    private readonly physics: T.Physics,
  ) {
    world.on("pre-solve", this.#preSolve);
  }

  dispose(): void {
    this.world.off("pre-solve", this.#preSolve);
  }

  readonly #preSolve = (contact: planck.Contact, old: planck.Manifold): void => {
    const [a, b] = [contact.getFixtureA(), contact.getFixtureB()];
    for (const [own, other] of [[a, b] as const, [b, a] as const]) {
      const manifold = this.sources.get(own)?.oneWay && contact.getWorldManifold(null);
      if (!manifold) continue;
      const platform = own.getBody();
      const isBlocked = blocks(this.physics, {
        angle: platform.getAngle(),
        normal: scale(manifold.normal, own === a ? 1 : -1),
        separation: manifold.separations[0] ?? 0,
        velocity: subtract(other.getBody().getLinearVelocity(), platform.getLinearVelocity()),
        wasPassing: old.pointCount > 0,
      });
      if (!isBlocked) contact.setEnabled(false);
    }
  };

  addBody(description: T.PhysicsBody): planck.Body {
    const { type, position, angle, bullet, fixedRotation, mass, center, inertia } = description;
    const body = this.world.createBody({ type, position, angle, bullet, fixedRotation });
    this.addChunk(body, description);
    body.setMassData({ mass, center, I: inertia + mass * dot(center, center) });
    return body;
  }

  addChunk(body: planck.Body, description: T.PhysicsBody): planck.Fixture[] {
    return description.shapes.map((shape) => {
      const fixture = body.createFixture(outlineOf(shape), {
        friction: shape.friction,
        restitution: shape.restitution,
        density: shape.density,
        isSensor: description.sensor,
        filterGroupIndex: description.group,
        filterCategoryBits: Number(BigInt.asIntN(32, description.category)),
        filterMaskBits: Number(BigInt.asIntN(32, description.mask)),
      });
      this.sources.set(fixture, sourceOf(description, shape));
      return fixture;
    });
  }

  removeChunk(terrain: planck.Body, fixtures: planck.Fixture[]): void {
    for (const fixture of fixtures) terrain.destroyFixture(fixture);
  }

  removeBody(body: planck.Body): void {
    this.world.destroyBody(body);
  }

  addJoint(description: T.PhysicsJoint, base: planck.Body, mover: planck.Body) {
    return addPlanckJoint(this.world, description, base, mover, this.physics.meter);
  }

  removeJoint(joint: planck.Joint): void {
    this.world.destroyJoint(joint);
  }

  isTouched(sensor: planck.Body): boolean {
    return contactsOf(sensor).some(({ contact, other }) => {
      const bothSense = contact.getFixtureA().isSensor() && contact.getFixtureB().isSensor();
      return contact.isTouching() && !bothSense && other?.isDynamic();
    });
  }

  motionOf(body: planck.Body): Motion {
    const [position, velocity] = [body.getPosition(), body.getLinearVelocity()];
    return { position, angle: body.getAngle(), velocity, spin: body.getAngularVelocity() };
  }

  setMotion(body: planck.Body, { position, angle, velocity, spin }: Motion): void {
    body.setTransform(position, angle);
    body.setLinearVelocity(velocity);
    body.setAngularVelocity(spin);
  }

  drive(body: planck.Body, velocity: T.Vec2): void {
    body.setLinearVelocity(velocity);
  }
}

export type PlanckLevel = PlacedLevel<planck.Body, planck.Fixture, planck.Joint>;

/** Puts a level into a world. A `Terrain` brings its level, and the world then follows its edits. */
export function addLevel(
  world: planck.World,
  source: LevelInput | Terrain,
  options: PhysicsOptions = {},
): PlanckLevel {
  return new PlacedLevel(
    source,
    options,
    ({ description }) => new PlanckEngine(world, description),
  );
}
