// Keeps a level's art on the graphics card, as the craters have left it.
import { type ArtMesh, type Bounds, type Level } from "groundwork";
import { AS_DRAWN, contains, grow, type Pose } from "../../vector.ts";
import type { World } from "../world.ts";
import { GRAIN_METERS, grainPicture } from "./grain.ts";
import type { Batch, Painter, Picture, Shape } from "./painter.ts";
import { textShapes } from "./text.ts";

/** How often in a second animated tiles are drawn anew. */
const TILE_FRAME_RATE = 15;
/** In place of black, which is the usual key for plain ground and would show no pattern. */
const EARTH = [0x6b, 0x53, 0x40];

/** A PNG whose colours only stand for materials is a key to the level, and no picture of it. */
function isColorKey({ files, materials }: Level): boolean {
  return /\.png$/i.test(files[0] ?? "") && materials.every(({ texture }) => texture !== "source");
}

export class Art {
  /** The ids of the bodies and entities that the source has art for. */
  readonly #owners = new Set<string>();
  readonly #pictures = new Map<string, Picture>();
  readonly #made: Picture[] = [];
  readonly #grain: Picture;
  readonly #text: Shape[];
  readonly #hasArt: boolean;
  readonly #hasTiles: boolean;
  #batch: Batch | undefined;
  /** What the batch was made for: the tiles' frame, and the part of a map. */
  #frame = 0;
  #covered: Bounds | undefined;
  #isGenerated = false;

  constructor(
    readonly painter: Painter,
    readonly world: World,
    bitmaps: Map<string, ImageBitmap>,
  ) {
    const { level, terrain } = world.arena;
    const addPicture = (image: ImageBitmap | OffscreenCanvas) => {
      const picture = painter.addPicture(image);
      this.#made.push(picture);
      return picture;
    };
    for (const [source, bitmap] of bitmaps) this.#pictures.set(source, addPicture(bitmap));
    this.#grain = addPicture(grainPicture());
    this.#text = textShapes(level.text_runs ?? [], addPicture);

    const isThere = ({ source }: { source?: string }) => !source || bitmaps.has(source);
    const art = [...(level.art_meshes ?? []), ...(level.images ?? [])].filter(isThere);
    this.#hasTiles = Boolean(level.tile_layers?.length && level.tiles?.some(isThere));
    this.#hasArt = (this.#hasTiles || art.length > 0) && !isColorKey(level);
    for (const { owner = "", body = "" } of art) this.#owners.add(owner).add(body);
    for (const { owner } of this.#text) this.#owners.add(owner);
    terrain.onEdit(() => {
      this.#forgetBatch();
    });
  }

  /** Whether the source's own art is shown for an entity. */
  shows(id: string): boolean {
    return !this.#isGenerated && this.#owners.has(id);
  }

  draw(view: Bounds, preferGenerated: boolean, poseOf: (id: string) => Pose | undefined): void {
    const { painter } = this;
    const isGenerated = preferGenerated || !this.#hasArt;
    if (isGenerated !== this.#isGenerated) this.#forgetBatch();
    this.#isGenerated = isGenerated;
    painter.draw(this.#batchFor(view), (owner) => (owner ? poseOf(owner) : AS_DRAWN));
  }

  dispose(): void {
    this.#forgetBatch();
    for (const picture of this.#made) this.painter.removePicture(picture);
  }

  #forgetBatch(): void {
    if (this.#batch) this.painter.removeBatch(this.#batch);
    this.#batch = undefined;
  }

  /** Of a map, only the tiles in and around the view become triangles. */
  #batchFor(view: Bounds): Batch {
    const { level, terrain } = this.world.arena;
    const { seconds } = this.world;
    const generated = this.#isGenerated;
    const isAnimated = !generated && level.tiles?.some(({ frames }) => frames);
    const frame = isAnimated ? Math.floor(seconds * TILE_FRAME_RATE) : 0;
    const covered = this.#covered;
    const isCovered = !covered || (contains(covered, view.min) && contains(covered, view.max));
    if (this.#batch && isCovered && frame === this.#frame) return this.#batch;

    this.#forgetBatch();
    const isMap = level.tile_layers ?? level.images?.some((one) => one.repeat_x ?? one.repeat_y);
    const margin = (view.max.x - view.min.x) / 8;
    // Layers with parallax may move faster than the view, so they get twice the margin.
    const options = { view: isMap ? grow(view, 2 * margin) : undefined, seconds, generated };
    const shapes = this.#shapesOf(terrain.drawList(options), generated);
    const own = [...shapes, ...(generated ? [] : this.#text)].sort((a, b) => a.order - b.order);
    this.#frame = frame;
    this.#covered = isMap ? grow(view, margin) : undefined;
    return (this.#batch = this.painter.addBatch(generated ? own : [...own, ...this.#bareBodies()]));
  }

  /** Generated art, for the bodies that the source has none for. */
  #bareBodies(): Shape[] {
    const { bodies, level, terrain } = this.world.arena;
    return [...bodies.values()].flatMap(({ index, body, art }) => {
      const hasOwn = index < level.bodies.length ? this.#owners.has(body.id) : art.length > 0;
      // Tiles picture the static bodies too.
      if (hasOwn || (this.#hasTiles && body.type === "static")) return [];
      const meshes = terrain.generateBodyArt(body).map((mesh) => ({ ...mesh, owner: body.id }));
      return this.#shapesOf(meshes, true);
    });
  }

  /** Leaves out the source's art whose picture could not be read. */
  #shapesOf(meshes: ArtMesh[], generated: boolean): Shape[] {
    return meshes.flatMap((mesh): Shape | [] => {
      const picture = this.#pictures.get(mesh.source);
      if (!picture) {
        if (generated && mesh.layer) return this.#withGrain(mesh);
        return mesh.source ? [] : mesh;
      }
      const { pixelUvs, transparent: key, vertices } = mesh;
      const uvScale = pixelUvs ? { x: 1 / picture.width, y: 1 / picture.height } : { x: 1, y: 1 };
      const repeats = !pixelUvs && vertices.uvs.some((value) => Math.abs(value - 0.5) > 0.501);
      // A map or a sprite is pixel art, which must not blur.
      const isCrisp = pixelUvs || (!repeats && !this.world.arena.level.art_meshes);
      return { ...mesh, paint: { picture, uvScale, repeats, isCrisp, key } };
    });
  }

  #withGrain(fill: ArtMesh): Shape {
    const { colors } = fill.vertices;
    const isBlack = colors.subarray(0, 3).reduce((sum, value) => sum + value) < 48;
    for (let i = 0; isBlack && i < colors.length; i += 4) colors.set(EARTH, i);
    const uvScale = { x: 1 / GRAIN_METERS, y: 1 / GRAIN_METERS };
    return { ...fill, paint: { picture: this.#grain, uvScale, repeats: true, isCrisp: false } };
  }
}
