// What the game makes of a level's entities.
import type { Level, LevelEntity, Vec2 } from "groundwork";
import { subtract } from "../vector.ts";
import type { Arena } from "./arena.ts";

export function isKind(entity: LevelEntity, ...kinds: string[]): boolean {
  return kinds.includes(entity.kind.toLowerCase());
}

function isStart(entity: LevelEntity): boolean {
  return isKind(entity, "start", "player", "playerstart", "spawn");
}

/** A map has properties of its own. In any source, they may stand on the start. */
export function settingOf(level: Level, key: string): number | undefined {
  const owners = [level, ...level.entities.filter(isStart)];
  const value = owners.map(({ properties }) => properties?.[key]).find((v) => v !== undefined);
  return typeof value === "number" || typeof value === "boolean" ? Number(value) : undefined;
}

/** Without a start, the first floor from the top, near the middle. */
export function startOf({ level, bounds, terrain, materials, meter }: Arena): Vec2 {
  const start = level.entities.find(isStart);
  if (start) return start;
  const size = subtract(bounds.max, bounds.min);
  for (let column = 0; column < 32; column++) {
    const x = bounds.min.x + size.x * (0.5 + ((column % 2 ? -1 : 1) * column) / 66);
    for (let row = 0; row < 8; row++) {
      const from = { x, y: bounds.min.y + (size.y * (row + 0.1)) / 8 };
      const hit = terrain.sweepCircle(from, { x, y: bounds.max.y }, 0.6 * meter);
      const isFloor = hit && hit.fraction > 0 && hit.normal.y < -0.8;
      if (isFloor && !materials[hit.material]?.deadly) return hit.center;
    }
  }
  return { x: bounds.min.x + size.x / 2, y: bounds.min.y + size.y / 2 };
}

/** The coins, gems and goals that the player has touched. */
export class Pickups {
  readonly collected = new Set<string>();
  readonly #all: LevelEntity[];

  constructor(readonly arena: Arena) {
    this.#all = arena.level.entities.filter((entity) => isKind(entity, "coin", "gem", "goal"));
  }

  /** Returns those that are newly touched. */
  touch(at: Vec2): LevelEntity[] {
    const { meter } = this.arena;
    const touched = this.#all.filter(
      ({ id, x, y, width, height }) =>
        Math.abs(x - at.x) <= width / 2 + 0.6 * meter &&
        Math.abs(y - at.y) <= height / 2 + 0.9 * meter &&
        !this.collected.has(id),
    );
    for (const { id } of touched) this.collected.add(id);
    return touched;
  }

  /** A goal stays where it is. */
  isGone(entity: LevelEntity): boolean {
    return this.collected.has(entity.id) && !isKind(entity, "goal");
  }

  get score(): string {
    const coins = this.#all.filter((entity) => !isKind(entity, "goal"));
    return `${coins.filter((coin) => this.isGone(coin)).length} of ${coins.length}`;
  }
}
