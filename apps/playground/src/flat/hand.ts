// Drags a dynamic body by one of its points.
import type RAPIER from "@dimforge/rapier2d-compat";
import type { Vec2 } from "groundwork";
import { dot, limit, type Pose, pointAsDrawn, pointIn, scale, subtract, ZERO } from "../vector.ts";

/** How often in a second it would close the gap to its target. */
const QUICKNESS = 14;
/** In metres a second, each second. */
const MOST_ACCELERATION = 480;
/** The rate at which a body that hangs from the hand stops swinging. */
const SWING_DAMPING = 8;

function poseOf(body: RAPIER.RigidBody): Pose {
  return { origin: ZERO, position: body.translation(), angle: body.rotation() };
}

export class Hand {
  readonly #grip: Vec2;

  /** `target` is in the world, and starts at the point that is held. */
  constructor(
    readonly body: RAPIER.RigidBody,
    public target: Vec2,
  ) {
    this.#grip = pointAsDrawn(poseOf(body), target);
  }

  pull(seconds: number): void {
    const { body } = this;
    if (!body.isValid()) return;
    body.setAngvel(body.angvel() * (1 - SWING_DAMPING * seconds), true);
    const grip = pointIn(poseOf(body), this.#grip);
    const arm = subtract(grip, body.worldCom());
    const wanted = scale(subtract(this.target, grip), QUICKNESS);
    // The grip feels least mass across its arm. An impulse for that much never overshoots.
    const mass = 1 / (body.invMass() + dot(arm, arm) * body.effectiveWorldInvInertia());
    const impulse = scale(subtract(wanted, body.velocityAtPoint(grip)), mass);
    body.applyImpulseAtPoint(limit(impulse, MOST_ACCELERATION * body.mass() * seconds), grip, true);
  }
}
