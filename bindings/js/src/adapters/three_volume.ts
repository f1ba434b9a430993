import * as THREE from "three";
import type { LevelEntity } from "../generated/level.js";
import type * as T from "../generated/types.js";
import { makeMesh } from "../mesh.js";
import type { Volume } from "../volume.js";
import { MeshView, type Textures } from "./three_mesh.js";

/** In voxels: the side of the squares whose scenery is made again together. */
const SCENERY_SQUARE = 32;
/** The share of its brightness that a wholly occluded vertex loses. Colours hold about its square. */
const DEEPEST_SHADE = 0.7;

export interface VolumeViewOptions {
  /** From `loadAssets`. With them, the entities' models are drawn. */
  assets?: T.Assets | undefined;
  /** For those models. */
  textures?: Textures | undefined;
}

const squareOf = (x: number, z: number) =>
  [x, z].map((at) => Math.floor(at / SCENERY_SQUARE)).join();

const colorOf = ({ r, g, b }: T.Color) => new THREE.Color((r << 16) | (g << 8) | b);

function makeGeometry({ vertices, indices, occlusion }: T.VolumeChunk, palette: THREE.Color[]) {
  const colors = new Float32Array(3 * vertices.count);
  const shaded = new THREE.Color();
  vertices.materials.forEach((material, i) => {
    const openness = 1 - (DEEPEST_SHADE * (occlusion?.[i] ?? 0)) / 255;
    shaded
      .copy(palette[material] ?? shaded)
      .multiplyScalar(openness ** 2)
      .toArray(colors, 3 * i);
  });
  return new THREE.BufferGeometry()
    .setIndex(indices && new THREE.BufferAttribute(indices, 1))
    .setAttribute("position", new THREE.BufferAttribute(vertices.positions, 3))
    .setAttribute("normal", new THREE.BufferAttribute(vertices.normals, 3, true))
    .setAttribute("color", new THREE.BufferAttribute(colors, 3));
}

/** The whole box is blended over the ground, which hides the part that is not water. */
function makeWater({ bounds, color }: T.Water): THREE.Mesh {
  const box = new THREE.Box3().set(
    new THREE.Vector3().copy(bounds.min),
    new THREE.Vector3().copy(bounds.max),
  );
  const material = new THREE.MeshStandardMaterial({
    color: colorOf(color),
    opacity: color.a / 255,
    transparent: true,
    depthWrite: false,
    roughness: 0.3,
    // So that its normals face the camera from either side.
    flatShading: true,
    // Where it ends flush with the ground, the ground wins.
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...box.getSize(new THREE.Vector3())), material);
  mesh.geometry.translate(...box.getCenter(new THREE.Vector3()).toArray());
  mesh.receiveShadow = true;
  mesh.onBeforeRender = (_renderer, _scene, camera) => {
    const eye = mesh.worldToLocal(new THREE.Vector3().setFromMatrixPosition(camera.matrixWorld));
    material.side = box.containsPoint(eye) ? THREE.BackSide : THREE.FrontSide;
  };
  return mesh;
}

/** A live volume and its water, in their materials' colours, shaded by any occlusion that it has. */
export class VolumeView extends THREE.Group {
  /** Of all chunks and islands. */
  readonly material = new THREE.MeshStandardMaterial({ vertexColors: true });
  /** One for each of `volume.waters()`. Give them a material of your own for waves. */
  readonly waters: readonly THREE.Mesh[];
  readonly #islands = new Set<THREE.Mesh>();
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
    this.#colors = makeMesh(bare).materials.map(({ color }) => colorOf(color));
    this.waters = volume.waters().map(makeWater);
    for (const water of this.waters) this.add(water);
    for (let id = 0; id < volume.chunkCount; id++) this.#setChunk(volume.chunk(id));
    for (const entity of options.assets ? volume.level.entities : []) {
      const key = squareOf(entity.x, entity.z ?? 0);
      const square = this.#scenery.get(key) ?? { entities: [] };
      square.entities.push(entity);
      this.#scenery.set(key, square);
    }
    for (const key of this.#scenery.keys()) this.#placeScenery(key);
  }

  /** Of the ground, at the levels of detail that it now has. */
  get triangleCount(): number {
    let corners = 0;
    for (const { geometry } of this.#chunks.values()) {
      corners += (geometry.index ?? geometry.getAttribute("position")).count;
    }
    return corners / 3;
  }

  /** Remeshes the volume, and returns whether anything changed. Call it each frame. */
  update(uploads: T.VolumeUpload[] = this.volume.remesh()): boolean {
    for (const { chunk } of uploads) this.#setChunk(chunk);
    return uploads.length > 0;
  }

  /** Takes away the models that an edit has felled, and puts back those that a rollback restores. */
  updateScenery({ fallen, restored }: T.VolumeReport): void {
    for (const { id } of restored) this.#fallen.delete(id);
    for (const { id } of fallen) this.#fallen.add(id);
    const squares = [...fallen, ...restored].map(({ position, z }) => squareOf(position.x, z));
    for (const key of new Set(squares)) this.#placeScenery(key);
  }

  /** Draws what `volume.take` has taken, where that lay. Move the mesh with the island's body. */
  addIsland({ mesh: chunk, center }: T.Island): THREE.Mesh {
    const mesh = this.#addMesh(chunk ? makeGeometry(chunk, this.#colors) : undefined);
    mesh.position.copy(center);
    this.#islands.add(mesh);
    return mesh;
  }

  removeIsland(mesh: THREE.Mesh): void {
    if (this.#islands.delete(mesh)) mesh.removeFromParent().geometry.dispose();
  }

  /** Takes it out of its scene, and frees what it holds on the GPU. The volume lives on. */
  override dispose(): void {
    super.dispose();
    this.removeFromParent();
    const meshes = [...this.#chunks.values(), ...this.#islands, ...this.waters];
    for (const { geometry } of meshes) geometry.dispose();
    for (const { material } of this.waters) for (const one of [material].flat()) one.dispose();
    for (const { view } of this.#scenery.values()) view?.dispose();
    this.material.dispose();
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
    this.#chunks.set(chunk.id, this.#addMesh(makeGeometry(chunk, this.#colors)));
  }

  #addMesh(geometry?: THREE.BufferGeometry): THREE.Mesh {
    const mesh = new THREE.Mesh(geometry, this.material);
    mesh.castShadow = mesh.receiveShadow = true;
    this.add(mesh);
    return mesh;
  }
}
