// A character that walks, jumps and swims. Lengths are in metres, with y up.
import { type Character, makeCharacter, type Vec3, type Volume } from "groundwork";
import { Vector3 } from "three";
import { STEP_SECONDS } from "../game.ts";

export const GRAVITY = 22;
const HEIGHT = 1.8;
const SPEED = 6.5;
const JUMP_SPEED = 8.5;
/** Of the feet, at which buoyancy matches gravity. */
const FLOATING_DEPTH = 1.25;
/** A second, when wholly under. */
const WATER_DRAG = 4;
const ABYSS = -40;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const PLACES_TRIED = 200;

export interface Controls {
  /** Level, and no longer than 1. */
  way: Vec3;
  jump: boolean;
  dive: boolean;
}

export const AT_EASE: Controls = { way: { x: 0, y: 0, z: 0 }, jump: false, dive: false };

/** The level's start, or else the first place on a spiral from the middle that is dry, flat and open. */
function startIn(volume: Volume): Vec3 {
  const { level, size } = volume;
  const start = level.entities.find(({ kind }) => kind.toLowerCase() === "start");
  if (start) return { x: start.x, y: start.y, z: start.z ?? 0 };
  for (let i = 0; i < PLACES_TRIED; i++) {
    const out = Math.sqrt(i / PLACES_TRIED) / 2;
    const x = size.x * (0.5 + out * Math.cos(i * GOLDEN_ANGLE));
    const z = size.z * (0.5 + out * Math.sin(i * GOLDEN_ANGLE));
    const hit = volume.sweepSphere({ x, y: size.y + 4, z }, { x, y: 0, z }, 3);
    if (!hit || hit.normal.y < 0.95 || level.materials[hit.material]?.deadly) continue;
    const above = { ...hit.point, y: hit.point.y + 0.1 };
    // The crown of a tree has air below it.
    const isFirm = !volume.castRay({ ...hit.point, y: hit.point.y - 0.5 }, { ...hit.point, y: 0 });
    if (isFirm && volume.waterDepthAt(above) === 0) return above;
  }
  return { x: size.x / 2, y: size.y, z: size.z / 2 };
}

export class Walker {
  body: Character;
  /** In radians about y, from +z. It starts towards the middle. */
  facing: number;
  /** How far it has walked, which swings its legs. */
  stride = 0;
  readonly #start: Vec3;

  constructor(readonly volume: Volume) {
    this.#start = startIn(volume);
    this.body = makeCharacter(this.#start);
    const { x, z } = volume.size;
    this.facing = Math.atan2(x / 2 - this.#start.x, z / 2 - this.#start.z);
  }

  get speed(): number {
    return Math.hypot(this.body.velocity.x, this.body.velocity.z);
  }

  get activity(): string {
    const { onGround, waterDepth } = this.body;
    if (!onGround) return waterDepth > HEIGHT / 2 ? "swimming" : "in the air";
    if (this.speed < 0.05) return "standing";
    return waterDepth > 0 ? "wading" : "walking";
  }

  resume({ body, facing }: Walker): void {
    this.body = makeCharacter(body.position);
    this.facing = facing;
  }

  /** Returns whether it has perished, and so is back at the start. */
  step(wanted: Controls): boolean {
    this.#accelerate(wanted);
    this.volume.moveCharacter(this.body, STEP_SECONDS);
    this.stride += this.speed * STEP_SECONDS;
    if (!this.#hasPerished()) return false;
    this.body = makeCharacter(this.#start);
    return true;
  }

  #accelerate({ way, jump, dive }: Controls): void {
    const { body } = this;
    const wetness = Math.min(body.waterDepth / HEIGHT, 1);
    const goal = new Vector3().copy(way).multiplyScalar(SPEED * (1 - 0.5 * wetness));
    const { x, z } = new Vector3().lerpVectors(
      new Vector3().copy(body.velocity),
      goal,
      body.onGround ? 0.25 : 0.08,
    );
    if (way.x || way.z) {
      const turn = Math.atan2(way.x, way.z) - this.facing;
      this.facing += 0.25 * Math.atan2(Math.sin(turn), Math.cos(turn));
    }
    const lift = ((wetness * HEIGHT) / FLOATING_DEPTH) * (dive ? 0.4 : 1);
    const pull = GRAVITY * (lift - 1) - WATER_DRAG * wetness * body.velocity.y;
    const isAfloat = wetness > 0.5 && wetness < 0.85;
    const jumps = jump && (body.onGround || isAfloat);
    body.velocity = { x, y: jumps ? JUMP_SPEED : body.velocity.y + pull * STEP_SECONDS, z };
  }

  #hasPerished(): boolean {
    const { position, waterDepth, groundMaterial } = this.body;
    const water = waterDepth > 0 ? this.volume.findWater(position) : null;
    const isDeadly = (material = -1) => this.volume.level.materials[material]?.deadly ?? false;
    return isDeadly(water?.material) || isDeadly(groundMaterial) || position.y < ABYSS;
  }
}
