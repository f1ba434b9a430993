// Levels in Rapier 2D.
import type * as Rapier from "@dimforge/rapier2d-compat";
import type * as T from "../generated/types.js";
import type { LevelInput } from "../level_data.js";
import type { PhysicsOptions } from "../physics.js";
import type { Terrain } from "../terrain.js";
import { type ColliderSource, type Engine, type Motion, sourceOf } from "./engine.js";
import { PlacedLevel } from "./placed.js";
import { ContactFilter } from "./rapier2d_contacts.js";
import { RapierJoint, type RapierModule } from "./rapier2d_joints.js";

export type { ColliderSource } from "./engine.js";
export type { Key, PlacedLevel, Pose, Poses } from "./placed.js";
export type { RapierModule };

const collidersOf = (body: Rapier.RigidBody) =>
  Array.from({ length: body.numColliders() }, (_, i) => body.collider(i));

class RapierEngine implements Engine<Rapier.RigidBody, Rapier.Collider, Rapier.ImpulseJoint> {
  readonly sources = new WeakMap<Rapier.Collider, ColliderSource>();

  constructor(
    private readonly rapier: RapierModule,
    private readonly world: Rapier.World,
    private readonly meter: number,
    private readonly filter: ContactFilter,
  ) {}

  addBody(description: T.PhysicsBody): Rapier.RigidBody {
    const { type, position, angle, mass, center, inertia } = description;
    const { Fixed, KinematicVelocityBased, Dynamic } = this.rapier.RigidBodyType;
    const types = { static: Fixed, kinematic: KinematicVelocityBased, dynamic: Dynamic };
    const definition = new this.rapier.RigidBodyDesc(types[type])
      .setTranslation(position.x, position.y)
      .setRotation(angle)
      .setCcdEnabled(description.bullet)
      .setAdditionalMassProperties(mass, center, inertia);
    if (description.fixedRotation) definition.lockRotations();
    const body = this.world.createRigidBody(definition);
    this.addChunk(body, description);
    body.recomputeMassPropertiesFromColliders();
    return body;
  }

  #outlineOf({ type, points, radius, twoSided }: T.PhysicsShape): Rapier.ColliderDesc | null {
    const { ColliderDesc, PolylineFlags } = this.rapier;
    const [x = 0, y = 0] = points;
    if (type === "circle") return ColliderDesc.ball(radius).setTranslation(x, y);
    if (type === "polygon") return ColliderDesc.convexPolyline(new Float32Array(points));
    const sides = twoSided ? undefined : PolylineFlags.ORIENTED;
    return ColliderDesc.polyline(new Float32Array(points), null, sides);
  }

  addChunk(body: Rapier.RigidBody, description: T.PhysicsBody): Rapier.Collider[] {
    const { ActiveHooks, CoefficientCombineRule } = this.rapier;
    const groups = Number(((description.category & 0xffffn) << 16n) | (description.mask & 0xffffn));
    return description.shapes.flatMap((shape) => {
      // Box2D takes the root of the product of two frictions, and the greater of two bounces.
      const definition = this.#outlineOf(shape)
        ?.setDensity(0)
        .setFriction(Math.sqrt(shape.friction))
        .setFrictionCombineRule(CoefficientCombineRule.Multiply)
        .setRestitution(shape.restitution)
        .setRestitutionCombineRule(CoefficientCombineRule.Max)
        .setSensor(description.sensor)
        .setCollisionGroups(groups);
      if (!definition) return [];
      const collider = this.world.createCollider(definition, body);
      if (this.filter.add(collider, description, shape)) {
        collider.setActiveHooks(ActiveHooks.FILTER_CONTACT_PAIRS);
      }
      this.sources.set(collider, sourceOf(description, shape));
      return [collider];
    });
  }

  removeChunk(_terrain: Rapier.RigidBody, colliders: Rapier.Collider[]): void {
    for (const collider of colliders) {
      this.filter.remove(collider);
      this.world.removeCollider(collider, true);
    }
  }

  removeBody(body: Rapier.RigidBody): void {
    for (const collider of collidersOf(body)) this.filter.remove(collider);
    this.world.removeRigidBody(body);
  }

  addJoint(description: T.PhysicsJoint, base: Rapier.RigidBody, mover: Rapier.RigidBody) {
    return new RapierJoint(this.rapier, this.world, description, base, mover, this.meter).place();
  }

  removeJoint(joint: Rapier.ImpulseJoint): void {
    this.world.removeImpulseJoint(joint, true);
  }

  isTouched(sensor: Rapier.RigidBody): boolean {
    return collidersOf(sensor).some((own) => {
      const near: Rapier.Collider[] = [];
      this.world.intersectionPairsWith(own, (other) => near.push(other));
      return near.some(
        (other) =>
          !other.isSensor() &&
          other.parent()?.isDynamic() &&
          this.world.intersectionPair(own, other),
      );
    });
  }

  motionOf(body: Rapier.RigidBody): Motion {
    const position = body.translation();
    return { position, angle: body.rotation(), velocity: body.linvel(), spin: body.angvel() };
  }

  setMotion(body: Rapier.RigidBody, { position, angle, velocity, spin }: Motion): void {
    body.setTranslation(position, true);
    body.setRotation(angle, true);
    body.setLinvel(velocity, true);
    body.setAngvel(spin, true);
  }

  drive(body: Rapier.RigidBody, velocity: T.Vec2): void {
    body.setLinvel(velocity, true);
  }

  beforeStep(): void {
    this.filter.update();
  }
}

export interface RapierLevel extends PlacedLevel<
  Rapier.RigidBody,
  Rapier.Collider,
  Rapier.ImpulseJoint
> {
  /** One-way platforms and negative groups need these, and an event queue, in `world.step`. */
  readonly hooks: Rapier.PhysicsHooks;
  /** Steps the mechanisms and then the world, by its `timestep` and with the hooks. */
  step(queue?: Rapier.EventQueue): T.MechanismEvent[];
}

/**
 * Puts a level into a world. A `Terrain` brings its level, and the world then follows its edits.
 * `rapier` is the module that made the world, from any of Rapier's 2D packages.
 */
export function addLevel(
  rapier: RapierModule,
  world: Rapier.World,
  source: LevelInput | Terrain,
  options: PhysicsOptions = {},
): RapierLevel {
  let filter: ContactFilter;
  let unread: Rapier.EventQueue | undefined;
  const placed = new PlacedLevel(source, options, (physics) => {
    physics.checkFloats();
    filter = new ContactFilter(world, physics.description);
    const engine = new RapierEngine(rapier, world, physics.description.meter, filter);
    return Object.assign(engine, { dispose: () => unread?.free() });
  });
  const hooks: Rapier.PhysicsHooks = {
    filterContactPair: (a, b) => (filter.allows(a, b) ? rapier.SolverFlags.COMPUTE_IMPULSE : null),
    filterIntersectionPair: () => true,
  };
  const step = (queue?: Rapier.EventQueue) => {
    const events = placed.stepMechanisms(world.timestep);
    world.step(queue ?? (unread ??= new rapier.EventQueue(true)), hooks);
    return events;
  };
  return Object.assign(placed, { hooks, step });
}
