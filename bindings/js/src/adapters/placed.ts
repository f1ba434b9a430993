// A level in an engine's world: all that the adapters share.
import { TAKEN_GROUND } from "../generated/constants.js";
import type * as T from "../generated/types.js";
import { bodyIndex, jointIndex } from "../level.js";
import type { LevelInput } from "../level_data.js";
import { Mechanisms, Physics, type PhysicsOptions } from "../physics.js";
import type { Brush, Terrain } from "../terrain.js";
import type { ColliderSource, Engine, PlacedJoint } from "./engine.js";
import { add, perpendicular, rotate, scale, subtract, ZERO } from "./vectors.js";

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
  /** Of all bodies that there have been, since the terrain must hear of those removed. */
  readonly #placedIndices = new Set<number>();
  readonly #taken = new WeakMap<T.EditReport, Body>();
  readonly #chunks = new Map<number, Collider[]>();
  readonly #joints = new Map<number, PlacedJoint<Joint> & { description: T.PhysicsJoint }>();
  readonly #indices = { bodies: new Map<string, number>(), joints: new Map<string, number>() };
  readonly #sense: number;
  readonly #angle: number;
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
    this.#angle = options.angle ?? 0;
    this.#add(this.physics.description);
    this.#stopFollowing = this.physics.terrain?.onEdit((report) => {
      this.#add(this.mechanisms.followEdit(report), report);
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
    const turn = this.#sense * (angle - this.#angle);
    return { origin: drawn.origin, position: this.toLevel(position), angle: turn };
  }

  /** Sets a motor's speed from the next step on, in the units and sense of the tag `motor`. */
  setMotor(joint: Key, speed: number): void {
    const index = this.#indexOf("joints", joint);
    if (index < 0) throw new RangeError(`the level has no joint '${String(joint)}'`);
    this.mechanisms.setMotor(index, speed);
  }

  /** Tells the terrain where the bodies are. Call it before slicing or shattering one. */
  trackBodies(): void {
    for (const index of this.#placedIndices) {
      const body = this.#bodies.get(index);
      this.physics.trackBody(index, body === undefined ? null : this.#engine.motionOf(body));
    }
  }

  /** Carves the ground and every body under a brush in the world's units. It needs a `Terrain`. */
  blast(brush: Brush): T.EditReport {
    this.trackBodies();
    return this.physics.blast(brush);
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
    // A body with a new shape is a new body, so the joints that still hold it are made again too.
    const held = new Map([...this.#joints].map(([index, { description }]) => [index, description]));
    for (const joint of joints) {
      this.#removeJoint(joint.index);
      held.set(joint.index, joint);
    }
    for (const description of bodies) this.#setBody(description, report);
    for (const [index, joint] of held) {
      if (!joint.gone && !this.#joints.has(index)) this.#addJoint(joint);
    }
    const terrain = this.#bodies.get(0);
    if (terrain === undefined) return;
    for (const chunk of chunks) {
      this.#engine.removeChunk(terrain, this.#chunks.get(chunk.chunk) ?? []);
      this.#chunks.set(chunk.chunk, this.#engine.addChunk(terrain, chunk));
    }
  }

  #setBody(description: T.PhysicsBody, report?: T.EditReport): void {
    const { index, parent, gone, tooFar } = description;
    const [replaced, whole] = [this.#bodies.get(index), this.#bodies.get(parent)];
    const wasRemoved = index !== TAKEN_GROUND && parent === index && replaced === undefined;
    if (!gone && !tooFar && !wasRemoved) {
      const body = this.#engine.addBody(description);
      if (whole !== undefined) this.#carryOn(body, description, whole);
      if (replaced !== undefined) this.#removeBody(replaced);
      this.#described.set(body, description);
      if (index > 0) this.#placedIndices.add(index);
      if (index !== TAKEN_GROUND) this.#bodies.set(index, body);
      else if (report) this.#taken.set(report, body);
    } else if (replaced !== undefined) {
      this.#removeBody(replaced);
    }
  }

  /** Gives a part's centre of mass the velocity that the whole has at that point. */
  #carryOn(part: Body, description: T.PhysicsBody, whole: Body): void {
    const was = this.#engine.motionOf(whole);
    const { position, angle } = description.parent === description.index ? was : description;
    const center = add(position, rotate(description.center, angle));
    const hub = add(was.position, rotate(this.#described.get(whole)?.center ?? ZERO, was.angle));
    const velocity = add(was.velocity, scale(perpendicular(subtract(center, hub)), was.spin));
    this.#engine.setMotion(part, { position, angle, velocity, spin: was.spin });
  }

  #addJoint(description: T.PhysicsJoint): void {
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
    const joint = type === "motor_changes" ? this.#joints.get(index) : undefined;
    if (joint) {
      joint.description = { ...joint.description, motorSpeed: speed };
      joint.setMotor?.(speed);
    }
    if (type === "joint_breaks") this.#removeJoint(index);
    const body = type === "body_moves" ? this.#bodies.get(index) : undefined;
    if (body === undefined) return;
    const way = subtract(position, this.#engine.motionOf(body).position);
    this.#engine.drive(body, scale(way, 1 / seconds), seconds);
  }
}
