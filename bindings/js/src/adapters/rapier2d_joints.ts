// Each of a level's joints, as one or more of Rapier's.
//
// Its JavaScript API has no wheel joint and no least distance, and does not tell a joint's force. So
// those are made of struts: springs and ropes from an anchor so far off that they act along a line.
import type * as Rapier from "@dimforge/rapier2d-compat";
import type { PhysicsJoint, Vec2 } from "../generated/types.js";
import type { PlacedJoint } from "./engine.js";
import { add, dot, length, perpendicular, rotate, scale, subtract } from "./vectors.js";

export type RapierModule = Omit<typeof Rapier, "default" | "init">;

/** In metres. A longer strut is straighter, but 32-bit floats blur its length. */
const STRUT_LENGTH = 32;
/** In metres: how far a joint that can break has given when it does. */
const BREAKING_STRETCH = 0.01;
/** A stiffness, or a motor's damping, for each kilogram, that no load overcomes. */
const RIGID = 1e8;
/** In seconds: how soon a stiff spring makes up its error. */
const RELAXATION = 1 / 120;

export class RapierJoint {
  readonly #parts: Rapier.ImpulseJoint[] = [];
  readonly #reach: number;
  /** Of what holds the anchors together. If it can break, its stretch measures its load. */
  readonly #stiffness: number;

  constructor(
    private readonly rapier: RapierModule,
    private readonly world: Rapier.World,
    private readonly joint: PhysicsJoint,
    private readonly base: Rapier.RigidBody,
    private readonly mover: Rapier.RigidBody,
    meter: number,
  ) {
    this.#reach = STRUT_LENGTH * meter;
    this.#stiffness = joint.breakForce / (BREAKING_STRETCH * meter) || RIGID * mover.mass();
  }

  place(): PlacedJoint<Rapier.ImpulseJoint> {
    const { type } = this.joint;
    const parts = this.#parts;
    if (type === "hinge" || type === "weld") return { parts, ...this.#pivot() };
    if (type === "slider" || type === "wheel") return { parts, ...this.#groove() };
    return { parts, ...this.#distance() };
  }

  #add(data: Rapier.JointData): Rapier.ImpulseJoint {
    const part = this.world.createImpulseJoint(data, this.base, this.mover, true);
    part.setContactsEnabled(this.joint.collide);
    this.#parts.push(part);
    return part;
  }

  /** Any of Rapier's joints has a limit and a motor for turning, which this class reaches. */
  #turning({ handle }: Rapier.ImpulseJoint): Rapier.UnitImpulseJoint {
    const { impulseJoints, bodies } = this.world;
    return new this.rapier.RevoluteImpulseJoint(impulseJoints.raw, bodies, handle);
  }

  /** The same for moving along a slider, a spring or a rope. */
  #sliding({ handle }: Rapier.ImpulseJoint): Rapier.UnitImpulseJoint {
    const { impulseJoints, bodies } = this.world;
    return new this.rapier.PrismaticImpulseJoint(impulseJoints.raw, bodies, handle);
  }

