import * as THREE from "three";
import type { LevelEntity } from "../generated/level.js";
import type * as T from "../generated/types.js";
import { makeMesh } from "../mesh.js";
import type { Volume } from "../volume.js";
import { MeshView, type Textures } from "./three_mesh.js";

/** In voxels: the side of the squares whose scenery is made again together. */
const SCENERY_SQUARE = 32;

export interface VolumeViewOptions {
  /** From `loadAssets`. With them, the entities' models are drawn. */
  assets?: T.Assets | undefined;
  /** For those models. */
  textures?: Textures | undefined;
}

const squareOf = (x: number, z: number) =>
  [x, z].map((at) => Math.floor(at / SCENERY_SQUARE)).join();

function makeGeometry({ vertices, indices }: T.VolumeChunk, palette: THREE.Color[]) {
  const colors = new Float32Array(3 * vertices.count);
  vertices.materials.forEach((material, i) => palette[material]?.toArray(colors, 3 * i));
  return new THREE.BufferGeometry()
    .setIndex(indices && new THREE.BufferAttribute(indices, 1))
    .setAttribute("position", new THREE.BufferAttribute(vertices.positions, 3))
    .setAttribute("normal", new THREE.BufferAttribute(vertices.normals, 3, true))
    .setAttribute("color", new THREE.BufferAttribute(colors, 3));
}

/** A live volume, with a mesh for each chunk, in its materials' colours. */
export class VolumeView extends THREE.Group {
  /** Of all chunks. */
  readonly material = new THREE.MeshStandardMaterial({ vertexColors: true });
  readonly #chunks = new Map<number, THREE.Mesh>();
  readonly #scenery = new Map<string, { entities: LevelEntity[]; view?: MeshView }>();
  readonly #fallen = new Set<string>();
  readonly #colors: THREE.Color[];

  constructor(
    readonly volume: Volume,
    private readonly options: VolumeViewOptions = {},
  ) {
    super();
    const bare = { ...volume.level, volume: null, entities: [] };
    this.#colors = makeMesh(bare).materials.map(({ color: { r, g, b } }) =>
      new THREE.Color().setRGB(r / 255, g / 255, b / 255, THREE.SRGBColorSpace),
    );
    for (let id = 0; id < volume.chunkCount; id++) this.#setChunk(volume.chunk(id));
    for (const entity of options.assets ? volume.level.entities : []) {
      const key = squareOf(entity.x, entity.z ?? 0);
      const square = this.#scenery.get(key) ?? { entities: [] };
      square.entities.push(entity);
      this.#scenery.set(key, square);
    }
    for (const key of this.#scenery.keys()) this.#placeScenery(key);
  }

  /** Call it each frame. If colliders need the uploads too, remesh once and pass those to both. */
  update(uploads: T.VolumeUpload[] = this.volume.remesh()): void {
    for (const { chunk } of uploads) this.#setChunk(chunk);
  }

  /** Takes away the models of an edit's `fallen` entities. */
  removeEntities(fallen: T.Entity[]): void {
    for (const { id } of fallen) this.#fallen.add(id);
    this.#placeSceneryAround(fallen);
  }

  /** Puts back the models of a rollback's `restored` entities. */
  restoreEntities(restored: T.Entity[]): void {
    for (const { id } of restored) this.#fallen.delete(id);
    this.#placeSceneryAround(restored);
  }

  /** Takes it out of its scene, and frees what it holds on the GPU. The volume lives on. */
  override dispose(): void {
    super.dispose();
    this.removeFromParent();
    for (const { geometry } of this.#chunks.values()) geometry.dispose();
    for (const { view } of this.#scenery.values()) view?.dispose();
    this.material.dispose();
  }

  #placeSceneryAround(entities: T.Entity[]): void {
    const squares = new Set(entities.map(({ position, z }) => squareOf(position.x, z)));
    for (const key of squares) this.#placeScenery(key);
  }

  #placeScenery(key: string): void {
    const square = this.#scenery.get(key);
    if (!square) return;
    const entities = square.entities.filter(({ id }) => !this.#fallen.has(id));
    const { assets, textures } = this.options;
    const mesh = makeMesh({ ...this.volume.level, volume: null, entities }, { assets });
    const nodes = mesh.nodes.filter(({ type }) => type === "scenery");
    square.view?.dispose();
    this.add((square.view = new MeshView({ ...mesh, nodes }, textures)));
  }

  #setChunk(chunk: T.VolumeChunk | null): void {
    if (!chunk) return;
    this.#chunks.get(chunk.id)?.removeFromParent().geometry.dispose();
    this.#chunks.delete(chunk.id);
    if (chunk.vertices.count === 0) return;
    const mesh = new THREE.Mesh(makeGeometry(chunk, this.#colors), this.material);
    mesh.castShadow = mesh.receiveShadow = true;
    this.#chunks.set(chunk.id, mesh);
    this.add(mesh);
  }
}
