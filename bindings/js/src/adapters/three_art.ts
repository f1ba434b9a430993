import * as THREE from "three";
import type * as T from "../generated/types.js";
import type { LevelInput } from "../level_data.js";
import { Terrain } from "../terrain.js";
import { type ArtOptions, LiveArt, type Picture } from "./art.js";

function makeMaterial(picture: Picture | undefined): THREE.MeshBasicMaterial {
  const material = new THREE.MeshBasicMaterial({
    vertexColors: true,
    transparent: true,
    depthWrite: false,
    side: THREE.DoubleSide,
    forceSinglePass: true,
    toneMapped: false,
  });
  // The colours are interpolated as sRGB, as they were in the editor, and only then made linear.
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace(
      "#include <color_fragment>",
      "diffuseColor *= sRGBTransferEOTF(vColor);",
    );
  };
  if (!picture) return material;
  const map = (material.map = new THREE.CanvasTexture(picture.canvas));
  map.colorSpace = THREE.SRGBColorSpace;
  map.flipY = false;
  if (picture.isCrisp) map.minFilter = map.magFilter = THREE.NearestFilter;
  if (picture.repeats) map.wrapS = map.wrapT = THREE.RepeatWrapping;
  return material;
}

/** A 2D level's art, flat and unlit. With a `Terrain`, it follows the edits. */
export class ArtView extends THREE.Group {
  readonly #art: LiveArt<THREE.Mesh>;
  readonly #materials = new Map<Picture | undefined, THREE.MeshBasicMaterial>();

  constructor(source: LevelInput | Terrain, options: ArtOptions = {}) {
    super();
    const meter = (source instanceof Terrain ? source.level : source).pixels_per_meter;
    this.scale.set(1 / meter, -1 / meter, 1);
    this.#art = new LiveArt<THREE.Mesh>(source, options, {
      add: (...drawn) => this.#addMesh(...drawn),
      move(mesh, { x, y }, angle) {
        mesh.position.set(x, y, 0);
        mesh.rotation.z = angle;
      },
      remove(mesh) {
        mesh.removeFromParent().geometry.dispose();
      },
    });
  }

  /** Call it each frame. It moves the art to its bodies, and scrolls it for the camera. */
  update(camera: THREE.Object3D): void {
    this.#art.update(this.worldToLocal(camera.getWorldPosition(new THREE.Vector3())));
  }

  /** What draws the entity or the moving body of that id. */
  objectsOf(id: string): THREE.Mesh[] {
    return this.#art.itemsOf(id);
  }

  /** Takes it out of its scene, and frees what it holds on the GPU. */
  override dispose(): void {
    super.dispose();
    this.removeFromParent();
    this.#art.dispose();
    for (const material of this.#materials.values()) {
      material.map?.dispose();
      material.dispose();
    }
  }

  #addMesh(art: T.ArtMesh, depth: number, picture: Picture | undefined, uvs: Float32Array) {
    const { positions, colors, count } = art.vertices;
    const spatial = new Float32Array(3 * count);
    for (let i = 0; i < count; i++) spatial.set(positions.subarray(2 * i, 2 * i + 2), 3 * i);
    const geometry = new THREE.BufferGeometry()
      .setIndex(new THREE.BufferAttribute(new Uint32Array(art.triangles), 1))
      .setAttribute("position", new THREE.BufferAttribute(spatial, 3))
      .setAttribute("color", new THREE.BufferAttribute(colors, 4, true))
      .setAttribute("uv", new THREE.BufferAttribute(uvs, 2));
    const material = this.#materials.get(picture) ?? makeMaterial(picture);
    this.#materials.set(picture, material);
    const mesh = new THREE.Mesh(geometry, material);
    mesh.name = art.layer;
    mesh.renderOrder = depth;
    this.add(mesh);
    return mesh;
  }
}
