// A level in an engine's world: all that the adapters share.
import { TAKEN_GROUND } from "../generated/constants.js";
import type * as T from "../generated/types.js";
import { bodyIndex, jointIndex } from "../level.js";
import type { LevelInput } from "../level_data.js";
import { Mechanisms, Physics, type PhysicsOptions } from "../physics.js";
import type { Terrain } from "../terrain.js";
import type { ColliderSource, Engine, PlacedJoint } from "./engine.js";
import { scale, subtract } from "./vectors.js";

/** An id, a name, or an index in the level. */
export type Key = string | number;

/** In level space: what was drawn at `origin` is now at `position`, turned clockwise by `angle`. */
export interface Pose {
  origin: T.Vec2;
  position: T.Vec2;
  angle: number;
}

/** What a renderer needs of a placed level, whatever its engine. */
export interface Poses {
  poseOf(body: Key | T.EditReport): Pose | undefined;
}

export class PlacedLevel<Body, Collider extends object, Joint> implements Poses {
  /** The description that was placed. */
  readonly physics: Physics;
  /** For a game whose own character should touch sensors. */
  readonly mechanisms: Mechanisms;
  readonly #engine: Engine<Body, Collider, Joint>;
  readonly #described = new Map<Body, T.PhysicsBody>();
  readonly #bodies = new Map<number, Body>();
  readonly #taken = new WeakMap<T.EditReport, Body>();
  readonly #chunks = new Map<number, Collider[]>();
  readonly #joints = new Map<number, PlacedJoint<Joint> & { description: T.PhysicsJoint }>();
  readonly #indices = { bodies: new Map<string, number>(), joints: new Map<string, number>() };
  readonly #sense: number;
  readonly #stopFollowing: (() => void) | undefined;
  #lastStep = 0;

