import * as THREE from "three";
import type * as T from "../generated/types.js";
import { decodePicture } from "./art.js";

/** By the names that materials give them. They are the caller's to dispose of. */
export type Textures = ReadonlyMap<string, THREE.Texture>;

/** Decodes the textures that `loadAssets` has read. */
export async function loadTextures(assets: T.Assets): Promise<Textures> {
  const loading = assets.textures.map(async ({ name, content }) => {
    const texture = new THREE.CanvasTexture(await decodePicture(content));
    texture.colorSpace = THREE.SRGBColorSpace;
    texture.flipY = false;
    texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
    return [name, texture] as const;
  });
  return new Map(await Promise.all(loading));
}

function makeGeometry({ positions, normals, uvs, colors, indices }: T.Primitive) {
  const geometry = new THREE.BufferGeometry()
    .setIndex(new THREE.BufferAttribute(indices, 1))
    .setAttribute("position", new THREE.BufferAttribute(positions, 3))
    .setAttribute("normal", new THREE.BufferAttribute(normals, 3));
  if (uvs) geometry.setAttribute("uv", new THREE.BufferAttribute(uvs, 2));
  if (colors) geometry.setAttribute("color", new THREE.BufferAttribute(colors, 3));
  return geometry;
}

/** What `makeMesh` gives, with a child for each node. A child's `userData` has `type` and `source`. */
export class MeshView extends THREE.Group {
  readonly #geometries: THREE.BufferGeometry[] = [];
  readonly #materials = new Map<string, THREE.Material>();

  constructor(mesh: T.Mesh, textures?: Textures) {
    super();
    for (const { type, name, source, position, axis, angle, primitives } of mesh.nodes) {
      const node = Object.assign(new THREE.Group(), { name, userData: { type, source } });
      node.position.copy(position);
      node.quaternion.setFromAxisAngle(new THREE.Vector3().copy(axis), angle);
      for (const primitive of primitives) {
        const geometry = makeGeometry(primitive);
        this.#geometries.push(geometry);
        node.add(new THREE.Mesh(geometry, this.#materialOf(mesh, primitive, textures)));
      }
      this.add(node);
    }
  }

  /** Takes it out of its scene, and frees its geometries and materials. */
  override dispose(): void {
    super.dispose();
    this.removeFromParent();
    for (const part of [...this.#geometries, ...this.#materials.values()]) part.dispose();
  }

  #materialOf({ materials, lit }: T.Mesh, primitive: T.Primitive, textures?: Textures) {
    const vertexColors = primitive.colors !== null;
    const key = [primitive.material, vertexColors].join();
    const source = materials[primitive.material];
    const known = this.#materials.get(key);
    if (known || !source) return known;
    const map = textures?.get(source.texture) ?? null;
    const { r, g, b, a } = map ? { r: 255, g: 255, b: 255, a: 255 } : source.color;
    const color = (r << 16) | (g << 8) | b;
    const look = { name: source.name, color, map, vertexColors, opacity: a / 255 };
    const material = lit ? new THREE.MeshBasicMaterial(look) : new THREE.MeshStandardMaterial(look);
    material.transparent = a < 255;
    this.#materials.set(key, material);
    return material;
  }
}
