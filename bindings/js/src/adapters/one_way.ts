import { ONE_WAY_COSINE } from "../generated/constants.js";
import type { Physics, Vec2 } from "../generated/types.js";
import { dot, rotate } from "./vectors.js";

/** In metres. */
const DEEPEST_LANDING = 0.1;

export interface OneWayContact {
  /** The platform's. */
  angle: number;
  /** Out of the platform. */
  normal: Vec2;
  /** Negative where the two overlap. */
  separation: number;
  /** The other body's, less the platform's. */
  velocity: Vec2;
  /** Whether the other body was passing through in the last step. */
  wasPassing: boolean;
}

/** What meets a platform's top from within is on its way up through it, and must not be lifted. */
export function blocks({ up, meter }: Physics, contact: OneWayContact): boolean {
  const top = rotate(up, contact.angle);
  const isLanding = !contact.wasPassing && dot(contact.velocity, top) < 0;
  return (
    dot(contact.normal, top) >= ONE_WAY_COSINE &&
    (contact.separation > -DEEPEST_LANDING * meter || isLanding)
  );
}