  /** Each adapter's `addLevel` calls this. */
  constructor(
    source: LevelInput | Terrain,
    options: PhysicsOptions,
    makeEngine: (physics: Physics) => Engine<Body, Collider, Joint>,
  ) {
    this.physics = new Physics(source, options);
    try {
      this.#engine = makeEngine(this.physics);
      this.mechanisms = new Mechanisms(this.physics);
    } catch (error) {
      this.physics.dispose();
      throw error;
    }
    this.#sense = Boolean(options.yDown) === Boolean(options.mirror) ? -1 : 1;
    this.#add(this.physics.description);
    this.#stopFollowing = this.physics.terrain?.onEdit((report) => {
      this.#add(this.physics.describeEdit(report), report);
    });
  }

  /** One of the level's, or the ground that a report says was taken. Undefined once removed. */
  body(key: Key | T.EditReport): Body | undefined {
    const body =
      typeof key === "object"
        ? this.#taken.get(key)
        : this.#bodies.get(this.#indexOf("bodies", key));
    return body !== undefined && this.#described.has(body) ? body : undefined;
  }

  /** The main part of a joint. Undefined once it has broken. */
  joint(key: Key): Joint | undefined {
    return this.#joints.get(this.#indexOf("joints", key))?.parts[0];
  }

  /** Undefined for a collider that is not this level's. */
  sourceOf(collider: Collider): ColliderSource | undefined {
    return this.#engine.sources.get(collider);
  }

  toWorld(point: T.Vec2Input): T.Vec2 {
    return this.physics.levelToWorld(point);
  }

  toLevel(point: T.Vec2Input): T.Vec2 {
    return this.physics.worldToLevel(point);
  }

  /** Where to draw a body's art. */
  poseOf(key: Key | T.EditReport): Pose | undefined {
    const body = this.body(key);
    const drawn = body === undefined ? undefined : this.#described.get(body);
    if (body === undefined || !drawn) return undefined;
    const { position, angle } = this.#engine.motionOf(body);
    const turn = this.#sense * (angle - drawn.angle);
    return { origin: drawn.origin, position: this.toLevel(position), angle: turn };
  }

  /** Sets a motor's speed from the next step on, in the units and sense of the tag `motor`. */
  setMotor(joint: Key, speed: number): void {
    const index = this.#indexOf("joints", joint);
    if (index < 0) throw new RangeError(`the level has no joint '${String(joint)}'`);
    this.mechanisms.setMotor(index, speed);
  }

  /** Call it before each step of the engine. The events have been carried out already. */
  stepMechanisms(seconds: number): T.MechanismEvent[] {
    if (!(seconds > 0)) return [];
    for (const { sensor } of this.physics.description.triggers) {
      const body = this.#bodies.get(sensor);
      if (body !== undefined && this.#engine.isTouched(body)) this.mechanisms.touchSensor(sensor);
    }
    for (const [index, joint] of this.#joints) {
      if (joint.description.breakForce > 0 && this.#lastStep > 0) {
        this.mechanisms.loadJoint(index, joint.load?.(this.#lastStep) ?? 0);
      }
    }
    this.#lastStep = seconds;
    const events = this.mechanisms.step(seconds);
    for (const event of events) this.#carryOut(event, seconds);
    for (const joint of this.#joints.values()) joint.beforeStep?.(seconds);
    this.#engine.beforeStep?.(seconds);
    return events;
  }

  /** After a reload, carries on where an earlier version left off. Dispose of that afterwards. */
  resume(earlier: PlacedLevel<Body, Collider, Joint>): void {
    for (const event of this.mechanisms.resume(earlier.mechanisms)) {
      if (event.type === "joint_breaks") this.#removeJoint(event.index);
      const body = event.type === "body_resumes" ? this.#bodies.get(event.index) : undefined;
      if (body === undefined) continue;
      const was = earlier.body(event.earlier);
      if (was === undefined) this.removeBody(body);
      else this.#engine.setMotion(body, earlier.#engine.motionOf(was));
    }
  }

  /** Removes a body, with its joints. The terrain, and what is not this level's, are left alone. */
  removeBody(body: Body): void {
    if (body !== this.#bodies.get(0)) this.#removeBody(body);
  }

  /** Takes the level out of the world. A second call does nothing. */
  dispose(): void {
    if (this.physics.disposed) return;
    this.#stopFollowing?.();
    for (const body of this.#described.keys()) this.#removeBody(body);
    this.#engine.dispose?.();
    this.mechanisms.dispose();
    this.physics.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #indexOf(list: "bodies" | "joints", key: Key): number {
    if (typeof key === "number") return key;
    const find = list === "bodies" ? bodyIndex : jointIndex;
    const index = this.#indices[list].get(key) ?? find(this.physics.level, key);
    this.#indices[list].set(key, index);
    return index;
  }

  /** Bodies, joints and chunks each take the place of the one that had their number. */
  #add({ bodies, joints, chunks }: T.Physics, report?: T.EditReport): void {
    for (const description of bodies) {
      const replaced = this.#bodies.get(description.index);
      if (replaced !== undefined) this.#removeBody(replaced);
      const body = this.#engine.addBody(description);
      this.#described.set(body, description);
      if (description.index !== TAKEN_GROUND) this.#bodies.set(description.index, body);
      else if (report) this.#taken.set(report, body);
    }
    for (const description of joints) this.#addJoint(description);
    const terrain = this.#bodies.get(0);
    if (terrain === undefined) return;
    for (const chunk of chunks) {
      this.#engine.removeChunk(terrain, this.#chunks.get(chunk.chunk) ?? []);
      this.#chunks.set(chunk.chunk, this.#engine.addChunk(terrain, chunk));
    }
  }

  #addJoint(description: T.PhysicsJoint): void {
    this.#removeJoint(description.index);
    const base = this.#bodies.get(description.base);
    const mover = this.#bodies.get(description.mover);
    if (base === undefined || mover === undefined) return;
    if (this.#described.get(mover)?.type !== "dynamic") return;
    const joint = this.#engine.addJoint(description, base, mover);
    if (description.hasMotor) joint.setMotor?.(description.motorSpeed);
    this.#joints.set(description.index, { ...joint, description });
  }

  #removeJoint(index: number): void {
    for (const part of this.#joints.get(index)?.parts ?? []) this.#engine.removeJoint(part);
    this.#joints.delete(index);
  }

  #removeBody(body: Body): void {
    const index = this.#described.get(body)?.index;
    if (index === undefined) return;
    for (const [joint, { description }] of this.#joints) {
      if (description.base === index || description.mover === index) this.#removeJoint(joint);
    }
    this.#engine.removeBody(body);
    this.#described.delete(body);
    this.#bodies.delete(index);
  }

  #carryOut({ type, index, position, speed }: T.MechanismEvent, seconds: number): void {
    if (type === "motor_changes") this.#joints.get(index)?.setMotor?.(speed);
    if (type === "joint_breaks") this.#removeJoint(index);
    const body = type === "body_moves" ? this.#bodies.get(index) : undefined;
    if (body === undefined) return;
    const way = subtract(position, this.#engine.motionOf(body).position);
    this.#engine.drive(body, scale(way, 1 / seconds), seconds);
  }
}
