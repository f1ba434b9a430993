// What an adapter must translate. All is in the world's units, as the description gives it.
import type * as T from "../generated/types.js";

/** Where a body is and how it moves, for each second. */
export interface Motion {
  position: T.Vec2;
  angle: number;
  velocity: T.Vec2;
  spin: number;
}

/** Where one of an engine's colliders came from. */
export interface ColliderSource {
  /** Its index in the level, or `TAKEN_GROUND`. */
  body: number;
  /** Its index in the level, or in the terrain. */
  material: number;
  oneWay: boolean;
}

/** One of a level's joints, which may be several of the engine's. */
export interface PlacedJoint<Joint> {
  /** The main one comes first. */
  parts: Joint[];
  setMotor?(speed: number): void;
  /** The size of the force that it bore in the last step, which took so many seconds. */
  load?(seconds: number): number;
  beforeStep?(seconds: number): void;
}

export interface Engine<Body, Collider extends object, Joint> {
  readonly sources: WeakMap<Collider, ColliderSource>;
  addBody(description: T.PhysicsBody): Body;
  /** Its joints have been removed already. */
  removeBody(body: Body): void;
  addChunk(terrain: Body, description: T.PhysicsBody): Collider[];
  /** Also wakes what lay on them. */
  removeChunk(terrain: Body, colliders: Collider[]): void;
  addJoint(description: T.PhysicsJoint, base: Body, mover: Body): PlacedJoint<Joint>;
  removeJoint(joint: Joint): void;
  /** Whether a dynamic body that is no sensor overlaps it. */
  isTouched(sensor: Body): boolean;
  motionOf(body: Body): Motion;
  setMotion(body: Body, motion: Motion): void;
  /** Has a kinematic body move at this velocity during the next step. */
  drive(body: Body, velocity: T.Vec2, seconds: number): void;
  beforeStep?(seconds: number): void;
  dispose?(): void;
}

export function sourceOf(body: T.PhysicsBody, shape: T.PhysicsShape): ColliderSource {
  return { body: body.index, material: shape.material, oneWay: body.oneWay };
}
