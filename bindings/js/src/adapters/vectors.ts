import type { Vec2 } from "../generated/types.js";

export const ZERO: Readonly<Vec2> = { x: 0, y: 0 };

export const dot = (a: Vec2, b: Vec2): number => a.x * b.x + a.y * b.y;
export const length = (a: Vec2): number => Math.hypot(a.x, a.y);
export const scale = (a: Vec2, by: number): Vec2 => ({ x: a.x * by, y: a.y * by });
export const add = (a: Vec2, b: Vec2): Vec2 => ({ x: a.x + b.x, y: a.y + b.y });
export const subtract = (a: Vec2, b: Vec2): Vec2 => ({ x: a.x - b.x, y: a.y - b.y });
export const perpendicular = (a: Vec2): Vec2 => ({ x: -a.y, y: a.x });

export function rotate(a: Vec2, angle: number): Vec2 {
  return add(scale(a, Math.cos(angle)), scale(perpendicular(a), Math.sin(angle)));
}

/** From x, y, x, y... */
export function pointsOf(numbers: ArrayLike<number>): Vec2[] {
  return Array.from({ length: numbers.length / 2 }, (_, i) => ({
    x: numbers[2 * i] ?? 0,
    y: numbers[2 * i + 1] ?? 0,
  }));
}
