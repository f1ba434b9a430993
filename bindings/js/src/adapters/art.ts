// A level's art, kept up with its bodies and its edits: all that the renderers share.
import type * as T from "../generated/types.js";
import type { LevelInput } from "../level_data.js";
import { loadPicture } from "../pictures.js";
import type { SourceOptions } from "../sources.js";
import { drawList, Terrain } from "../terrain.js";
import type { Poses } from "./placed.js";
import { add, rotate, subtract, ZERO } from "./vectors.js";

/** Parts meshes of one `order`, which are drawn as they are listed. */
const DEPTH_STEP = 1e-6;

/** A decoded picture, and how to sample it. */
export interface Picture {
  canvas: HTMLCanvasElement;
  isCrisp: boolean;
  repeats: boolean;
}

/** A level's pictures, from `loadPictures`. */
export type Pictures = ReadonlyMap<string, Picture>;

export interface ArtOptions {
  /** A placed level, whose bodies the art follows. */
  bodies?: Poses | undefined;
  /** Without them, meshes that show a picture have only their colours. */
  pictures?: Pictures | undefined;
}

/** What a renderer must translate. All is in level space. */
export interface Painter<Item> {
  /** `uvs` run from 0 to 1, with v downwards. */
  add(mesh: T.ArtMesh, depth: number, picture: Picture | undefined, uvs: Float32Array): Item;
  /** Turns it about the level's origin, and then moves it. */
  move(item: Item, offset: T.Vec2, angle: number): void;
  remove(item: Item): void;
}

function hasArt({ art_meshes: meshes, images, tile_layers: layers }: LevelInput): boolean {
  return [meshes, images, layers].some((list) => list && list.length > 0);
}

function keyOf({ source, transparent }: Pick<T.ArtMesh, "source" | "transparent">): string {
  return transparent.a
    ? `${[transparent.r, transparent.g, transparent.b].join()}\n${source}`
    : source;
}

export async function decodePicture(bytes: Uint8Array, key?: T.Color): Promise<HTMLCanvasElement> {
  const bitmap = await createImageBitmap(new Blob([bytes.slice()]));
  const { width, height } = bitmap;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  context?.drawImage(bitmap, 0, 0);
  bitmap.close();
  if (context && key?.a) {
    const image = context.getImageData(0, 0, width, height);
    const { data } = image;
    for (let i = 0; i < data.length; i += 4) {
      if (data[i] === key.r && data[i + 1] === key.g && data[i + 2] === key.b) data[i + 3] = 0;
    }
    context.putImageData(image, 0, 0);
  }
  return canvas;
}

/** Fetches and decodes every picture that the level's art shows, or that an edit may lay bare. */
export async function loadPictures(level: LevelInput, options?: SourceOptions): Promise<Pictures> {
  const repeats = !hasArt(level);
  const plain = { transparent: { r: 0, g: 0, b: 0, a: 0 }, pixelUvs: false };
  const uses = repeats
    ? level.materials
        .flatMap(({ texture, edge_art: edges = [] }) => [texture, ...edges.map((e) => e.texture)])
        .map((source = "") => ({ ...plain, source }))
    : drawList(level);
  const distinct = new Map(uses.filter(({ source }) => source).map((use) => [keyOf(use), use]));
  const loading = [...distinct].map(async ([key, { source, transparent, pixelUvs }]) => {
    const canvas = await decodePicture(await loadPicture(level, source, options), transparent);
    const isCrisp = !repeats && (pixelUvs || !level.art_meshes?.length);
    return [key, { canvas, isCrisp, repeats }] as const;
  });
  return new Map(await Promise.all(loading));
}

interface Drawn<Item> {
  item: Item;
  owner: string;
  parallax: T.Vec2;
  /** The body that it follows. */
  body: number | T.EditReport | undefined;
}

/** A level without art of its own is drawn with that of its materials. */
export class LiveArt<Item> {
  /** What is replaced together: a chunk's meshes, a body's, or all the rest. */
  readonly #lists = new Map<string | T.EditReport, Drawn<Item>[]>();
  readonly #bodies: Map<string, number>;
  readonly #generated: boolean;
  readonly #parallaxOrigin: T.Vec2;
  readonly #stopFollowing: (() => void) | undefined;

