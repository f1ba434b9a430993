import type { Bounds, Vec2 } from "groundwork";

export const ZERO: Vec2 = { x: 0, y: 0 };

/** Where a body stands: its point `origin`, as drawn, is at `position`, and it has turned. */
export interface Pose {
  origin: Vec2;
  position: Vec2;
  angle: number;
}

export const AS_DRAWN: Pose = { origin: ZERO, position: ZERO, angle: 0 };

export const vec = ([x, y]: readonly [number, number]): Vec2 => ({ x, y });
export const add = (a: Vec2, b: Vec2, times = 1): Vec2 => ({
  x: a.x + times * b.x,
  y: a.y + times * b.y,
});
export const subtract = (a: Vec2, b: Vec2): Vec2 => add(a, b, -1);
export const scale = (a: Vec2, factor: number): Vec2 => add(ZERO, a, factor);
export const middle = (a: Vec2, b: Vec2): Vec2 => scale(add(a, b), 0.5);
export const dot = (a: Vec2, b: Vec2): number => a.x * b.x + a.y * b.y;
export const length = (a: Vec2): number => Math.hypot(a.x, a.y);
export const distance = (a: Vec2, b: Vec2): number => length(subtract(a, b));

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function limit(a: Vec2, most: number): Vec2 {
  return length(a) > most ? scale(a, most / length(a)) : a;
}

export function rotate({ x, y }: Vec2, angle: number): Vec2 {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: cos * x - sin * y, y: sin * x + cos * y };
}

/** Where a point that was drawn on a body is now. */
export function pointIn(pose: Pose, drawn: Vec2): Vec2 {
  return add(pose.position, rotate(subtract(drawn, pose.origin), pose.angle));
}

/** The reverse. */
export function pointAsDrawn(pose: Pose, point: Vec2): Vec2 {
  return add(pose.origin, rotate(subtract(point, pose.position), -pose.angle));
}

export function boundsOf([left, top, right, bottom]: [number, number, number, number]): Bounds {
  return { min: { x: left, y: top }, max: { x: right, y: bottom } };
}

export function grow({ min, max }: Bounds, margin: number): Bounds {
  return boundsOf([min.x - margin, min.y - margin, max.x + margin, max.y + margin]);
}

export function nearestIn({ min, max }: Bounds, point: Vec2): Vec2 {
  return { x: clamp(point.x, min.x, max.x), y: clamp(point.y, min.y, max.y) };
}

export function contains({ min, max }: Bounds, { x, y }: Vec2): boolean {
  return x >= min.x && x <= max.x && y >= min.y && y <= max.y;
}

export function overlap(a: Bounds, b: Bounds): boolean {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}
