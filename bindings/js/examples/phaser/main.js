// A level with its art and mechanisms, in Phaser's own Matter physics.
import { loadLevel } from "groundwork";
import { addLevel, preloadLevel } from "groundwork/phaser";
import Phaser from "phaser";

const file = new URLSearchParams(location.search).get("level") ?? "meadow.svg";
const output = document.querySelector("output");

class Play extends Phaser.Scene {
  preload() {
    preloadLevel(this, "level", loadLevel(file, { art: true }));
  }

  create() {
    const { level, terrain, bodies } = addLevel(this, "level");
    const [left, top, right, bottom] = level.bounds;
    const camera = this.cameras.main;
    camera.setZoom(Math.min(camera.width / (right - left), camera.height / (bottom - top)));
    camera.centerOn((left + right) / 2, (top + bottom) / 2);

    this.input.on("pointerdown", (/** @type {Phaser.Input.Pointer} */ pointer) => {
      const { loose } = terrain.carve({ at: [pointer.worldX, pointer.worldY], radius: 32 });
      for (const { inside } of loose) terrain.take(inside);
    });

    const start = level.entities.find(({ kind }) => kind === "start") ?? { x: left + 64, y: top };
    const ball = this.add.circle(start.x, start.y, 10, 0xe8452c);
    this.matter.add.gameObject(ball, { shape: "circle" });
    const keys = this.input.keyboard?.createCursorKeys();
    this.events.on("update", () => {
      const way = Number(keys?.right.isDown) - Number(keys?.left.isDown);
      const body = /** @type {MatterJS.BodyType} */ (ball.body);
      if (way) this.matter.body.setAngularVelocity(body, 0.3 * way);
      const { x, y } = bodies.toLevel(ball);
      if (output) output.value = `The ball is at ${x.toFixed()}, ${y.toFixed()}.`;
    });
  }
}

new Phaser.Game({
  type: Phaser.WEBGL,
  canvas: document.querySelector("canvas") ?? undefined,
  width: 800,
  height: 450,
  backgroundColor: "#cfe8ff",
  // Multisampling smooths the edges of a drawing, but shows lines between tiles.
  render: { antialiasGL: file.endsWith(".svg") },
  physics: { default: "matter" },
  scene: Play,
});
