// A character that runs and jumps. Lengths are in metres, with y down.
//
// It has no friction. Its speed along the ground is steered instead, at a rate that the ground's
// friction sets, so it neither sticks to walls nor creeps down slopes.
import RAPIER from "@dimforge/rapier2d-compat";
import type { Material, Vec2 } from "groundwork";
import { add, clamp, dot, limit, scale, subtract, ZERO } from "../vector.ts";
import type { Arena } from "./arena.ts";

export const PLAYER_WIDTH = 0.62;
export const PLAYER_HEIGHT = 0.9;

/** In category 1, as an untagged body is. */
export const PLAYERS_GROUPS = 0x0001_ffff;
/** As solver groups, these keep the player and the ball from pushing each other. */
export const PLAYERS_SOLVER_GROUPS = 0x0001_fffe;

const RUN_SPEED = 7.5;
/** The most by which its speed changes in a second. */
const FIRM_GRIP = 60;
const JUMP_HEIGHT = 3.2;
/** The least upward part of a normal that it can stand on. */
const STEEPEST_FLOOR = 0.55;
/** Seconds by which a jump may be early or late. */
const GRACE = 0.1;

export interface Controls {
  /** These two are -1, 0 or 1. */
  run: number;
  down: number;
  jump: boolean;
}

interface Footing {
  floor?: { material: Material; normal: Vec2; velocity: Vec2 };
  topSpeed: number;
  isStuck: boolean;
}

export class Player {
  readonly body: RAPIER.RigidBody;
  readonly collider: RAPIER.Collider;
  facing = 1;
  /** Seconds since it last stood. */
  airborne = 0;
  isDead = false;
  /** Seconds for which a press of the key still counts. */
  #jumpWish = 0;
  #wasJumping = false;
  #isRising = false;
  /** Until the engine next steps, its contacts are those of where the player was. */
  #wasPut = false;

  constructor(readonly arena: Arena) {
    this.body = arena.space.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().lockRotations().setCanSleep(false),
    );
    const shape = RAPIER.ColliderDesc.capsule((PLAYER_HEIGHT - PLAYER_WIDTH) / 2, PLAYER_WIDTH / 2)
      .setMass(0.7)
      .setFriction(0)
      .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Multiply)
      .setCollisionGroups(PLAYERS_GROUPS)
      .setSolverGroups(PLAYERS_SOLVER_GROUPS);
    this.collider = arena.space.createCollider(shape, this.body);
  }

  /** In the level's pixels. */
  get position(): Vec2 {
    return this.arena.placed.toLevel(this.body.translation());
  }

  /** At a point of the level, or above it if that is in the ground. */
  put(point: Vec2, velocity = ZERO): void {
    const { arena } = this;
    const free = arena.freePlace(point, 0.9 * (PLAYER_WIDTH / 2) * arena.meter);
    this.body.setTranslation(arena.placed.toWorld(free), true);
    this.body.setLinvel(velocity, true);
    this.isDead = false;
    this.#wasPut = true;
  }

  /** For a level that is seen from above, where it walks every way and does not jump. */
  walk({ run, down }: Controls, seconds: number): void {
    const goal = scale(limit({ x: run, y: down }, 1), this.#feel().topSpeed);
    const velocity = this.body.linvel();
    this.facing = run || this.facing;
    this.airborne = 0;
    this.body.setLinvel(add(velocity, limit(subtract(goal, velocity), FIRM_GRIP * seconds)), true);
  }

  steer({ run, jump }: Controls, seconds: number): void {
    const { gravity } = this.arena;
    const feet = this.#feel();
    this.facing = run || this.facing;
    this.airborne = feet.floor && !this.#isRising ? 0 : this.airborne + seconds;
    this.#jumpWish = jump && !this.#wasJumping ? GRACE : this.#jumpWish - seconds;
    this.#wasJumping = jump;

    const velocity = this.#run(feet, run, seconds);
    if (feet.isStuck && !feet.floor && velocity.y > 0) {
      // It clings to a sticky wall, and can jump from there.
      velocity.y = -gravity * seconds;
      this.airborne = 0;
    }
    if (this.#jumpWish > 0 && this.airborne < GRACE) {
      const height = JUMP_HEIGHT * (feet.isStuck ? 0.4 : 1);
      velocity.y = Math.min(velocity.y, -Math.sqrt(2 * gravity * height));
      this.#jumpWish = 0;
      this.airborne = GRACE;
      this.#isRising = true;
    } else if (this.#isRising && !jump) {
      velocity.y += 1.5 * gravity * seconds;
    }
    this.#isRising &&= velocity.y < 0;
    this.body.setLinvel(velocity, true);
  }

  #run({ floor, topSpeed }: Footing, way: number, seconds: number): Vec2 {
    const velocity = this.body.linvel();
    const along = floor ? { x: -floor.normal.y, y: floor.normal.x } : { x: 1, y: 0 };
    const friction = floor?.material.friction ?? 0;
    const most = (floor ? clamp(friction * 100, 5, FIRM_GRIP) : 25) * seconds;
    const speed = dot(subtract(velocity, floor?.velocity ?? ZERO), along);
    const slide = friction > 0.1 ? this.arena.gravity * along.y * seconds : 0;
    return add(velocity, along, clamp(way * topSpeed - speed, -most, most) - slide);
  }

  /** What it touches, each with its normal towards the player. A sensor's is zero. */
  #contacts(): [RAPIER.Collider, Vec2][] {
    const { space } = this.arena;
    const near: RAPIER.Collider[] = [];
    space.contactPairsWith(this.collider, (other) => near.push(other));
    space.intersectionPairsWith(this.collider, (other) => near.push(other));
    const contacts: [RAPIER.Collider, Vec2][] = [];
    // One that an edit has just removed is still listed, as null.
    for (const other of near.filter(Boolean)) {
      if (space.intersectionPair(this.collider, other)) contacts.push([other, ZERO]);
      space.contactPair(this.collider, other, (manifold, flipped) => {
        if (manifold.numSolverContacts() === 0) return;
        contacts.push([other, scale(manifold.normal(), flipped ? 1 : -1)]);
      });
    }
    return contacts;
  }

  #feel(): Footing {
    let floor: Footing["floor"];
    let [drag, isStuck] = [0, false];
    for (const [other, normal] of this.#wasPut ? [] : this.#contacts()) {
      const material = this.arena.materialOf(other);
      if (!material) continue;
      drag = Math.max(drag, material.drag);
      isStuck ||= material.sticky;
      this.isDead ||= material.deadly;
      if (normal.y < (floor?.normal.y ?? -STEEPEST_FLOOR)) {
        const velocity = other.parent()?.velocityAtPoint(this.body.translation()) ?? ZERO;
        floor = { material, normal, velocity };
      }
    }
    this.#wasPut = false;
    return { floor, isStuck, topSpeed: (RUN_SPEED / (1 + drag / 2)) * (isStuck ? 0.3 : 1) };
  }
}
