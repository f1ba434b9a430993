// Draws a 2D level at play: its art on one canvas, and all else on a second, over that.
import { element } from "../../dom.ts";
import type { Host, Playable } from "../../game.ts";
import { AS_DRAWN, contains, grow, vec } from "../../vector.ts";
import type { Camera } from "../camera.ts";
import type { World } from "../world.ts";
import { Art } from "./art.ts";
import { drawNavigation, drawSight } from "./chase.ts";
import { drawBall, drawEnemy, drawEntity, drawJoints, drawPlayer } from "./figures.ts";
import { drawPathsAndZones, labelEntities, labelVehicle, markProblems } from "./markers.ts";
import { Overlays } from "./overlays.ts";
import { Painter } from "./painter.ts";
import { Pen } from "./pen.ts";
import { Sparks } from "./sparks.ts";

interface Shown extends Pick<Playable, "problems"> {
  world: World;
  art: Art;
  overlays: Overlays;
}

export class Scene {
  readonly sparks = new Sparks();
  readonly #painter = new Painter(element("canvas"));
  readonly #sky = element("div", { className: "sky" });
  readonly #pen: Pen;
  #shown: Shown | undefined;

  constructor(
    readonly host: Host,
    readonly camera: Camera,
  ) {
    this.#pen = new Pen(element("canvas"), camera);
    this.#sky.append(this.#painter.canvas, this.#pen.canvas);
    host.view.append(this.#sky);
  }

  setWorld(world: World, { level, pictures, problems }: Playable): void {
    const art = new Art(this.#painter, world, pictures);
    this.#shown?.art.dispose();
    this.#shown = { world, art, overlays: new Overlays(world), problems };
    this.#painter.parallaxOrigin = vec(level.parallax_origin ?? [0, 0]);
    this.#sky.style.background = level.background ?? "";
  }

  draw(seconds: number): void {
    if (!this.#shown) return;
    const { world, art, overlays, problems } = this.#shown;
    const { arena, pickups, chase, player } = world;
    const pen = this.#pen;
    this.#resize();
    pen.beginFrame();
    this.#painter.beginFrame(pen.view);

    const collected = arena.level.entities.filter((one) => pickups.isGone(one));
    const destroyed = arena.level.bodies.slice(1).filter(({ id }) => !arena.bodies.has(id));
    const gone = new Set([...collected, ...destroyed].map(({ id }) => id));
    art.draw(pen.view, this.host.overlays.has("generated art"), (owner) => {
      const body = arena.bodies.get(owner);
      if (body) return arena.placed.poseOf(body.index);
      const enemy = chase.enemies.get(owner);
      if (enemy) return { origin: enemy.entity, position: enemy.position, angle: 0 };
      return gone.has(owner) ? undefined : AS_DRAWN;
    });

    const bare = arena.level.entities.filter(({ id }) => !gone.has(id) && !art.shows(id));
    const near = grow(pen.view, 3 * arena.meter);
    if (this.host.overlays.has("sight")) drawSight(pen, world);
    if (this.host.overlays.has("navigation")) drawNavigation(pen, world);
    drawPathsAndZones(pen, world, bare);
    for (const entity of bare) if (contains(near, entity)) drawEntity(pen, world, entity);
    drawJoints(pen, arena, false);
    for (const [id, enemy] of chase.enemies) {
      if (!art.shows(id)) drawEnemy(pen, enemy, player.position);
    }
    drawPlayer(pen, player);
    drawBall(pen, world.ball);
    this.sparks.draw(pen, seconds);
    overlays.draw(pen, this.host.overlays);
    if (this.host.selection) overlays.drawSelection(pen, this.host.selection);
    labelEntities(pen, world);
    labelVehicle(pen, world);
    markProblems(pen, problems);
  }

  dispose(): void {
    this.#painter.dispose();
    this.#sky.remove();
  }

  #resize(): void {
    const { x, y } = this.camera.size;
    const density = Math.min(devicePixelRatio, 2);
    const size = { width: Math.round(x * density), height: Math.round(y * density) };
    for (const canvas of [this.#painter.canvas, this.#pen.canvas]) {
      if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    }
  }
}
