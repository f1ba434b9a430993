import type { Bounds, Vec2 } from "groundwork";
import { add, clamp, middle, scale, subtract, ZERO } from "../vector.ts";

/** A view that is smaller than the level stays within it. */
function within(center: number, half: number, low: number, high: number): number {
  return high - low <= 2 * half ? (low + high) / 2 : clamp(center, low + half, high - half);
}

export class Camera {
  center = ZERO;
  /** The view's pixels for each of the level's. */
  zoom = 1;

  constructor(readonly element: HTMLElement) {}

  /** In the view's pixels. */
  get size(): Vec2 {
    return { x: this.element.clientWidth, y: this.element.clientHeight };
  }

  get bounds(): Bounds {
    return { min: this.toLevel(ZERO), max: this.toLevel(this.size) };
  }

  toLevel(point: Vec2): Vec2 {
    return add(this.center, add(point, this.size, -0.5), 1 / this.zoom);
  }

  toView(point: Vec2): Vec2 {
    return add(scale(this.size, 0.5), subtract(point, this.center), this.zoom);
  }

  /** `choose` is `Math.min` to show all of the bounds, and `Math.max` to fill the view with them. */
  fit({ min, max }: Bounds, choose: (a: number, b: number) => number): void {
    const { x, y } = subtract(max, min);
    this.zoom = choose(this.size.x / Math.max(x, 1), this.size.y / Math.max(y, 1));
    this.center = middle(min, max);
  }

  zoomAbout(factor: number, point: Vec2): void {
    const before = this.toLevel(point);
    this.zoom = clamp(this.zoom * factor, 1e-4, 1e4);
    this.center = add(this.center, subtract(before, this.toLevel(point)));
  }

  follow({ x, y }: Vec2, { min, max }: Bounds, seconds: number): void {
    const half = scale(this.size, 0.5 / this.zoom);
    const wanted = {
      x: within(x, half.x, Math.min(min.x, x), Math.max(max.x, x)),
      y: within(y, half.y, Math.min(min.y, y), max.y),
    };
    this.center = add(this.center, subtract(wanted, this.center), 1 - 0.002 ** seconds);
  }
}
