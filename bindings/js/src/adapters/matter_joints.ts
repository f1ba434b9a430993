// Each of a level's joints, as nearly as Matter's one constraint, a distance, can make it.
import type Matter from "matter-js";
import type { PhysicsJoint, Vec2 } from "../generated/types.js";
import type { PlacedJoint } from "./engine.js";
import { add, length, perpendicular, rotate, scale, subtract } from "./vectors.js";

export type MatterModule = Pick<
  typeof Matter,
  "Bodies" | "Body" | "Composite" | "Constraint" | "Events" | "Sleeping" | "Vertices"
>;

/** Matter's velocities are for each of these, of which a second has so many. */
export const TICKS = 60;
/** Matter makes every body this much harder to turn, and its constraints are unstable otherwise. */
export const INERTIA_SCALE = 4;
/** The unit of time in Matter's forces. */
const MILLISECOND = 0.001;
/** In metres. A constraint from an anchor so far off acts along a line. */
const STRUT_LENGTH = 100;
/** Matter solves each constraint four times a step, and repeats a part of its last push. */
const SOLVER_GAIN = 4 / 0.6;

interface End {
  body: Matter.Body;
  /** Of mass, in its frame. */
  center: Vec2;
}

export class MatterJoints {
  /** The least and the greatest length of those that are slack in between. */
  readonly #limits = new Map<Matter.Constraint, [number, number]>();
  /** Those whose bodies pass through each other. */
  readonly #exempting = new Set<Matter.Constraint>();

  constructor(
    private readonly matter: MatterModule,
    private readonly engine: Matter.Engine,
    private readonly meter: number,
  ) {
    matter.Events.on(engine, "beforeSolve", this.#tighten);
  }

  dispose(): void {
    this.matter.Events.off(this.engine, "beforeSolve", this.#tighten);
  }

  readonly #tighten = (): void => {
    const { Constraint } = this.matter;
    for (const [part, [min, max]] of this.#limits) {
      const span = length(subtract(Constraint.pointAWorld(part), Constraint.pointBWorld(part)));
      part.length = Math.min(Math.max(span, min), max);
      part.stiffness = part.length === span ? 0 : 1;
    }
  };

  exempts(a: Matter.Body, b: Matter.Body): boolean {
    for (const { bodyA, bodyB } of this.#exempting) {
      if ((bodyA === a && bodyB === b) || (bodyA === b && bodyB === a)) return true;
    }
    return false;
  }

  remove(part: Matter.Constraint): void {
    this.#limits.delete(part);
    this.#exempting.delete(part);
    this.matter.Composite.remove(this.engine.world, part);
  }

  add(joint: PhysicsJoint, base: End, mover: End): PlacedJoint<Matter.Constraint> {
    const { Body, Composite, Constraint } = this.matter;
    const { type, onBase, onMover, axis, min, max, hasLimits, stiffness, damping } = joint;
    const parts: Matter.Constraint[] = [];
    const tie = (from: Vec2, to: Vec2, span: number) => {
      const pointOf = ({ body, center }: End, at: Vec2) => rotate(subtract(at, center), body.angle);
      const [pointA, pointB] = [pointOf(base, from), pointOf(mover, to)];
      const ends = { bodyA: base.body, bodyB: mover.body, pointA, pointB };
      const part = Constraint.create({ ...ends, length: span, render: { visible: span < reach } });
      parts.push(part);
      return part;
    };
    const soften = (part: Matter.Constraint) => {
      const give = (base.body.inverseMass + mover.body.inverseMass) / SOLVER_GAIN;
      part.stiffness = Math.min((stiffness * give) / TICKS ** 2, 1);
      part.damping = Math.min((damping * give) / TICKS, 0.1);
    };
    const reach = STRUT_LENGTH * this.meter;
    const strut = (direction: Vec2, shift: Vec2 = { x: 0, y: 0 }) =>
      tie(add(add(onBase, shift), scale(direction, reach)), add(onMover, shift), reach);
    // A second hold, this far from the first, keeps the mover from turning.
    const arm = Math.sqrt(mover.body.inertia / mover.body.mass);

    if (type === "hinge" || type === "weld") {
      tie(onBase, onMover, 0);
      const inward = subtract(mover.center, onMover);
      const along = length(inward) > 0 ? scale(inward, 1 / length(inward)) : { x: 1, y: 0 };
      if (type === "weld" && arm < Infinity)
        strut(perpendicular(along), add(inward, scale(along, arm)));
    } else if (type === "slider" || type === "wheel") {
      strut(perpendicular(axis));
      if (type === "slider" && arm < Infinity) strut(perpendicular(axis), scale(axis, arm));
      if (stiffness > 0) soften(strut(scale(axis, -1)));
      if (hasLimits) this.#limits.set(strut(scale(axis, -1)), [reach + min, reach + max]);
    } else if (min === max) {
      tie(onBase, onMover, min);
    } else {
      if (stiffness > 0) soften(tie(onBase, onMover, joint.length));
      if (hasLimits) this.#limits.set(tie(onBase, onMover, max), [min, max]);
    }
    Composite.add(this.engine.world, parts);
    if (!joint.collide && parts[0]) this.#exempting.add(parts[0]);

    let speed = 0;
    const turn = (seconds: number) => {
      const spin =
        TICKS * (Body.getAngularVelocity(mover.body) - Body.getAngularVelocity(base.body));
      const needed =
        (speed - spin) / seconds / (base.body.inverseInertia + mover.body.inverseInertia);
      const most = INERTIA_SCALE * joint.motorStrength;
      const torque = Math.min(Math.max(needed, -most), most) * MILLISECOND ** 2;
      mover.body.torque += torque;
      base.body.torque -= torque;
    };
    const isDriven = joint.hasMotor && type !== "slider" && arm < Infinity;
    return { parts, setMotor: (value) => (speed = value), beforeStep: isDriven ? turn : undefined };
  }
}
