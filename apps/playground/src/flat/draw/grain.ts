// A pattern of strata and pebbles, for a material that has no texture. Its colour multiplies this.

/** How much of the level the pattern covers before it repeats. */
export const GRAIN_METERS = 8;

const SIDE = 512;

export function grainPicture(): OffscreenCanvas {
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  context.fillStyle = "#f4f4f4";
  context.fillRect(0, 0, SIDE, SIDE);
  context.strokeStyle = "#e2e2e2";
  for (let band = 0; band < 4; band++) {
    context.lineWidth = 14 + 12 * (band % 2);
    context.beginPath();
    for (let x = -16; x <= SIDE + 16; x += 8) {
      const wave = Math.sin((2 * Math.PI * x * (1 + (band % 2))) / SIDE + 2 * band);
      context.lineTo(x, (band + 0.5) * (SIDE / 4) + 12 * wave);
    }
    context.stroke();
  }
  // Steps of irrational shares spread the pebbles evenly, and in no rows.
  for (let i = 0; i < 70; i++) {
    const place = (share: number) => 10 + ((i * share) % 1) * (SIDE - 20);
    const radius = 2.5 + ((i * 7) % 6);
    context.fillStyle = i % 3 ? "#d6d6d6" : "#ffffff";
    context.beginPath();
    context.ellipse(place(0.754878), place(0.56984), radius, 0.7 * radius, i, 0, 2 * Math.PI);
    context.fill();
  }
  return canvas;
}
