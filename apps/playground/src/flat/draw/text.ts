// Turns a level's runs of text into pictures, so that they take their place among its meshes.
import type { LevelTextRun } from "groundwork";
import { add, vec, ZERO } from "../../vector.ts";
import type { Picture, Shape } from "./painter.ts";

/** In the picture's pixels. It has half an em to spare on each side. */
const EM = 72;
const WIDEST_PICTURE = 2048;
const MOST_RUNS = 400;
const ANCHOR_SHARES = { start: 0, middle: 0.5, end: 1 };

function contextFor(run: LevelTextRun, canvas: OffscreenCanvas): OffscreenCanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the browser is out of memory");
  const style = `${run.italic ? "italic" : ""} ${run.weight ?? 400} ${EM}px`;
  // The second is ignored if the families cannot be parsed.
  context.font = `${style} sans-serif`;
  context.font = `${style} ${run.font ?? ""}, sans-serif`;
  return context;
}

/** `ems` is the run's width. */
function pictureOf(run: LevelTextRun, ems: number): OffscreenCanvas {
  const width = (ems + 1) * EM;
  const canvas = new OffscreenCanvas(Math.min(Math.ceil(width), WIDEST_PICTURE), 2 * EM);
  const context = contextFor(run, canvas);
  context.scale(canvas.width / width, 1);
  context.fillStyle = run.color;
  context.fillText(run.text, EM / 2, 1.5 * EM);
  return canvas;
}

export function textShapes(
  allRuns: LevelTextRun[],
  addPicture: (canvas: OffscreenCanvas) => Picture,
): Shape[] {
  const ruler = new OffscreenCanvas(1, 1);
  const runs = allRuns.slice(0, MOST_RUNS).map((run) => {
    return { ...run, ems: contextFor(run, ruler).measureText(run.text).width / EM };
  });
  let pen = ZERO;
  return runs.map((run, index) => {
    const { order, owner = "", size, ems } = run;
    const [across, down] = [vec(run.across), vec(run.down)];
    if (!run.continues) {
      const next = runs.findIndex((other, i) => i > index && !other.continues);
      const line = runs.slice(index, next < 0 ? undefined : next);
      const width = line.reduce((sum, part) => sum + part.ems * part.size, 0);
      pen = add(vec(run.origin), across, -width * ANCHOR_SHARES[run.anchor ?? "start"]);
    }
    const corner = (u: number, v: number) => {
      const { x, y } = add(
        add(pen, across, (u * (ems + 1) - 0.5) * size),
        down,
        (2 * v - 1.5) * size,
      );
      return [x, y];
    };
    const positions = [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)].flat();
    pen = add(pen, across, ems * size);
    const picture = addPicture(pictureOf(run, ems));
    return {
      order,
      owner,
      parallax: vec(run.parallax ?? [1, 1]),
      vertices: {
        count: 4,
        positions: Float32Array.from(positions),
        uvs: Float32Array.of(0, 0, 1, 0, 1, 1, 0, 1),
        colors: new Uint8Array(16).fill(255),
      },
      triangles: Int32Array.of(0, 1, 2, 0, 2, 3),
      paint: { picture, uvScale: { x: 1, y: 1 }, isCrisp: false, repeats: false },
    };
  });
}
