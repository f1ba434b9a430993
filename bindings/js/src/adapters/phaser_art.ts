// Art meshes as Phaser's game objects.
import Phaser from "phaser";
import type * as T from "../generated/types.js";
import type { Painter, Picture } from "./art.js";

export type ArtObject = Phaser.GameObjects.Graphics | Phaser.GameObjects.Mesh2D;

/** Triangles with a colour at each corner, which Phaser batches but has no object for. */
class ColoredMesh extends Phaser.GameObjects.Graphics {
  readonly #mesh: T.ArtMesh;
  readonly #colors: number[] = [];
  readonly #onScreen: number[] = [];

  constructor(scene: Phaser.Scene, mesh: T.ArtMesh) {
    super(scene);
    this.#mesh = mesh;
    const { colors, count } = mesh.vertices;
    for (let i = 0; i < count; i++) {
      const [r = 0, g = 0, b = 0, a = 0] = colors.subarray(4 * i, 4 * i + 4);
      this.#colors.push(Phaser.Display.Color.GetColor32(r, g, b, a) >>> 0);
    }
  }

  /** Phaser calls this with no `this`. */
  renderWebGL(
    renderer: Phaser.Renderer.WebGL.WebGLRenderer,
    self: ColoredMesh,
    context: Phaser.Renderer.WebGL.DrawingContext,
    parent?: Phaser.GameObjects.Components.TransformMatrix,
  ): void {
    const { camera, useCanvas } = context;
    if (!camera) return;
    const { calc } = Phaser.GameObjects.GetCalcMatrix(self, camera, parent, !useCanvas);
    const { vertices, triangles } = self.#mesh;
    for (let i = 0; i < 2 * vertices.count; i += 2) {
      const x = vertices.positions[i] ?? 0;
      const y = vertices.positions[i + 1] ?? 0;
      self.#onScreen[i] = calc.getX(x, y);
      self.#onScreen[i + 1] = calc.getY(x, y);
    }
    const fade = (color: number) =>
      ((((color >>> 24) * self.alpha) << 24) | (color & 0xffffff)) >>> 0;
    const colors = self.alpha < 1 ? self.#colors.map(fade) : self.#colors;
    const batch = renderer.renderNodes.getNode("BatchHandlerTriFlat");
    (batch as Phaser.Renderer.WebGL.RenderNodes.BatchHandlerTriFlat).batch(
      context,
      triangles as unknown as number[],
      self.#onScreen,
      colors,
      false,
    );
  }
}

export class PhaserPainter implements Painter<ArtObject> {
  readonly #textures = new Map<Picture, string>();

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly layer: Phaser.GameObjects.Layer,
  ) {}

  add(mesh: T.ArtMesh, depth: number, picture: Picture | undefined, uvs: Float32Array): ArtObject {
    const item = picture ? this.#textured(mesh, picture, uvs) : new ColoredMesh(this.scene, mesh);
    this.layer.add(item.setName(mesh.layer));
    return item.setDepth(depth);
  }

  move(item: ArtObject, { x, y }: T.Vec2, angle: number): void {
    item.setPosition(x, y).setRotation(angle);
  }

  remove(item: ArtObject): void {
    item.destroy();
  }

  dispose(): void {
    for (const key of this.#textures.values()) this.scene.textures.remove(key);
    this.#textures.clear();
  }

  #textureOf(picture: Picture): string {
    const known = this.#textures.get(picture);
    if (known) return known;
    const key = Phaser.Utils.String.UUID();
    const { FilterMode, WrapMode } = Phaser.Textures;
    const texture = this.scene.textures.create(key, picture.canvas);
    texture?.add("__BASE", 0, 0, 0, picture.canvas.width, picture.canvas.height);
    if (picture.isCrisp) texture?.setFilter(FilterMode.NEAREST);
    const wrap = picture.repeats ? WrapMode.REPEAT : WrapMode.CLAMP_TO_EDGE;
    texture?.setWrap(wrap, wrap);
    this.#textures.set(picture, key);
    return key;
  }

  #textured({ vertices, triangles }: T.ArtMesh, picture: Picture, uvs: Float32Array): ArtObject {
    const corners = Array.from({ length: vertices.count }, (_, i) => [
      ...vertices.positions.subarray(2 * i, 2 * i + 2),
      ...uvs.subarray(2 * i, 2 * i + 2),
    ]).flat();
    const indices = [...triangles].flatMap((index, i) => (i % 3 === 2 ? [index, 0] : [index]));
    const key = this.#textureOf(picture);
    const [r = 0, g = 0, b = 0, a = 0] = vertices.colors;
    return new Phaser.GameObjects.Mesh2D(this.scene, 0, 0, key, corners, indices, true)
      .setRenderAsTriangles(true)
      .setTint(Phaser.Display.Color.GetColor(r, g, b))
      .setAlpha(a / 255);
  }
}
