// A level as a physics engine needs it, and the logic of its mechanisms.
import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import { withLevel } from "./level.js";
import type { LevelInput } from "./level_data.js";
import { library2d } from "./library.js";
import { Live, using } from "./live.js";
import { type Brush, brushOf, OUT_OF_THE_WORLD, Terrain } from "./terrain.js";

/** A level is scaled and mirrored about its origin, then turned, and then moved. */
export type PhysicsOptions = Omit<T.PhysicsOptions, "terrain">;

/** Bodies with their masses and shapes, joints, paths and triggers, in the world's units. */
export type PhysicsDescription = T.Physics;

function terrainOf({ terrain }: Physics): Terrain {
  if (!terrain) throw new Error("this was made of a level; make it of a Terrain, for edits");
  if (terrain.disposed) throw new Error("its Terrain has been disposed of");
  return terrain;
}

export class Physics extends Live {
  readonly description: PhysicsDescription;
  readonly level: LevelInput;
  readonly terrain: Terrain | undefined;

  /** With a terrain, its `chunks` stand in for the level's first body, so that edits can follow. */
  constructor(source: LevelInput | Terrain, options: PhysicsOptions = {}) {
    const isLive = source instanceof Terrain;
    const m = isLive ? source.m : library2d();
    super(
      m,
      isLive
        ? raw.gw_describe_physics(m, source.levelPointer, { ...options, terrain: source.pointer })
        : withLevel(m, source, (at) => raw.gw_describe_physics(m, at, options)),
    );
    this.description = raw.readPhysics(m, this.pointer);
    this.level = isLive ? source.level : source;
    this.terrain = isLive ? source : undefined;
  }

  /** What the terrain's latest edit has changed. Call it before the next edit. */
  describeEdit(report: T.EditReport): PhysicsDescription {
    const edit = raw.gw_describe_edit(
      this.m,
      this.pointer,
      terrainOf(this).pointerOfReport(report),
    );
    return using(this.m, edit, (at) => raw.readPhysics(this.m, at));
  }

  /** Gives the terrain the engine's position and angle of a body. Do so for each before a blast. */
  trackBody(index: number, pose: T.PoseInput | null): void {
    terrainOf(this);
    raw.gw_track_body(this.m, this.pointer, index, pose ?? OUT_OF_THE_WORLD);
  }

  /** `Terrain.blast`, with the brush in the world's units. */
  blast(brush: Brush): T.EditReport {
    return terrainOf(this).finishEdit(raw.gw_blast_world(this.m, this.pointer, brushOf(brush)));
  }

  /** Throws if the level lies too far out for an engine that has 32-bit floats. */
  checkFloats(): void {
    raw.gw_fits_floats(this.m, this.pointer);
  }

  levelToWorld(point: T.Vec2Input): T.Vec2 {
    return raw.gw_level_to_world(this.m, this.pointer, point);
  }

  worldToLevel(point: T.Vec2Input): T.Vec2 {
    return raw.gw_world_to_level(this.m, this.pointer, point);
  }
}

/**
 * Bodies that follow paths, sensors that run them and run motors, and joints that break. Before each
 * step of the engine, say what is touched and loaded, call `step`, and carry out its events.
 */
export class Mechanisms extends Live {
  /** Dispose of the mechanisms before their physics. */
  constructor(readonly physics: Physics) {
    super(physics.m, raw.gw_make_mechanisms(physics.m, physics.pointer));
  }

  /** @internal */
  override get pointer(): number {
    return this.physics.pointer && super.pointer;
  }

  /** Says, for the next step alone, that something touches the sensor of that index. */
  touchSensor(body: number): void {
    raw.gw_touch_sensor(this.m, this.pointer, body);
  }

  /** Gives, for the next step alone, the size of the force that a joint bore. */
  loadJoint(joint: number, force: number): void {
    raw.gw_load_joint(this.m, this.pointer, joint, force);
  }

  /** Sets a motor's speed, in the units and sense of the tag `motor`. */
  setMotor(joint: number, speed: number): void {
    raw.gw_set_motor(this.m, this.pointer, joint, speed);
  }

  step(seconds: number): T.MechanismEvent[] {
    return raw.gw_step_mechanisms(this.m, this.pointer, seconds) ?? [];
  }

  /** Use this in place of `Physics.describeEdit` where bodies may break, so that paths follow. */
  followEdit(report: T.EditReport): PhysicsDescription {
    const edit = raw.gw_follow_edit(
      this.m,
      this.pointer,
      terrainOf(this.physics).pointerOfReport(report),
    );
    return using(this.m, edit, (at) => raw.readPhysics(this.m, at));
  }

  /** After a reload, carries on where an earlier version left off, in all that was not redrawn. */
  resume(earlier: Mechanisms): T.MechanismEvent[] {
    if (earlier.m !== this.m) return [];
    return raw.gw_resume_mechanisms(this.m, this.pointer, earlier.pointer) ?? [];
  }
}
