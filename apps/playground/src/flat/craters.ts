// Blasts, and the ground that they cut loose.
import type { Circle, EditReport } from "groundwork";
import { distance } from "../vector.ts";
import type { Arena } from "./arena.ts";

export class Craters {
  readonly made: Circle[] = [];
  /** The reports that took each piece of loose ground. Each is also the key of its body. */
  readonly rubble: EditReport[] = [];

  constructor(readonly arena: Arena) {}

  blast(crater: Circle): void {
    const { terrain } = this.arena;
    const { changes, loose } = terrain.carve({ at: crater.center, radius: crater.radius });
    if (changes.length > 0) this.made.push(crater);
    for (const { inside } of loose) this.rubble.push(terrain.take(inside));
  }

  removeFallen(): void {
    const { placed } = this.arena;
    for (const lump of this.rubble) {
      const body = placed.body(lump);
      if (body && this.arena.hasFallen(placed.toLevel(body.translation()))) placed.removeBody(body);
    }
  }

  /** Ground that the same craters cut loose again goes where it had fallen to. */
  resume(earlier: Craters): void {
    const { placed } = this.arena;
    for (const crater of earlier.made) this.blast(crater);
    for (const lump of this.rubble) {
      const same = earlier.rubble.find(
        ({ body }) => body && lump.body && distance(body.origin, lump.body.origin) === 0,
      );
      const [body, was] = [placed.body(lump), same && earlier.arena.placed.body(same)];
      if (body && was) {
        body.setTranslation(placed.toWorld(earlier.arena.placed.toLevel(was.translation())), true);
        body.setRotation(was.rotation(), true);
        body.setLinvel(was.linvel(), true);
      } else if (body && same) {
        placed.removeBody(body);
      }
    }
  }
}
