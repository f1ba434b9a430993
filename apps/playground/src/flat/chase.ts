// The entities of the kind `enemy`, which chase the player, and what they know of the level.
//
// An enemy is a ball with no friction that does not turn. The library says how fast it should go.
import RAPIER from "@dimforge/rapier2d-compat";
import {
  type LevelEntity,
  makeSteering,
  Navigation,
  Occluders,
  PlatformGraph,
  type Vec2,
} from "groundwork";
import { add, distance, scale, ZERO } from "../vector.ts";
import type { Arena } from "./arena.ts";
import { isKind } from "./entities.ts";
import { PLAYER_WIDTH, PLAYERS_GROUPS, PLAYERS_SOLVER_GROUPS } from "./player.ts";

/** In metres and seconds. */
export const ENEMY_RADIUS = 0.4;
const WALKING_SPEED = 4;
const RUNNING_SPEED = 5.5;
/** What a path keeps between an enemy and the walls. */
const CLEARANCE = 0.05;
/** Metres or radians by which a door has moved when it counts as open. */
const AJAR = 0.05;

/** Its points and velocities are in the level's pixels. */
export class Enemy {
  steering = makeSteering();
  readonly #body: RAPIER.RigidBody;

  constructor(
    readonly arena: Arena,
    readonly entity: LevelEntity,
  ) {
    this.#body = arena.space.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().lockRotations().setCanSleep(false),
    );
    const shape = RAPIER.ColliderDesc.ball(ENEMY_RADIUS)
      .setMass(0.7)
      .setFriction(0)
      .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Multiply)
      .setCollisionGroups(PLAYERS_GROUPS)
      .setSolverGroups(PLAYERS_SOLVER_GROUPS);
    arena.space.createCollider(shape, this.#body);
  }

  get position(): Vec2 {
    return this.arena.placed.toLevel(this.#body.translation());
  }

  set position(point: Vec2) {
    this.#body.setTranslation(this.arena.placed.toWorld(point), true);
  }

  get feet(): Vec2 {
    return add(this.position, { x: 0, y: ENEMY_RADIUS }, this.arena.meter);
  }

  get velocity(): Vec2 {
    return scale(this.#body.linvel(), this.arena.meter);
  }

  set velocity(velocity: Vec2) {
    this.#body.setLinvel(scale(velocity, 1 / this.arena.meter), true);
  }
}

export class Chase {
  /** By their entities' ids. */
  readonly enemies = new Map<string, Enemy>();
  /** These two are made when an enemy or an overlay first needs them. */
  #ways: Navigation | PlatformGraph | undefined;
  #occluders: Occluders | undefined;

  constructor(readonly arena: Arena) {
    for (const entity of arena.level.entities.filter((one) => isKind(one, "enemy"))) {
      this.enemies.set(entity.id, new Enemy(arena, entity));
    }
    this.restart();
  }

  /** Where things fall it is a graph of platforms, and elsewhere a navigation mesh. */
  get ways(): Navigation | PlatformGraph {
    const { terrain, meter, gravity } = this.arena;
    const side = 2 * ENEMY_RADIUS * meter;
    const motion = { speed: RUNNING_SPEED * meter, gravity: gravity * meter };
    return (this.#ways ??=
      gravity > 0
        ? new PlatformGraph(terrain, { width: side, height: side, ...motion })
        : new Navigation(terrain, (ENEMY_RADIUS + CLEARANCE) * meter));
  }

  get occluders(): Occluders {
    return (this.#occluders ??= new Occluders(this.arena.terrain));
  }

  /** Sends them all back to where they were drawn. */
  restart(): void {
    for (const enemy of this.enemies.values()) this.#put(enemy, enemy.entity);
  }

  /** Those that were not moved in the editor stay where they had got to. */
  resume(earlier: Chase): void {
    for (const [id, enemy] of this.enemies) {
      const was = earlier.enemies.get(id);
      if (was && distance(was.entity, enemy.entity) === 0) this.#put(enemy, was.position);
    }
  }

  /** Lifts them out of ground that a rewind has brought back. */
  unbury(): void {
    for (const enemy of this.enemies.values()) this.#put(enemy, enemy.position);
  }

  /** Call it before each step of the world. */
  guide(goal: Vec2, seconds: number): void {
    this.#followDoors();
    const speed = WALKING_SPEED * this.arena.meter;
    for (const enemy of this.enemies.values()) {
      if (this.arena.hasFallen(enemy.position)) this.#put(enemy, enemy.entity);
      if (!(this.ways instanceof Navigation)) continue;
      enemy.velocity = this.ways.steer(enemy.position, goal, speed, seconds);
    }
  }

  /** Call it before each step of the engine. */
  steer(goal: Vec2, seconds: number): void {
    if (!(this.#ways instanceof PlatformGraph)) return;
    for (const enemy of this.enemies.values()) {
      enemy.velocity = this.#ways.steer(enemy.steering, enemy, goal, seconds);
    }
  }

  hasCaught(player: Vec2): boolean {
    const reach = (ENEMY_RADIUS + PLAYER_WIDTH / 2) * this.arena.meter;
    return [...this.enemies.values()].some(({ position }) => distance(position, player) < reach);
  }

  dispose(): void {
    this.#ways?.dispose();
    this.#occluders?.dispose();
  }

  #put(enemy: Enemy, point: Vec2): void {
    const { arena, ways } = this;
    enemy.position =
      ways instanceof Navigation
        ? (ways.nearestFreePoint(point) ?? point)
        : arena.freePlace(point, 0.9 * ENEMY_RADIUS * arena.meter);
    enemy.velocity = ZERO;
    enemy.steering = makeSteering();
  }

  /** A kinematic body is a door, which is shut while it stands where it was drawn. */
  #followDoors(): void {
    if (!this.#ways && !this.#occluders) return;
    const { level, placed, meter } = this.arena;
    for (const [index, { type, sensor }] of level.bodies.entries()) {
      if (type !== "kinematic" || sensor) continue;
      const pose = placed.poseOf(index);
      const isShut =
        pose !== undefined &&
        distance(pose.position, pose.origin) < AJAR * meter &&
        Math.abs(pose.angle) < AJAR;
      this.#ways?.setObstacle(index, isShut);
      this.#occluders?.setOccluder(index, isShut);
    }
  }
}
