// Levels in Matter. Its lengths are pixels, and its velocities are for each sixtieth of a second.
import type Matter from "matter-js";
import { LINE_RADIUS } from "../generated/constants.js";
import type * as T from "../generated/types.js";
import type { LevelInput } from "../level_data.js";
import type { PhysicsOptions } from "../physics.js";
import { Terrain } from "../terrain.js";
import { type ColliderSource, type Engine, type Motion, sourceOf } from "./engine.js";
import { INERTIA_SCALE, MatterJoints, type MatterModule, TICKS } from "./matter_joints.js";
import { blocks } from "./one_way.js";
import { PlacedLevel } from "./placed.js";
import {
  add,
  dot,
  length,
  perpendicular,
  pointsOf,
  rotate,
  scale,
  subtract,
  ZERO,
} from "./vectors.js";

export type { ColliderSource } from "./engine.js";
export type { Key, PlacedLevel, Pose, Poses } from "./placed.js";
export type { MatterModule };

/** Matter's friction is no Coulomb coefficient. This makes a material's default into Matter's. */
const FRICTION_SCALE = 0.1 / 0.6;
const CIRCLE_SIDES = 32;

class MatterEngine implements Engine<Matter.Body, Matter.Body, Matter.Constraint> {
  readonly sources = new WeakMap<Matter.Body, ColliderSource>();
  /** A body's `position` is its centre, which lies here in the description's frame. */
  readonly #centers = new WeakMap<Matter.Body, T.Vec2>();
  /** The terrain's pieces are each a body, since a body's parts all have one friction. */
  readonly #ground = new Set<Matter.Body>();
  readonly #joints: MatterJoints;
  #terrain: Matter.Body | undefined;

  constructor(
    private readonly matter: MatterModule,
    private readonly engine: Matter.Engine,
    private readonly physics: T.Physics,
  ) {
    this.#joints = new MatterJoints(matter, engine, physics.meter);
    matter.Events.on(engine, "collisionStart", this.#filter);
  }

  dispose(): void {
    this.matter.Events.off(this.engine, "collisionStart", this.#filter);
    this.#joints.dispose();
  }

  /** A pair that is made a sensor stays one until its bodies have parted. */
  readonly #filter = ({ pairs }: Matter.IEventCollision<Matter.Engine>): void => {
    const wholeOf = ({ parent }: Matter.Body) =>
      (this.#ground.has(parent) && this.#terrain) || parent;
    for (const pair of pairs) {
      const { bodyA, bodyB, collision } = pair;
      pair.isSensor ||=
        this.#joints.exempts(wholeOf(bodyA), wholeOf(bodyB)) ||
        this.#passes(bodyA, bodyB, collision) ||
        this.#passes(bodyB, bodyA, collision);
    }
  };

  #passes(own: Matter.Body, other: Matter.Body, { normal, depth }: Matter.Collision): boolean {
    if (!this.sources.get(own)?.oneWay) return false;
    const { Body } = this.matter;
    return !blocks(this.physics, {
      angle: own.parent.angle,
      normal: scale(normal, Math.sign(dot(normal, subtract(other.position, own.position)))),
      separation: -depth,
      velocity: subtract(Body.getVelocity(other.parent), Body.getVelocity(own.parent)),
      wasPassing: false,
    });
  }

  /** Convex parts, in the body's frame. A line is a thin box for each link. */
  #partsOf(description: T.PhysicsBody, shape: T.PhysicsShape): Matter.Body[] {
    const { Bodies, Body, Vertices } = this.matter;
    const points = pointsOf(shape.points);
    const [first = ZERO] = points;
    const polygon = (vertices: T.Vec2[]) =>
      Body.create({ position: Vertices.centre(vertices), vertices });
    const link = (to: T.Vec2, i: number) => {
      const way = subtract(to, points[i] ?? to);
      const side = scale(perpendicular(way), (LINE_RADIUS * this.physics.meter) / length(way));
      const from = subtract(to, way);
      return polygon([subtract(from, side), subtract(to, side), add(to, side), add(from, side)]);
    };
    const parts = {
      circle: () => [Bodies.polygon(first.x, first.y, CIRCLE_SIDES, shape.radius)],
      polygon: () => [polygon(points)],
      chain: () => points.slice(1).map(link),
    }[shape.type]();
    for (const part of parts) {
      part.isSensor = description.sensor;
      this.sources.set(part, sourceOf(description, shape));
    }
    return parts;
  }

