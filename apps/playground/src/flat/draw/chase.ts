// What the enemies know: where they can go, the paths that they take, and what they can see.
import { type Move, Navigation, type PlatformGraph, type Vec2 } from "groundwork";
import { add, distance } from "../../vector.ts";
import type { World } from "../world.ts";
import type { Pen } from "./pen.ts";

/** In metres. */
const SIGHT_RANGE = 12;
const SPACE_COLOR = "#20e0a0";
const PATH_COLOR = "#ff2050";
const ARC_STEPS = 12;

function traceMove(pen: Pen, { kind, from, to, velocity, seconds }: Move, gravity: number): Pen {
  if (kind !== "jump") return pen.trace([from, { x: to.x, y: from.y }, to], false);
  const arc = Array.from({ length: ARC_STEPS }, (_, i) => {
    const time = (seconds * i) / ARC_STEPS;
    return add(from, add(velocity, { x: 0, y: gravity }, time / 2), time);
  });
  return pen.trace([...arc, to], false);
}

function drawMesh(pen: Pen, { chase, player }: World, navigation: Navigation): void {
  for (const { points } of navigation.mesh(pen.view).polygons) {
    pen.trace(points, true).fill(`${SPACE_COLOR}30`).stroke(`${SPACE_COLOR}a0`, 1);
  }
  for (const { position } of chase.enemies.values()) {
    const { points } = navigation.findPathTowards(position, player.position);
    pen.trace(points, false).stroke(PATH_COLOR, 3);
  }
}

function drawPlatforms(pen: Pen, { chase, player }: World, graph: PlatformGraph): void {
  const { surfaces, links, gravity } = graph.map(pen.view);
  for (const link of links) {
    traceMove(pen, link, gravity).stroke(link.kind === "jump" ? "#ff9820c0" : "#3080ffe0", 1);
  }
  for (const { points } of surfaces) pen.trace(points, false).stroke(SPACE_COLOR, 4);
  for (const { steering, feet } of chase.enemies.values()) {
    const flight = steering.inFlight ? [steering.move] : [];
    const { moves } = graph.findPath(flight[0]?.to ?? feet, player.position);
    for (const move of [...flight, ...moves]) {
      // A walk has only its ends, and follows the surface that is drawn already.
      if (move.kind !== "walk") traceMove(pen, move, gravity).stroke(PATH_COLOR, 3);
      pen.ellipse(move.to, 4 * pen.pixel).fill(PATH_COLOR);
    }
  }
}

export function drawNavigation(pen: Pen, world: World): void {
  const { ways } = world.chase;
  if (ways instanceof Navigation) drawMesh(pen, world, ways);
  else drawPlatforms(pen, world, ways);
}

/** What each enemy sees, in red if that includes the player. With no enemy, what the player sees. */
export function drawSight(pen: Pen, { arena, chase, player }: World): void {
  const { occluders, enemies } = chase;
  const range = SIGHT_RANGE * arena.meter;
  const draw = (eye: Vec2, color: string) =>
    pen.trace(occluders.visibility(eye, range).points, true).fill(color);
  for (const { position } of enemies.values()) {
    const seesPlayer =
      distance(position, player.position) < range &&
      occluders.lineOfSight(position, player.position);
    draw(position, seesPlayer ? "#ff403050" : "#fff06050");
  }
  if (enemies.size === 0) draw(player.position, "#fff06050");
}
