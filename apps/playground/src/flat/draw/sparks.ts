// The flash of a blast.
import type { Circle } from "groundwork";
import { add, rotate } from "../../vector.ts";
import type { Pen } from "./pen.ts";

const SECONDS = 0.4;
const SPARK_COUNT = 14;

export class Sparks {
  #bursts: (Circle & { age: number })[] = [];

  burst(crater: Circle): void {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    this.#bursts.push({ ...crater, age: 0 });
  }

  draw(pen: Pen, seconds: number): void {
    for (const burst of this.#bursts) {
      const { center, radius, age } = burst;
      const left = 1 - age / SECONDS;
      pen.ellipse(center, radius * (1.1 - 0.4 * left)).fill(`rgb(255 243 220 / ${left ** 3})`);
      for (let i = 0; i < SPARK_COUNT; i++) {
        const reach = radius * (1.3 + 0.35 * (i % 3)) * (1.3 - left ** 2);
        const at = add(center, rotate({ x: reach, y: 0 }, 2.4 * i + center.x));
        pen.ellipse(at, 0.1 * radius * left).fill(i % 2 ? "#ffc94d" : "#ff7a45");
      }
      burst.age += seconds;
    }
    this.#bursts = this.#bursts.filter(({ age }) => age < SECONDS);
  }
}
