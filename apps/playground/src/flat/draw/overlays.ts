// The colliders and the other things that the panel can show, and the selection.
import type { Body, Bounds, TerrainChunk } from "groundwork";
import type { Selection } from "../../game.ts";
import { AS_DRAWN, overlap } from "../../vector.ts";
import { endsOf } from "../picking.ts";
import type { World } from "../world.ts";
import { drawJoints } from "./figures.ts";
import { traceEntity } from "./markers.ts";
import type { Pen } from "./pen.ts";

type Geometry = Body | TerrainChunk;

const PIECE_COLORS = { static: "#35e0ff", kinematic: "#c4a8ff", dynamic: "#ffd83d" };

function drawPieces(pen: Pen, part: Geometry): void {
  const isSensor = "sensor" in part && part.sensor;
  const color = isSensor ? "#6fd99a" : PIECE_COLORS["type" in part ? part.type : "static"];
  const circle = "circle" in part ? part.circle : undefined;
  if (circle?.radius) {
    pen.ellipse(circle.center, circle.radius);
    pen.fill(`${color}1c`).stroke(color, 1);
    return;
  }
  for (const { points } of part.pieces) pen.trace(points, true).fill(`${color}1c`).stroke(color, 1);
}

function drawChains(pen: Pen, { chains }: Geometry, color = "#fff"): void {
  // A round cap would cover the end of the next chunk's chain.
  pen.context.lineCap = "butt";
  for (const { points, loop } of chains) {
    pen.trace(points, loop).stroke("#16141b", 4).stroke(color, 2);
  }
  pen.context.lineCap = "round";
}

function drawTriangles(pen: Pen, { regions }: TerrainChunk): void {
  for (const { rings, triangles } of regions) {
    const points = rings.flatMap((ring) => [...ring]);
    for (let i = 0; i < triangles.length; i += 3) {
      const corners = [...triangles.subarray(i, i + 3)].flatMap((n) =>
        points.slice(2 * n, 2 * n + 2),
      );
      pen.trace(Float64Array.from(corners), true).stroke("#ffffffa0", 0.75);
    }
  }
}

function drawSquare(pen: Pen, { min, max }: Bounds): void {
  pen.trace([min, [max.x, min.y], max, [min.x, max.y]], true).stroke("#ff7a45", 1.5, true);
}

export class Overlays {
  #chunks: Map<number, TerrainChunk> | undefined;

  constructor(readonly world: World) {
    world.arena.terrain.onEdit(({ changes }) => {
      for (const { id, came } of changes) {
        if (came) this.#chunks?.set(id, came);
        else this.#chunks?.delete(id);
      }
    });
  }

  draw(pen: Pen, shown: ReadonlySet<string>): void {
    if (shown.has("pieces")) this.#forEachPart(pen, drawPieces);
    if (shown.has("triangles")) for (const chunk of this.#inView(pen)) drawTriangles(pen, chunk);
    if (shown.has("chunks")) for (const { bounds } of this.#inView(pen)) drawSquare(pen, bounds);
    if (shown.has("chains")) this.#forEachPart(pen, drawChains);
    if (shown.has("joints")) drawJoints(pen, this.world.arena, true);
  }

  drawSelection(pen: Pen, { type, id }: Selection): void {
    const { arena, chase } = this.world;
    const { bodies, joints, entities } = arena.level;
    const color = "#ff7a45";
    if (type === "entity") {
      const entity = entities.find((one) => one.id === id);
      if (entity)
        traceEntity(pen, { ...entity, ...chase.enemies.get(id)?.position }, 0.4 * arena.meter)
          .stroke("#16141b", 4.5)
          .stroke(color, 2);
    } else if (type === "joint") {
      const ends = joints.flatMap((joint, i) => (joint.id === id ? endsOf(arena, joint, i) : []));
      for (const end of ends) pen.ellipse(end, 9 * pen.pixel).stroke(color, 3);
    } else if (type === "body") {
      const body = arena.bodies.get(id)?.body;
      const parts = id === bodies[0]?.id ? this.#inView(pen) : body ? [body] : [];
      pen.inPose(arena.placed.poseOf(id) ?? AS_DRAWN, () => {
        for (const part of parts) drawChains(pen, part, color);
      });
    }
  }

  #inView(pen: Pen): TerrainChunk[] {
    this.#chunks ??= new Map(this.world.arena.terrain.chunks().map((chunk) => [chunk.id, chunk]));
    return [...this.#chunks.values()].filter(({ bounds }) => overlap(bounds, pen.view));
  }

  /** The terrain's chunks, the other bodies, and the ground that has come loose. */
  #forEachPart(pen: Pen, draw: (pen: Pen, part: Geometry) => void): void {
    const { bodies, placed } = this.world.arena;
    for (const chunk of this.#inView(pen)) draw(pen, chunk);
    for (const { index, body } of bodies.values()) {
      const pose = placed.poseOf(index);
      if (pose) pen.inPose(pose, draw.bind(null, pen, body));
    }
  }
}
