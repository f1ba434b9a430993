// Driving. A vehicle is any dynamic body that has a wheel with a motor.
import type { LevelBody } from "groundwork";
import { clamp, distance, nearestIn, pointAsDrawn, pointIn } from "../vector.ts";
import type { Arena } from "./arena.ts";
import {
  type Controls,
  type Player,
  PLAYER_HEIGHT,
  PLAYER_WIDTH,
  PLAYERS_GROUPS,
} from "./player.ts";

/** In metres, from the player to a chassis. */
const REACH = 2;
/** Of a wheel's rim, where its motor was drawn at rest. */
const TOP_SPEED = 7;
/** Each second. A sudden start or stop would flip a light car. */
const THROTTLE_RATE = 2;

interface Axle {
  joint: number;
  chassis: number;
  topSpeed: number;
}

/** A circle on a hinge is a wheel without suspension. */
function axlesOf({ level, placed, bodyBounds, meter }: Arena): Axle[] {
  return placed.physics.description.joints.flatMap(({ index, type, base, mover, hasMotor }) => {
    const isWheel = type === "wheel" || (type === "hinge" && level.bodies[mover]?.circle);
    const box = bodyBounds[mover];
    if (!box || !hasMotor || !isWheel || level.bodies[base]?.type !== "dynamic") return [];
    const radius = Math.max((box.max.x - box.min.x) / 2 / meter, 0.01);
    const topSpeed = Math.abs(level.joints[index]?.motor ?? 0) || TOP_SPEED / radius;
    return { joint: index, chassis: base, topSpeed };
  });
}

export class Driver {
  readonly #arena: Arena;
  readonly #axles: Axle[];
  /** The index of the body that it drives. */
  #chassis: number | undefined;
  #throttle = 0;

  constructor(readonly player: Player) {
    this.#arena = player.arena;
    this.#axles = axlesOf(player.arena);
  }

  get vehicle(): LevelBody | undefined {
    return this.#arena.level.bodies[this.#chassis ?? -1];
  }

  /** The chassis that the player could get into. */
  nearest(): number | undefined {
    const { placed, bodyBounds, meter } = this.#arena;
    let [nearest, least]: [number | undefined, number] = [undefined, REACH * meter];
    for (const { joint, chassis } of this.#axles) {
      const [pose, box] = [placed.poseOf(chassis), bodyBounds[chassis]];
      if (!pose || !box || !placed.joint(joint)) continue;
      const at = pointAsDrawn(pose, this.player.position);
      const gap = distance(at, nearestIn(box, at));
      if (gap < least) [nearest, least] = [chassis, gap];
    }
    return nearest;
  }

  step({ run, down, jump }: Controls, seconds: number): void {
    if (jump) this.getOut();
    else if (down > 0) this.#chassis ??= this.nearest();
    if (!this.vehicle) return;
    const most = THROTTLE_RATE * seconds;
    this.#setThrottle(this.#throttle + clamp(run - this.#throttle, -most, most));
    this.player.facing = run || this.player.facing;
    this.#seat();
  }

  getOut(): void {
    if (!this.vehicle) return;
    const { x, y } = this.player.position;
    this.#setThrottle(0);
    this.#chassis = undefined;
    this.player.put(
      { x, y: y - 0.5 * PLAYER_HEIGHT * this.#arena.meter },
      this.player.body.linvel(),
    );
    this.player.collider.setCollisionGroups(PLAYERS_GROUPS);
  }

  resume(earlier: Driver): void {
    const { bodies } = this.#arena.level;
    const id = earlier.vehicle?.id;
    this.#chassis = this.#axles.find(({ chassis }) => bodies[chassis]?.id === id)?.chassis;
    this.#throttle = earlier.#throttle;
  }

  #setThrottle(throttle: number): void {
    this.#throttle = throttle;
    for (const { joint, chassis, topSpeed } of this.#axles) {
      if (chassis === this.#chassis) this.#arena.placed.setMotor(joint, throttle * topSpeed);
    }
  }

  /** The driver sits at the top of the chassis as it was drawn, and collides with nothing. */
  #seat(): void {
    const { placed, bodyBounds, meter } = this.#arena;
    const index = this.#chassis ?? -1;
    const [chassis, pose, box] = [placed.body(index), placed.poseOf(index), bodyBounds[index]];
    if (!chassis || !pose || !box) {
      this.getOut();
      return;
    }
    const x = pose.origin.x - (PLAYER_WIDTH / 2) * meter;
    const seat = placed.toWorld(pointIn(pose, { x, y: box.min.y - (PLAYER_HEIGHT / 6) * meter }));
    this.player.body.setTranslation(seat, true);
    this.player.body.setLinvel(chassis.velocityAtPoint(seat), true);
    this.player.collider.setCollisionGroups(0);
    this.player.airborne = 1;
  }
}
