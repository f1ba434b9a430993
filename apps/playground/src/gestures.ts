// Turns the mouse and fingers into taps, drags, pans and zooms. Points are in the view's CSS pixels.
import type { Vec2 } from "groundwork";
import { distance, middle, subtract } from "./vector.ts";

/** Something that a pointer has taken hold of. */
export interface Drag {
  move(point: Vec2): void;
  end(): void;
  /** If the pointer does not stray, the press is a tap after all. */
  mayTap?: boolean;
}

export interface Gestures {
  /** Without a drag, the press becomes a tap or a pan. */
  press?(point: Vec2): Drag | undefined;
  tap(point: Vec2, withShift: boolean): void;
  pan(motion: Vec2): void;
  zoom(factor: number, about: Vec2): void;
}

/** A press that strays further than this is no tap. */
const TAP_PIXELS = 7;

export function listenForGestures(view: HTMLElement, target: () => Gestures | undefined): void {
  const pointers = new Map<number, Vec2>();
  let tapAt: Vec2 | undefined;
  let drag: Drag | undefined;

  const pointOf = ({ clientX, clientY }: MouseEvent) => {
    const { left, top } = view.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const letGo = () => {
    drag?.end();
    drag = tapAt = undefined;
  };

  view.onpointerdown = (event) => {
    const point = pointOf(event);
    view.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, point);
    letGo();
    if (pointers.size > 1 || event.button !== 0) return;
    drag = event.shiftKey ? undefined : target()?.press?.(point);
    tapAt = !drag || drag.mayTap ? point : undefined;
  };
  view.onpointermove = (event) => {
    const [last, point] = [pointers.get(event.pointerId), pointOf(event)];
    if (!last || (tapAt && distance(tapAt, point) < TAP_PIXELS)) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, point);
    tapAt = undefined;
    if (drag) {
      drag.move(point);
    } else if (other) {
      target()?.pan(subtract(middle(point, other), middle(last, other)));
      const factor = (distance(point, other) + 1) / (distance(last, other) + 1);
      target()?.zoom(factor, middle(point, other));
    } else {
      target()?.pan(subtract(point, last));
    }
  };
  view.onpointerup = view.onpointercancel = (event) => {
    if (tapAt && event.type === "pointerup") target()?.tap(tapAt, event.shiftKey);
    pointers.delete(event.pointerId);
    letGo();
  };
  view.oncontextmenu = () => false;
  view.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    target()?.zoom(2 ** (-pixels / 500), pointOf(event));
  };
}
