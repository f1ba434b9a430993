// What lies under a point of the level.
import type RAPIER from "@dimforge/rapier2d-compat";
import { type LevelEntity, type LevelJoint, NO_BODY, type Vec2 } from "groundwork";
import type { Selection } from "../game.ts";
import { AS_DRAWN, distance, pointIn, rotate, subtract, vec } from "../vector.ts";
import type { Arena } from "./arena.ts";
import { ENEMY_RADIUS } from "./chase.ts";
import { PLAYER_HEIGHT } from "./player.ts";
import type { World } from "./world.ts";

/** Where a joint's two ends are now. It has none once it has broken. */
export function endsOf(
  { placed, terrain }: Arena,
  joint: LevelJoint,
  index: number,
): [Vec2, Vec2] | [] {
  const [first, last] = [joint.points[0], joint.points.at(-1)];
  const [a, b] = [terrain.jointBody(index, 0), terrain.jointBody(index, 1)];
  if (!first || !last || a === NO_BODY || (joint.break && !placed.joint(index))) return [];
  return [
    pointIn(placed.poseOf(a) ?? AS_DRAWN, vec(first)),
    pointIn(placed.poseOf(b) ?? AS_DRAWN, vec(last)),
  ];
}

/** The level's colliders within reach of a point, the nearest first. */
function collidersAt({ space, placed, meter }: Arena, point: Vec2, reach: number) {
  const at = placed.toWorld(point);
  const gapTo = (collider: RAPIER.Collider) =>
    distance(collider.projectPoint(at, true)?.point ?? at, at) * meter;
  return space.colliders
    .getAll()
    .filter((collider) => placed.sourceOf(collider) && gapTo(collider) <= reach)
    .sort((a, b) => gapTo(a) - gapTo(b));
}

export function dynamicBodyAt(arena: Arena, point: Vec2): RAPIER.RigidBody | undefined {
  const bodies = collidersAt(arena, point, 0.1 * arena.meter).flatMap((hit) => hit.parent() ?? []);
  return bodies.find((body) => body.isDynamic());
}

function isInEntity(entity: LevelEntity, point: Vec2): boolean {
  const { x, y } = rotate(subtract(point, entity), -entity.angle);
  return Math.abs(x) <= entity.width / 2 && Math.abs(y) <= entity.height / 2;
}

/** Static bodies are hollow to the engine, so their pieces are asked. */
function staticBodyAt({ level }: Arena, { x, y }: Vec2) {
  const holds = (points: [number, number][]) =>
    points.every(([ax, ay], i) => {
      const [bx, by] = points[(i + 1) % points.length] ?? [ax, ay];
      return (bx - ax) * (y - ay) >= (by - ay) * (x - ax);
    });
  return level.bodies.findLast(
    ({ type, pieces }) => type === "static" && pieces.some(({ points }) => holds(points)),
  );
}

/** Small things go before large ones. `reach` is in the level's pixels. */
export function objectAt(
  { arena, player, chase }: World,
  point: Vec2,
  reach: number,
): Selection | undefined {
  const { level, placed, terrain, meter } = arena;
  if (distance(player.position, point) < (PLAYER_HEIGHT / 2) * meter)
    return { type: "player", id: "" };
  for (const [id, { position }] of chase.enemies) {
    if (distance(position, point) < ENEMY_RADIUS * meter + reach) return { type: "entity", id };
  }
  const isNear = (other: Vec2) => distance(other, point) < reach;
  const joint = level.joints.find((one, i) => endsOf(arena, one, i).some(isNear));
  if (joint) return { type: "joint", id: joint.id };

  const [touched] = collidersAt(arena, point, reach / 3);
  const index = touched && placed.sourceOf(touched)?.body;
  // What was cut loose counts as the body that it came from.
  const body =
    index === undefined
      ? staticBodyAt(arena, point)
      : level.bodies[terrain.body(index)?.source ?? 0];
  const entity =
    level.entities.findLast((one) => distance(one, point) < reach + 0.2 * meter) ??
    (body ? undefined : level.entities.findLast((one) => isInEntity(one, point)));
  if (entity) return { type: "entity", id: entity.id };
  return body && { type: "body", id: body.id };
}