  #place(body: Matter.Body, description: T.PhysicsBody, surface: T.PhysicsShape | undefined) {
    const { Body } = this.matter;
    const { position, angle } = description;
    if (description.type === "dynamic") {
      Body.setCentre(body, description.center);
      Body.setMass(body, description.mass);
      const inertia = INERTIA_SCALE * description.inertia;
      Body.setInertia(body, description.fixedRotation || inertia === 0 ? Infinity : inertia);
    } else {
      Body.setStatic(body, true);
    }
    body.frictionAir = 0;
    body.friction = FRICTION_SCALE * (surface?.friction ?? 0);
    body.restitution = surface?.restitution ?? 0;
    body.isSensor = description.sensor;
    body.collisionFilter = {
      group: description.group,
      category: Number(BigInt.asIntN(32, description.category)),
      mask: Number(BigInt.asIntN(32, description.mask)),
    };
    this.#centers.set(body, { ...body.position });
    this.setMotion(body, { position, angle, velocity: ZERO, spin: 0 });
    return body;
  }

  addBody(description: T.PhysicsBody): Matter.Body {
    const { Body, Composite } = this.matter;
    const isTerrain = description.index === 0;
    const shapes = isTerrain ? [] : description.shapes;
    const parts = shapes.flatMap((shape) => this.#partsOf(description, shape));
    const whole = (parts.length === 1 ? parts[0] : undefined) ?? Body.create({ parts });
    const body = this.#place(whole, description, shapes[0]);
    if (shapes.length > 0) Composite.add(this.engine.world, body);
    if (isTerrain) this.addChunk((this.#terrain = body), description);
    return body;
  }

  addChunk(_terrain: Matter.Body, description: T.PhysicsBody): Matter.Body[] {
    const pieces = description.shapes.flatMap((shape) =>
      this.#partsOf(description, shape).map((piece) => this.#place(piece, description, shape)),
    );
    for (const piece of pieces) this.#ground.add(piece);
    this.matter.Composite.add(this.engine.world, pieces);
    return pieces;
  }

  removeChunk(_terrain: Matter.Body, pieces: Matter.Body[]): void {
    for (const piece of pieces) this.#ground.delete(piece);
    this.#remove(pieces);
  }

  removeBody(body: Matter.Body): void {
    this.#remove(body === this.#terrain ? [...this.#ground] : [body]);
  }

  #remove(bodies: Matter.Body[]): void {
    const { Composite, Sleeping } = this.matter;
    if (bodies.length === 0) return;
    Composite.remove(this.engine.world, bodies);
    if (!this.engine.enableSleeping) return;
    for (const body of Composite.allBodies(this.engine.world)) Sleeping.set(body, false);
  }

  addJoint(description: T.PhysicsJoint, base: Matter.Body, mover: Matter.Body) {
    const endOf = (body: Matter.Body) => ({ body, center: this.#centerOf(body) });
    return this.#joints.add(description, endOf(base), endOf(mover));
  }

  removeJoint(joint: Matter.Constraint): void {
    this.#joints.remove(joint);
  }

  isTouched(sensor: Matter.Body): boolean {
    const touches = (own: Matter.Body, other: Matter.Body) =>
      own.parent === sensor && !other.parent.isStatic && !other.isSensor;
    const { list } = this.engine.pairs as { list: Matter.Pair[] };
    return list.some(
      ({ bodyA: a, bodyB: b, isActive }) => isActive && (touches(a, b) || touches(b, a)),
    );
  }

  #centerOf(body: Matter.Body): T.Vec2 {
    return this.#centers.get(body) ?? ZERO;
  }

  motionOf(body: Matter.Body): Motion {
    const { Body } = this.matter;
    return {
      position: subtract(body.position, rotate(this.#centerOf(body), body.angle)),
      angle: body.angle,
      velocity: scale(Body.getVelocity(body), TICKS),
      spin: Body.getAngularVelocity(body) * TICKS,
    };
  }

  setMotion(body: Matter.Body, { position, angle, velocity, spin }: Motion): void {
    const { Body } = this.matter;
    Body.setAngle(body, angle);
    Body.setPosition(body, add(position, rotate(this.#centerOf(body), angle)));
    Body.setVelocity(body, scale(velocity, 1 / TICKS));
    Body.setAngularVelocity(body, spin / TICKS);
  }

  /** Matter has no kinematic bodies, but a static one that is moved carries what lies on it. */
  drive(body: Matter.Body, velocity: T.Vec2, seconds: number): void {
    this.matter.Body.translate(body, scale(velocity, seconds));
    this.matter.Body.setVelocity(body, scale(velocity, seconds));
  }
}

export type MatterLevel = PlacedLevel<Matter.Body, Matter.Body, Matter.Constraint>;

/**
 * Puts a level into an engine's world, by default in the level's own pixels with y down. A `Terrain`
 * brings its level, and the world then follows its edits. `matter` is the module that made the engine.
 */
export function addLevel(
  matter: MatterModule,
  engine: Matter.Engine,
  source: LevelInput | Terrain,
  options: Omit<PhysicsOptions, "pieces"> = {},
): MatterLevel {
  const unitsPerMeter = (source instanceof Terrain ? source.level : source).pixels_per_meter;
  return new PlacedLevel(
    source,
    { unitsPerMeter, yDown: true, ...options, pieces: true },
    ({ description }) => new MatterEngine(matter, engine, description),
  );
}
