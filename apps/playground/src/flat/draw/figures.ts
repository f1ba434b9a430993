// What stands in a level and has no art of its own: joints, entities, enemies, the player and the ball.
import type { LevelEntity, LevelJoint, Vec2 } from "groundwork";
import { add, distance, limit, rotate, subtract } from "../../vector.ts";
import type { Arena } from "../arena.ts";
import type { SlingBall } from "../ball.ts";
import { type Enemy, ENEMY_RADIUS } from "../chase.ts";
import { isKind } from "../entities.ts";
import { endsOf } from "../picking.ts";
import type { Player } from "../player.ts";
import type { World } from "../world.ts";
import type { Pen } from "./pen.ts";

const INK = "#3a2438";
const LINK_STEPS = 16;

/** A rope sags by what it has to spare, and a spring zigzags. */
function linkOf({ type, length = 0 }: LevelJoint, from: Vec2, to: Vec2, meter: number): Vec2[] {
  const span = Math.max(distance(from, to), 1e-9);
  const sag = type === "rope" ? Math.sqrt(Math.max(length ** 2 - span ** 2, 0)) / 2 : 0;
  const along = subtract(to, from);
  return Array.from({ length: LINK_STEPS + 1 }, (_, i) => {
    const share = i / LINK_STEPS;
    const zigzag = type === "spring" && i % LINK_STEPS ? ((i % 2) - 0.5) * 0.3 * meter : 0;
    const { x, y } = add(add(from, along, share), rotate(along, Math.PI / 2), zigzag / span);
    return { x, y: y + 4 * sag * share * (1 - share) };
  });
}

export function drawJoints(pen: Pen, arena: Arena, asOverlay: boolean): void {
  const color = asOverlay ? "#ff30d0" : "#54402e";
  const radius = asOverlay ? 4 * pen.pixel : 0.08 * arena.meter;
  for (const [index, joint] of arena.level.joints.entries()) {
    const [from, to] = endsOf(arena, joint, index);
    if (!from || !to) continue;
    if (asOverlay || joint.type !== "wheel") {
      const width = asOverlay ? 2 : (0.07 * arena.meter) / pen.pixel;
      pen.trace(linkOf(joint, from, to, arena.meter), false).stroke(color, width);
      pen.ellipse(from, radius).fill(color);
    }
    pen.ellipse(to, radius).fill(color);
  }
}

function drawFlag(pen: Pen, { arena, seconds }: World, entity: LevelEntity): void {
  const { meter, terrain } = arena;
  const bottom = { x: entity.x, y: entity.y + entity.height / 2 };
  const ground = terrain.castRay([entity.x, entity.y], { x: bottom.x, y: bottom.y + meter });
  const foot = ground?.point ?? bottom;
  const at = (x: number, y: number) => add(foot, { x, y }, meter);
  pen.trace([foot, at(0, -1.7)], false).stroke("#f4f0e6", (0.08 * meter) / pen.pixel);
  pen.trace([at(0, -1.7), at(0.9, -1.4 + 0.06 * Math.sin(4 * seconds)), at(0, -1.1)], true);
  pen.fill(isKind(entity, "goal") ? "#e8483c" : "#3c8ce8");
}

export function drawEntity(pen: Pen, world: World, entity: LevelEntity): void {
  const radius = 0.26 * world.arena.meter;
  if (isKind(entity, "start", "goal")) {
    drawFlag(pen, world, entity);
  } else if (isKind(entity, "coin", "gem")) {
    const turn = Math.cos(2 * world.seconds + entity.x / radius / 16);
    const width = radius * (0.35 + 0.65 * Math.abs(turn));
    pen.ellipse(entity, width, radius).fill("#c8860f");
    pen.ellipse(entity, 0.75 * width, 0.78 * radius).fill("#ffd83d");
  } else if (!isKind(entity, "light", "enemy") && !("model" in entity.properties)) {
    const corner = (i: number) => add(entity, rotate({ x: radius, y: 0 }, (i * Math.PI) / 2), 0.85);
    pen.trace([0, 1, 2, 3].map(corner), true).fill("#c4a8ff").stroke("#5a3c9c", 2);
  }
}

/** Its eyes follow the player. */
export function drawEnemy(pen: Pen, { position, arena: { meter } }: Enemy, player: Vec2): void {
  const gaze = limit(subtract(player, position), 0.05 * meter);
  pen.ellipse(position, ENEMY_RADIUS * meter).fill("#2a1030");
  pen.ellipse(position, (ENEMY_RADIUS - 0.05) * meter).fill("#b030d0");
  for (const side of [-1, 1]) {
    const eye = add(add(position, gaze), { x: 0.13 * side, y: -0.08 }, meter);
    pen.ellipse(eye, 0.11 * meter).fill("#fff060");
    pen.ellipse(add(eye, gaze), 0.05 * meter, 0.06 * meter).fill("#2a1030");
  }
}

export function drawPlayer(pen: Pen, { position, airborne, facing, arena }: Player): void {
  const { meter } = arena;
  const spot = (x: number, y: number, width: number, height: number, color: string) =>
    pen.ellipse(add(position, { x, y }, meter), width * meter, height * meter).fill(color);
  const stride = airborne > 0.05 ? 0.1 : 0.13 * Math.sin((4 * position.x) / meter);
  for (const side of [-1, 1]) spot(side * (0.06 + stride), 0.38, 0.15, 0.08, INK);
  spot(0, -0.04, 0.37, 0.43, INK);
  spot(0, -0.04, 0.32, 0.38, "#ff7a45");
  for (const side of [-1, 1]) {
    spot(0.09 * facing + 0.11 * side, -0.14, 0.095, 0.12, "#fff");
    spot(0.12 * facing + 0.11 * side, -0.14, 0.05, 0.07, INK);
  }
}

export function drawBall(pen: Pen, ball: SlingBall): void {
  const { position, radius, angle } = ball.state;
  const stripe = rotate({ x: 0.55 * radius, y: 0 }, angle);
  pen.ellipse(position, radius).fill("#1f3a6e");
  pen.ellipse(position, 0.84 * radius).fill("#fff");
  pen.trace([add(position, stripe), subtract(position, stripe)], false);
  pen.stroke("#3c8ce8", (0.6 * radius) / pen.pixel);
  for (const point of ball.trajectory()) {
    pen
      .ellipse(point, 3 * pen.pixel)
      .fill("#fff")
      .stroke("#1f3a6e", 1);
  }
}
