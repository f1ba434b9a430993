// Playing a 2D level: the keys, the pointer and the camera.
import type { Vec2 } from "groundwork";
import type { Game, Host, Playable, Selection } from "../game.ts";
import type { Drag } from "../gestures.ts";
import { add, clamp, distance } from "../vector.ts";
import { Camera } from "./camera.ts";
import { Scene } from "./draw/scene.ts";
import { Hand } from "./hand.ts";
import { dynamicBodyAt, objectAt } from "./picking.ts";
import { World } from "./world.ts";

/** In metres. */
const BLAST_RADIUS = 1.25;
/** In the view's pixels: by how much a pointer may miss. */
const POINTER_REACH = 10;

function spell({ x, y }: Vec2): string {
  return `${x.toFixed(0)}, ${y.toFixed(0)}`;
}

export class FlatGame implements Game {
  readonly kind = "flat";
  readonly #camera: Camera;
  readonly #scene: Scene;
  #current: World | undefined;
  #following: "player" | "ball" | undefined;
  #scale: number | undefined;

  constructor(readonly host: Host) {
    this.#camera = new Camera(host.view);
    this.#scene = new Scene(host, this.#camera);
  }

  get #world(): World {
    if (!this.#current) throw new Error("the game has no level yet");
    return this.#current;
  }

  get isTopDown(): boolean {
    return this.#world.isTopDown;
  }

  setLevel(playable: Playable, resume: boolean): void {
    const earlier = this.#current;
    const world = new World(playable.level, playable.settings.play, (text) => {
      this.host.announce(text);
    });
    // At another scale, the old places mean nothing.
    const isSameSpace = earlier && playable.settings.load.scale === this.#scale;
    try {
      if (resume && isSameSpace) world.resume(earlier);
      this.#scene.setWorld(world, playable);
    } catch (error) {
      world.dispose();
      throw error;
    }
    earlier?.dispose();
    this.#current = world;
    this.#scale = playable.settings.load.scale;
    if (resume && isSameSpace) return;
    const { bounds, meter } = world.arena;
    this.#camera.fit(bounds, Math.max);
    this.#camera.zoom = clamp(this.#camera.zoom, 20 / meter, 128 / meter);
    this.#camera.follow(world.player.position, bounds, Infinity);
    this.#following = "player";
  }

  step(): void {
    const { keys } = this.host;
    const run = keys.axis(["ArrowLeft", "KeyA"], ["ArrowRight", "KeyD"]);
    const down = keys.axis(["ArrowUp", "KeyW"], ["ArrowDown", "KeyS"]);
    const jump = keys.isDown("Space", "ArrowUp", "KeyW");
    if (run || down || jump) this.#following = "player";
    this.#world.step({ run, down, jump });
  }

  draw(seconds: number): void {
    const { arena, player, ball, hand } = this.#world;
    if (this.#following && !hand && !ball.pull) {
      const followed = this.#following === "ball" ? ball.state.position : player.position;
      this.#camera.follow(followed, arena.bounds, seconds);
    }
    this.#scene.draw(seconds);
  }

  /** B blasts ahead of the player, for those who have no pointer. */
  type(key: string): void {
    const { player, arena } = this.#world;
    if (key === "b") this.#blast(add(player.position, { x: player.facing, y: 0.3 }, arena.meter));
  }

  rewind(): void {
    this.#world.rewind();
  }

  press(point: Vec2): Drag | undefined {
    if (this.host.isInspecting) return undefined;
    const at = this.#camera.toLevel(point);
    const { position, radius } = this.#world.ball.state;
    const isOnBall = distance(at, position) < radius + POINTER_REACH / this.#camera.zoom;
    return isOnBall ? this.#aim() : this.#grab(at);
  }

  tap(point: Vec2, withShift: boolean): void {
    const at = this.#camera.toLevel(point);
    if (withShift || this.host.isInspecting) this.#select(at);
    else this.#blast(at);
  }

  pan(motion: Vec2): void {
    this.#camera.center = add(this.#camera.center, motion, -1 / this.#camera.zoom);
    this.#following = undefined;
  }

  zoom(factor: number, about: Vec2): void {
    this.#camera.zoomAbout(factor, about);
  }

  show(place?: Vec2): void {
    if (place) this.#camera.center = place;
    else this.#camera.fit(this.#world.arena.bounds, Math.min);
    this.#following = undefined;
  }

  describe({ type, id }: Selection): Record<string, string> {
    const { arena, player, driver, pickups, craters, chase } = this.#world;
    if (type === "player") {
      const driving = driver.vehicle ? driver.vehicle.name || driver.vehicle.id : "";
      return { "now at": spell(player.position), driving, collected: pickups.score };
    }
    if (type === "body" && id === arena.level.bodies[0]?.id) {
      return { craters: String(craters.made.length), "cut loose": String(craters.rubble.length) };
    }
    const enemy = type === "entity" && chase.enemies.get(id);
    if (enemy) return { "now at": spell(enemy.position) };
    const isMoving = type === "body" && arena.placed.body(id)?.isFixed() === false;
    const pose = isMoving ? arena.placed.poseOf(id) : undefined;
    return pose ? { "now at": spell(pose.position) } : {};
  }

  dispose(): void {
    this.#scene.dispose();
    this.#current?.dispose();
  }

  #select(at: Vec2): void {
    this.host.selection = objectAt(this.#world, at, POINTER_REACH / this.#camera.zoom);
  }

  #blast(center: Vec2): void {
    const crater = { center, radius: BLAST_RADIUS * this.#world.arena.meter };
    this.#world.craters.blast(crater);
    this.#scene.sparks.burst(crater);
  }

  #aim(): Drag {
    const { ball } = this.#world;
    return {
      move: (point) => (ball.pull = this.#camera.toLevel(point)),
      end: () => {
        ball.fling();
        this.#following = "ball";
      },
    };
  }

  #grab(at: Vec2): Drag | undefined {
    const world = this.#world;
    const { placed } = world.arena;
    const body = dynamicBodyAt(world.arena, at);
    if (!body) return undefined;
    const hand = (world.hand = new Hand(body, placed.toWorld(at)));
    return {
      move: (point) => {
        if (world === this.#current) hand.target = placed.toWorld(this.#camera.toLevel(point));
      },
      end: () => (world.hand = undefined),
      mayTap: true,
    };
  }
}