  constructor(
    source: LevelInput | Terrain,
    private readonly options: ArtOptions,
    private readonly painter: Painter<Item>,
  ) {
    const level = source instanceof Terrain ? source.level : source;
    this.#bodies = new Map(level.bodies.map(({ id }, index) => [id, index]));
    this.#generated = !hasArt(level);
    const [x, y] = level.parallax_origin ?? [0, 0];
    this.#parallaxOrigin = { x, y };
    if (!(source instanceof Terrain)) {
      this.#set("rest", drawList(level, { generated: this.#generated }));
      return;
    }
    this.#listRest(source);
    for (const { index } of source.bodies()) this.#listBody(source, index);
    const chunks = this.#generated ? source.chunks() : source.artChunks();
    for (const { id } of chunks) this.#listChunk(source, id);
    this.#stopFollowing = source.onEdit((report) => {
      this.#follow(source, report);
    });
  }

  /** Moves the art to its bodies, and scrolls it for a view with that centre, in level space. */
  update(center: T.Vec2): void {
    const { bodies } = this.options;
    const away = subtract(center, this.#parallaxOrigin);
    for (const [key, list] of this.#lists) {
      const kept = list.filter(({ item, body, parallax }) => {
        const scroll = { x: (1 - parallax.x) * away.x, y: (1 - parallax.y) * away.y };
        if (body === undefined || !bodies) {
          if (parallax.x !== 1 || parallax.y !== 1) this.painter.move(item, scroll, 0);
          return true;
        }
        const pose = bodies.poseOf(body);
        const way = pose ? subtract(pose.position, rotate(pose.origin, pose.angle)) : ZERO;
        if (pose) this.painter.move(item, add(way, scroll), pose.angle);
        else this.painter.remove(item);
        return pose !== undefined;
      });
      if (kept.length > 0) this.#lists.set(key, kept);
      else this.#lists.delete(key);
    }
  }

  /** What draws the entity or the moving body of that id. */
  itemsOf(id: string): Item[] {
    const drawn = [...this.#lists.values()].flat();
    return drawn.filter(({ owner }) => owner === id).map(({ item }) => item);
  }

  dispose(): void {
    this.#stopFollowing?.();
    for (const key of this.#lists.keys()) this.#set(key, []);
  }

  #follow(terrain: Terrain, report: T.EditReport): void {
    const ids = this.#generated ? report.changes.map(({ id }) => id) : report.artChanges;
    for (const id of ids) this.#listChunk(terrain, id);
    if (report.brokenTiles.length > 0) this.#listRest(terrain);
    for (const { index } of report.bodyChanges) this.#listBody(terrain, index);
    if (!report.body) return;
    const meshes = this.#generated ? terrain.generateBodyArt(report.body) : report.bodyArt;
    this.#set(report, meshes, report);
  }

  #listRest(terrain: Terrain): void {
    const meshes = terrain.drawList({ generated: this.#generated });
    const rest = meshes.filter(({ body }) => !body);
    this.#set("rest", rest);
  }

  #listBody(terrain: Terrain, index: number): void {
    const part = terrain.body(index);
    const meshes = this.#generated && part?.body ? terrain.generateBodyArt(part.body) : part?.art;
    this.#set(`body ${String(index)}`, meshes ?? [], index);
  }

  #listChunk(terrain: Terrain, id: number): void {
    const meshes = this.#generated ? terrain.generateChunkArt(id) : terrain.artChunk(id)?.meshes;
    this.#set(`chunk ${String(id)}`, meshes ?? []);
  }

  #set(key: string | T.EditReport, meshes: T.ArtMesh[], body?: number | T.EditReport): void {
    for (const { item } of this.#lists.get(key) ?? []) this.painter.remove(item);
    this.#lists.delete(key);
    const list = meshes.map((mesh, i) => {
      const picture = this.options.pictures?.get(keyOf(mesh));
      const { width = 1, height = 1 } = (mesh.pixelUvs ? picture?.canvas : undefined) ?? {};
      const uvs = mesh.vertices.uvs.map((value, k) => value / (k % 2 ? height : width));
      const item = this.painter.add(mesh, mesh.order + i * DEPTH_STEP, picture, uvs);
      const { owner, parallax } = mesh;
      return { item, owner, parallax, body: body ?? this.#bodies.get(owner) };
    });
    if (list.length > 0) this.#lists.set(key, list);
  }
}
