// Each of a level's joints, as one or more of Planck's.
//
// Its distance and wheel joints have no limits. A rope stands in for each: one from an anchor so far
// off that it acts along a line.
import * as planck from "planck";
import type { PhysicsJoint, Vec2 } from "../generated/types.js";
import type { PlacedJoint } from "./engine.js";
import { add, length, scale, subtract, ZERO } from "./vectors.js";

/** In metres. */
const STOP_LENGTH = 100;
/** Planck's wheel joint goes to NaN without a spring. */
const SLACK_HERTZ = 0.001;

type Motorized = planck.RevoluteJoint | planck.PrismaticJoint | planck.WheelJoint;

export function addPlanckJoint(
  world: planck.World,
  joint: PhysicsJoint,
  base: planck.Body,
  mover: planck.Body,
  meter: number,
): PlacedJoint<planck.Joint> {
  const { type, min, max, hasLimits, axis, onBase, onMover, motorStrength } = joint;
  const ends = {
    bodyA: base,
    bodyB: mover,
    localAnchorA: onBase,
    localAnchorB: onMover,
    collideConnected: joint.collide,
    referenceAngle: 0,
  };
  const spring = { ...ends, frequencyHz: joint.hertz, dampingRatio: joint.dampingRatio };
  const driven = { ...spring, enableMotor: joint.hasMotor, enableLimit: hasLimits };
  const reach = STOP_LENGTH * meter;
  const farAnchor = (direction: Vec2, travel: number) =>
    add(onBase, scale(direction, reach + travel));
  /** Keeps the mover's anchor at least so far along a direction. */
  const stop = (direction: Vec2, travel: number) =>
    new planck.RopeJoint({ ...ends, localAnchorA: farAnchor(direction, travel), maxLength: reach });

  const parts: planck.Joint[] = [];
  let motor: Motorized | undefined;
  let least: planck.RopeJoint | undefined;
  if (type === "hinge") {
    const limits = { lowerAngle: min, upperAngle: max };
    motor = new planck.RevoluteJoint({ ...driven, ...limits, maxMotorTorque: motorStrength });
    if (joint.hertz > 0) parts.push(new planck.WeldJoint(spring));
  } else if (type === "weld") {
    parts.push(new planck.WeldJoint(spring));
  } else if (type === "slider") {
    const travel = { localAxisA: axis, lowerTranslation: min, upperTranslation: max };
    motor = new planck.PrismaticJoint({ ...driven, ...travel, maxMotorForce: motorStrength });
  } else if (type === "wheel" && min === max) {
    const axle = { localAnchorA: add(onBase, scale(axis, min)), enableLimit: false };
    motor = new planck.RevoluteJoint({ ...driven, ...axle, maxMotorTorque: motorStrength });
  } else if (type === "wheel") {
    const suspension = { localAxisA: axis, frequencyHz: joint.hertz || SLACK_HERTZ };
    motor = new planck.WheelJoint({ ...driven, ...suspension, maxMotorTorque: motorStrength });
    if (hasLimits) parts.push(stop(axis, min), stop(scale(axis, -1), -max));
  } else if (min === max) {
    parts.push(new planck.DistanceJoint({ ...ends, length: min }));
  } else {
    if (joint.hertz > 0) parts.push(new planck.DistanceJoint({ ...spring, length: joint.length }));
    if (hasLimits) parts.push(new planck.RopeJoint({ ...ends, maxLength: max }));
    if (hasLimits && min > 0) parts.push((least = stop({ x: 1, y: 0 }, min)));
  }
  if (motor) parts.unshift(motor);
  for (const part of parts) world.createJoint(part);

  return {
    parts,
    setMotor: (speed) => motor?.setMotorSpeed(speed),
    load: (seconds) =>
      length(parts.reduce((sum, part) => add(sum, part.getReactionForce(1 / seconds)), ZERO)),
    beforeStep: () => {
      if (!least) return;
      const offset = subtract(base.getLocalPoint(mover.getWorldPoint(onMover)), onBase);
      least.getLocalAnchorA().set(farAnchor(scale(offset, 1 / (length(offset) || 1)), min));
    },
  };
}
