// Draws figures over the art, in the level's pixels.
import type { Bounds, Vec2 } from "groundwork";
import type { Pose } from "../../vector.ts";
import type { Camera } from "../camera.ts";

/** As the level's JSON has them, or flat, as the terrain gives them. */
export type Outline = Float64Array | readonly (Vec2 | [number, number])[];

export class Pen {
  readonly context: CanvasRenderingContext2D;
  /** What the camera sees. */
  view: Bounds;
  /** One of the view's pixels, in the level's. */
  pixel = 1;

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly camera: Camera,
  ) {
    const context = canvas.getContext("2d");
    if (!context) throw new Error("the browser is out of memory");
    this.context = context;
    this.view = camera.bounds;
  }

  beginFrame(): void {
    const { context, canvas, camera } = this;
    const { min, max } = (this.view = camera.bounds);
    this.pixel = 1 / camera.zoom;
    context.resetTransform();
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.scale(canvas.width / (max.x - min.x), canvas.height / (max.y - min.y));
    context.translate(-min.x, -min.y);
    context.lineJoin = context.lineCap = "round";
  }

  /** Draws with a body's points where the body now has them. */
  inPose({ origin, position, angle }: Pose, draw: () => void): void {
    this.context.save();
    this.context.translate(position.x, position.y);
    this.context.rotate(angle);
    this.context.translate(-origin.x, -origin.y);
    draw();
    this.context.restore();
  }

  /** Starts a path, for `fill` and `stroke`. */
  trace(points: Outline, isClosed: boolean): this {
    const { context } = this;
    context.beginPath();
    if (points instanceof Float64Array) {
      for (let i = 0; i < points.length; i += 2) context.lineTo(points[i] ?? 0, points[i + 1] ?? 0);
    } else {
      for (const point of points) {
        if (Array.isArray(point)) context.lineTo(...point);
        else context.lineTo(point.x, point.y);
      }
    }
    if (isClosed) context.closePath();
    return this;
  }

  /** The same for an ellipse. */
  ellipse({ x, y }: Vec2, width: number, height = width): this {
    this.context.beginPath();
    this.context.ellipse(x, y, width, height, 0, 0, 2 * Math.PI);
    return this;
  }

  fill(color: string): this {
    this.context.fillStyle = color;
    this.context.fill();
    return this;
  }

  /** The width is in the view's pixels. */
  stroke(color: string, width: number, isDashed = false): this {
    this.context.strokeStyle = color;
    this.context.lineWidth = width * this.pixel;
    this.context.setLineDash(isDashed ? [5 * this.pixel, 7 * this.pixel] : []);
    this.context.stroke();
    return this;
  }

  /** Words on a pill, of the same size at any zoom. */
  label({ x, y }: Vec2, text: string, background: string, color = "#fff"): void {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.scale(this.pixel, this.pixel);
    context.font = "600 12px Inter, system-ui, sans-serif";
    context.textAlign = "center";
    const width = Math.max(context.measureText(text).width + 14, 22);
    context.beginPath();
    context.roundRect(-width / 2, -11, width, 22, 11);
    this.fill(background);
    context.fillStyle = color;
    context.fillText(text, 0, 4);
    context.restore();
  }
}
