// The library's ball, which knows only the terrain. A body in its place bounces it off the rest.
import RAPIER from "@dimforge/rapier2d-compat";
import { type Ball, makeBall, type Vec2 } from "groundwork";
import { add, distance, limit, scale, subtract } from "../vector.ts";
import type { Arena } from "./arena.ts";
import { PLAYERS_GROUPS, PLAYERS_SOLVER_GROUPS } from "./player.ts";

/** In metres. */
const RADIUS = 0.3;
const FASTEST_FLING = 40;
/** Speed for each length of pull. */
const SLING_STRENGTH = 7;

export class SlingBall {
  state: Ball;
  /** Where it is pulled to, while it is aimed. */
  pull: Vec2 | undefined;
  readonly #body: RAPIER.RigidBody;

  constructor(readonly arena: Arena) {
    this.state = makeBall(arena.bounds.min, RADIUS * arena.meter);
    this.#body = arena.space.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().lockRotations().setGravityScale(0),
    );
    const shape = RAPIER.ColliderDesc.ball(0.9 * RADIUS)
      .setMass(1)
      .setCollisionGroups(PLAYERS_GROUPS)
      .setSolverGroups(PLAYERS_SOLVER_GROUPS);
    arena.space.createCollider(shape, this.#body);
  }

  putBeside(point: Vec2): void {
    const { meter, gravity } = this.arena;
    const place = this.arena.freePlace(add(point, { x: 1.2 * meter, y: 0 }), RADIUS * meter);
    this.state = makeBall(place, RADIUS * meter);
    this.state.rollingResistance = 0.2;
    this.state.gravity = { x: 0, y: gravity * meter };
  }

  resume(earlier: SlingBall): void {
    const { position, velocity } = earlier.state;
    Object.assign(this.state, { position: this.arena.freePlace(position, 1), velocity });
  }

  #flung(pull: Vec2): Ball {
    const velocity = scale(subtract(this.state.position, pull), SLING_STRENGTH);
    return { ...this.state, velocity: limit(velocity, FASTEST_FLING * this.arena.meter) };
  }

  fling(): void {
    if (this.pull) this.state = this.#flung(this.pull);
    this.pull = undefined;
  }

  /** Where it would fly if it were let go now. */
  trajectory(): Vec2[] {
    if (!this.pull) return [];
    const ghost = this.#flung(this.pull);
    return Array.from({ length: 24 }, () => {
      this.arena.terrain.stepBall(ghost, 0.05);
      return ghost.position;
    });
  }

  /** Steps the ball before the engine does, and takes any push that the engine gives it. */
  stepAround(seconds: number, stepEngine: () => void): void {
    const { terrain, placed, meter } = this.arena;
    terrain.stepBall(this.state, seconds);
    const velocity = scale(this.state.velocity, 1 / meter);
    this.#body.setTranslation(add(placed.toWorld(this.state.position), velocity, -seconds), true);
    this.#body.setLinvel(velocity, true);
    stepEngine();
    const pushed = this.#body.linvel();
    if (distance(pushed, velocity) > 1e-3) this.state.velocity = scale(pushed, meter);
  }
}
