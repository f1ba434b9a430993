import type { Project } from "./project.ts";

/** Notices when a level's files are saved. */
export class Watcher {
  /** Every file that loading has read, or looked for in vain. */
  readonly paths: Set<string>;
  readonly #stamps = new Map<string, string>();

  constructor(source: string) {
    this.paths = new Set([source]);
  }

  /** Whether any has changed, come or gone since the last call. */
  async poll({ stamp }: Project): Promise<boolean> {
    if (!stamp) return false;
    const changes = Array.from(this.paths, async (path) => {
      const now = await stamp(path);
      const before = this.#stamps.get(path) ?? now;
      this.#stamps.set(path, now);
      return before !== now;
    });
    return (await Promise.all(changes)).includes(true);
  }
}
