// The walker's looks: the player of the 2D levels, in the round.
import * as THREE from "three";
import type { Walker } from "./walker.ts";

const INK = 0x3a2438;
const BALL = new THREE.SphereGeometry(1, 20, 14);
const UP = new THREE.Vector3(0, 1, 0);

function ellipsoid(color: number, at: THREE.Vector3Tuple, radii: THREE.Vector3Tuple): THREE.Mesh {
  const mesh = new THREE.Mesh(BALL, new THREE.MeshStandardMaterial({ color, roughness: 0.6 }));
  mesh.position.set(...at);
  mesh.scale.set(...radii);
  mesh.receiveShadow = true;
  return mesh;
}

export class Figure extends THREE.Group {
  readonly #body = new THREE.Group().add(ellipsoid(0xff7a45, [0, 1.02, 0], [0.5, 0.76, 0.46]));
  /** Each with the way that it swings. */
  readonly #limbs = new Map<THREE.Mesh, number>();
  /** The sun's shadows are drawn too seldom for it. This also shows where a jump will end. */
  readonly #shadow = new THREE.Mesh(
    new THREE.CircleGeometry(0.55, 20).rotateX(-Math.PI / 2),
    new THREE.MeshBasicMaterial({ color: 0, opacity: 0.3, transparent: true, depthWrite: false }),
  );
  #pose = "";

  constructor() {
    super();
    for (const side of [-1, 1]) {
      this.#limbs.set(ellipsoid(INK, [0.22 * side, 0.12, 0], [0.17, 0.13, 0.27]), side);
      this.#limbs.set(ellipsoid(0xe8602c, [0.54 * side, 0.85, 0], [0.11, 0.2, 0.12]), -side);
      this.#body.add(
        ellipsoid(0xffffff, [0.16 * side, 1.3, 0.35], [0.14, 0.18, 0.1]),
        ellipsoid(INK, [0.16 * side, 1.3, 0.42], [0.07, 0.1, 0.05]),
      );
    }
    this.add(this.#body.add(...this.#limbs.keys()), this.#shadow);
  }

  /** Returns whether it looks any different. */
  update({ body: { position }, facing, stride, speed, volume }: Walker): boolean {
    const swing = Math.sin(2.2 * stride) * Math.min(speed / 16, 0.35);
    this.position.copy(position);
    this.#body.rotation.y = facing;
    for (const [limb, way] of this.#limbs) limb.position.z = way * swing;

    const below = volume.castRay(
      { ...position, y: position.y + 0.5 },
      { ...position, y: position.y - 30 },
    );
    this.#shadow.visible = below !== null;
    if (below) {
      this.#shadow.position.y = below.point.y - position.y + 0.06;
      this.#shadow.quaternion.setFromUnitVectors(UP, new THREE.Vector3().copy(below.normal));
    }
    const before = this.#pose;
    this.#pose = [...this.position, facing, swing].map((value) => value.toFixed(2)).join();
    return this.#pose !== before;
  }
}
