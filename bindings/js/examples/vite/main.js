import { init, makeBall, Terrain } from "groundwork/runtime";
import level from "./hill.svg?level";

await init();
const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const ball = makeBall(
  level.entities.find(({ kind }) => kind === "start"),
  10,
);
let terrain;

function play(next) {
  terrain?.dispose();
  terrain = new Terrain(next);
  document.querySelector("output").value = `${next.bodies[0].regions.length} regions`;
}

function draw() {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  for (const [index, { color }] of terrain.materials().entries()) {
    pen.beginPath();
    for (const { rings, material } of terrain.chunks().flatMap(({ regions }) => regions)) {
      for (const ring of material === index ? rings : []) {
        pen.moveTo(ring[0], ring[1]);
        for (let i = 2; i < ring.length; i += 2) pen.lineTo(ring[i], ring[i + 1]);
      }
    }
    pen.fillStyle = `rgb(${color.r} ${color.g} ${color.b})`;
    pen.fill();
  }
  pen.beginPath();
  pen.arc(ball.position.x, ball.position.y, ball.radius, 0, 2 * Math.PI);
  pen.fillStyle = "#d9480f";
  pen.fill();
}

let last = performance.now();
function frame() {
  const now = performance.now();
  terrain.stepBall(ball, Math.min(now - last, 100) / 1000);
  last = now;
  draw();
  requestAnimationFrame(frame);
}

canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const scale = canvas.width / canvas.clientWidth;
  terrain.carve({ at: [offsetX * scale, offsetY * scale], radius: 30 });
});

// Without this, a save reloads the whole page.
import.meta.hot?.accept("./hill.svg?level", (saved) => saved && play(saved.default));

play(level);
frame();
