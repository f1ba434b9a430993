// What a level says and does not paint: paths, zones, the kinds of its entities, and its problems.
import type { LevelEntity, Problem, Vec2 } from "groundwork";
import { add, contains, rotate } from "../../vector.ts";
import { isKind } from "../entities.ts";
import type { World } from "../world.ts";
import type { Pen } from "./pen.ts";

const PATH_COLOR = "#8f6ee0";
const MOST_LABELS = 60;

/** The others have a figure of their own, or show only in a mesh. */
export function isCustom(entity: LevelEntity): boolean {
  const isKnown = isKind(entity, "start", "goal", "coin", "gem", "light", "enemy");
  return !isKnown && !("model" in entity.properties);
}

/** Traces an entity's path, or else its box, which is at least `least` from its centre. */
export function traceEntity(pen: Pen, entity: LevelEntity, least = 0): Pen {
  if (entity.points.length > 1) return pen.trace(entity.points, entity.closed ?? false);
  const [width, height] = [Math.max(entity.width / 2, least), Math.max(entity.height / 2, least)];
  const corner = (x: number, y: number) =>
    add(entity, rotate({ x: x * width, y: y * height }, entity.angle));
  return pen.trace([corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)], true);
}

/** `entities` are those that have no art. */
export function drawPathsAndZones(pen: Pen, { arena }: World, entities: LevelEntity[]): void {
  for (const { path } of arena.level.bodies) {
    if (path) pen.trace(path.points, path.closed ?? false).stroke(PATH_COLOR, 2, true);
  }
  for (const entity of entities.filter(isCustom)) {
    traceEntity(pen, entity).stroke(PATH_COLOR, 2, true);
    if (entity.points.length < 2) pen.fill("#c4a8ff30");
  }
}

/** A label stands above its entity, unless an earlier one is in the way. */
export function labelEntities(pen: Pen, { arena }: World): void {
  const placed: Vec2[] = [];
  for (const entity of arena.level.entities) {
    if (placed.length === MOST_LABELS) return;
    if (!contains(pen.view, entity) || !isCustom(entity)) continue;
    const y = entity.y - Math.max(entity.height / 2, 0.3 * arena.meter) - 15 * pen.pixel;
    const isInTheWay = (other: Vec2) =>
      Math.abs(other.x - entity.x) < 90 * pen.pixel && Math.abs(other.y - y) < 24 * pen.pixel;
    const words = [...new Set([entity.kind, entity.name])].filter(Boolean);
    if (words.length === 0 || placed.some(isInTheWay)) continue;
    placed.push({ x: entity.x, y });
    pen.label({ x: entity.x, y }, words.map((word) => word.slice(0, 40)).join(": "), "#5a3c9cc0");
  }
}

export function labelVehicle(pen: Pen, { arena, player, driver, isTopDown }: World): void {
  if (isTopDown || driver.vehicle || driver.nearest() === undefined) return;
  pen.label(add(player.position, { x: 0, y: -1.5 }, arena.meter), "↓ to drive", "#16141bd0");
}

/** Each has the number that it has in the list. */
export function markProblems(pen: Pen, problems: Problem[]): void {
  for (const [index, { located, position }] of problems.entries()) {
    if (!located || !contains(pen.view, position)) continue;
    pen.ellipse(position, 13 * pen.pixel).fill("#16141b");
    pen.label(position, String(index + 1), "#ffc94d", "#16141b");
  }
}