  #spring(from: Vec2, rest: number, stiffness = this.#stiffness, damping = stiffness * RELAXATION) {
    const { JointData } = this.rapier;
    return this.#add(JointData.spring(rest, stiffness, damping, from, this.joint.onMover));
  }

  #farAnchor(direction: Vec2, travel = 0): Vec2 {
    return add(this.joint.onBase, scale(direction, this.#reach + travel));
  }

  #strut(direction: Vec2, stiffness?: number, damping?: number): Rapier.ImpulseJoint {
    return this.#spring(this.#farAnchor(direction), this.#reach, stiffness, damping);
  }

  /** Keeps the mover's anchor at least so far along a direction. */
  #stop(direction: Vec2, travel: number): Rapier.ImpulseJoint {
    const anchor = this.#farAnchor(direction, travel);
    return this.#add(this.rapier.JointData.rope(this.#reach, anchor, this.joint.onMover));
  }

  /** From the base's anchor to the mover's, in the base's frame. */
  #offset(): Vec2 {
    const { base, mover, joint } = this;
    const anchor = add(mover.translation(), rotate(joint.onMover, mover.rotation()));
    return subtract(rotate(subtract(anchor, base.translation()), -base.rotation()), joint.onBase);
  }

  #motor(axis: Rapier.UnitImpulseJoint): (speed: number) => void {
    return (speed) => {
      axis.configureMotorModel(this.rapier.MotorModel.AccelerationBased);
      axis.setMotorMaxForce(this.joint.motorStrength);
      axis.configureMotorVelocity(speed, RIGID);
      this.base.wakeUp();
      this.mover.wakeUp();
    };
  }

  #pivot(): Omit<PlacedJoint<never>, "parts"> {
    const { joint } = this;
    const pin = (direction: Vec2) =>
      joint.breakForce > 0
        ? this.#strut(direction)
        : this.#add(this.rapier.JointData.revolute(joint.onBase, joint.onMover));
    const isRigid = joint.type === "weld" && joint.stiffness === 0;
    if (isRigid && joint.breakForce === 0) {
      this.#add(this.rapier.JointData.fixed(joint.onBase, 0, joint.onMover, 0));
      return {};
    }
    const axle = this.#turning(pin({ x: 1, y: 0 }));
    if (isRigid) axle.setLimits(0, 0);
    else if (joint.hasLimits) axle.setLimits(joint.min, joint.max);
    if (joint.stiffness > 0 || joint.breakForce > 0) {
      const torsion = this.#turning(pin({ x: 0, y: 1 }));
      torsion.configureMotorModel(this.rapier.MotorModel.ForceBased);
      if (joint.stiffness > 0) torsion.configureMotorPosition(0, joint.stiffness, joint.damping);
    }
    return { setMotor: this.#motor(axle), load: () => this.#stiffness * length(this.#offset()) };
  }

  #groove(): Omit<PlacedJoint<never>, "parts"> {
    const { joint } = this;
    const { axis, onBase, onMover, min, max } = joint;
    if (joint.type === "slider" && joint.breakForce === 0) {
      const slide = this.#sliding(
        this.#add(this.rapier.JointData.prismatic(onBase, onMover, axis)),
      );
      if (joint.hasLimits) slide.setLimits(min, max);
      return { setMotor: this.#motor(slide) };
    }
    const across = perpendicular(axis);
    const back = scale(axis, -1);
    let driven = this.#turning(this.#strut(across));
    if (joint.type === "slider") {
      driven.setLimits(0, 0);
      if (joint.hasMotor) driven = this.#sliding(this.#strut(back, 0, 0));
    }
    if (joint.stiffness > 0) this.#strut(back, joint.stiffness, joint.damping);
    if (joint.hasLimits) {
      this.#stop(axis, min);
      this.#stop(back, -max);
    }
    const load = () => {
      const offset = this.#offset();
      const stretch = length(subtract(offset, scale(across, this.#reach))) - this.#reach;
      return Math.hypot(this.#stiffness * stretch, joint.stiffness * dot(offset, axis));
    };
    return { setMotor: this.#motor(driven), load };
  }

  #distance(): Omit<PlacedJoint<never>, "parts"> {
    const { onBase, onMover, min, max, hasLimits, stiffness, damping, breakForce } = this.joint;
    const stretchFrom = (rest: number) => length(this.#offset()) - rest;
    if (min === max) {
      this.#spring(onBase, min);
      return { load: () => this.#stiffness * Math.abs(stretchFrom(min)) };
    }
    if (stiffness > 0) this.#spring(onBase, this.joint.length, stiffness, damping);
    // A rope's force is unknown, so one that can break is a spring that is off while it is slack.
    const tether = hasLimits && breakForce > 0 && this.#sliding(this.#spring(onBase, max));
    if (hasLimits && !tether) this.#add(this.rapier.JointData.rope(max, onBase, onMover));
    const stop = hasLimits && min > 0 && this.#stop({ x: 1, y: 0 }, min);
    return {
      beforeStep: () => {
        if (tether) tether.setMotorMaxForce(stretchFrom(max) > 0 ? 2 * breakForce : 0);
        if (!stop) return;
        const offset = this.#offset();
        stop.setAnchor1(this.#farAnchor(scale(offset, 1 / (length(offset) || 1)), min));
      },
      load: () =>
        stiffness * Math.abs(stretchFrom(this.joint.length)) +
        (tether ? this.#stiffness * Math.max(stretchFrom(max), 0) : 0),
    };
  }
}
