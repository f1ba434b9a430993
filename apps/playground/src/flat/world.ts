// A 2D level at play. It draws nothing, and knows nothing of the page.
import { EMPTY, type Level } from "groundwork";
import { STEP_SECONDS } from "../game.ts";
import type { PlayOptions } from "../options.ts";
import { clamp, length, limit } from "../vector.ts";
import { Arena } from "./arena.ts";
import { SlingBall } from "./ball.ts";
import { Chase } from "./chase.ts";
import { Craters } from "./craters.ts";
import { isKind, Pickups, settingOf, startOf } from "./entities.ts";
import type { Hand } from "./hand.ts";
import { type Controls, Player } from "./player.ts";
import { Driver } from "./vehicle.ts";

/** In metres a second, each second; unless the level or an option says. */
const GRAVITY = 24;
const MOST_GRAVITY = 1000;
/** From above: the rate at which the floor slows loose bodies. */
const FLOOR_DAMPING = 2.3;
/** In metres a second. Faster things would pass through chains. */
const TOP_SPEED = 45;
const SUBSTEPS = 4;

export class World {
  readonly arena: Arena;
  readonly isTopDown: boolean;
  readonly player: Player;
  readonly driver: Driver;
  readonly ball: SlingBall;
  readonly craters: Craters;
  readonly pickups: Pickups;
  readonly chase: Chase;
  hand: Hand | undefined;
  seconds = 0;

  /** An option goes before the level's property. `announce` is told of what the player should know. */
  constructor(
    level: Level,
    { gravity, topDown }: PlayOptions,
    readonly announce: (text: string) => void,
  ) {
    this.isTopDown = topDown ?? (gravity === undefined && Boolean(settingOf(level, "top_down")));
    const pull = clamp(gravity ?? settingOf(level, "gravity") ?? GRAVITY, 0, MOST_GRAVITY);
    this.arena = new Arena(level, this.isTopDown ? 0 : pull);
    this.arena.space.timestep = STEP_SECONDS / SUBSTEPS;
    this.player = new Player(this.arena);
    this.driver = new Driver(this.player);
    this.ball = new SlingBall(this.arena);
    this.craters = new Craters(this.arena);
    this.pickups = new Pickups(this.arena);
    this.chase = new Chase(this.arena);
    this.player.put(startOf(this.arena));
    this.ball.putBeside(this.player.position);
  }

  /** The player, the ball, the craters, and the bodies and enemies that were not redrawn, all stay. */
  resume(earlier: World): void {
    this.seconds = earlier.seconds;
    this.craters.resume(earlier.craters);
    this.arena.placed.resume(earlier.arena.placed);
    this.player.put(earlier.player.position, earlier.player.body.linvel());
    this.player.facing = earlier.player.facing;
    this.ball.resume(earlier.ball);
    this.chase.resume(earlier.chase);
    if (!this.isTopDown) this.driver.resume(earlier.driver);
  }

  /** Undoes the last blast, and lifts everyone out of ground that has come back. */
  rewind(): void {
    const { arena, player, ball } = this;
    this.craters.rewind();
    this.chase.unbury();
    if (!this.driver.vehicle) player.put(player.position, player.body.linvel());
    if (arena.terrain.materialAt(ball.state.position) !== EMPTY) ball.putBeside(player.position);
  }

  step(wanted: Controls): void {
    const { arena, player, ball, chase } = this;
    chase.guide(player.position, STEP_SECONDS);
    for (let i = 0; i < SUBSTEPS; i++) this.#stepBodies(wanted, STEP_SECONDS / SUBSTEPS);
    this.#slowBodies();
    this.seconds += STEP_SECONDS;
    for (const entity of this.pickups.touch(player.position)) {
      this.announce(isKind(entity, "goal") ? "Goal!" : `Collected ${this.pickups.score}`);
    }
    const isCaught = chase.hasCaught(player.position);
    if (isCaught) chase.restart();
    if (isCaught || player.isDead || arena.hasFallen(player.position)) {
      this.driver.getOut();
      player.put(startOf(arena));
      this.announce(isCaught ? "Caught!" : "Back to the start");
    }
    if (ball.state.dead || arena.hasFallen(ball.state.position)) ball.putBeside(player.position);
    this.craters.removeFallen();
  }

  #stepBodies(wanted: Controls, seconds: number): void {
    if (this.isTopDown) {
      this.player.walk(wanted, seconds);
    } else {
      this.driver.step(wanted, seconds);
      if (!this.driver.vehicle) this.player.steer(wanted, seconds);
    }
    this.chase.steer(this.player.position, seconds);
    this.hand?.pull(seconds);
    this.ball.stepAround(seconds, () => this.arena.placed.step());
  }

  #slowBodies(): void {
    this.arena.space.forEachRigidBody((body) => {
      if (!body.isDynamic() || body.isSleeping()) return;
      if (length(body.linvel()) > TOP_SPEED) body.setLinvel(limit(body.linvel(), TOP_SPEED), true);
      if (!this.isTopDown) return;
      body.setLinearDamping(FLOOR_DAMPING);
      body.setAngularDamping(FLOOR_DAMPING);
    });
  }

  dispose(): void {
    this.chase.dispose();
    this.craters.dispose();
    this.arena.dispose();
  }
}
