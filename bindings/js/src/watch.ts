// In Node, loads a level again whenever its designer saves it, or any file that it refers to.
import { GroundworkError } from "./error.js";
import * as layout from "./generated/layouts.js";
import * as raw from "./generated/raw.js";
import { putHost, withHost } from "./host.js";
import { copyLevel } from "./level.js";
import type { Level } from "./level_data.js";
import { Live } from "./live.js";
import { type LoadOptions, loadOptionsOf, startFull } from "./load.js";
import { locate } from "./sources.js";
import type { Wasm } from "./wasm.js";

const POLL_MILLISECONDS = 25;

export interface WatchOptions extends Omit<
  LoadOptions,
  "name" | "files" | "signal" | "onProgress" | "onOpen"
> {
  /** Is given the first level, and then each good save. */
  onLevel: (level: Level) => void;
  /** Is told of a broken save. The watching goes on. */
  onError: (error: GroundworkError) => void;
}

/** It keeps Node running until it is disposed of. */
export class Watcher extends Live {
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #freeOptions: () => void;

  /** @internal */
  constructor(m: Wasm, path: string, { onLevel, onError, ...options }: WatchOptions) {
    const [pointer, freeOptions] = m.lasting(() =>
      withHost(m, putHost(m, options.limits), {}, () => {
        const given = loadOptionsOf(m, options);
        const at = m.put(layout.gw_load_options.sizeof, raw.writeLoadOptions, given);
        return raw.gw_watch_level(m, path, at);
      }),
    );
    super(m, pointer);
    this.#freeOptions = freeOptions;
    this.#timer = setInterval(() => {
      const news = this.#poll();
      if (news instanceof GroundworkError) onError(news);
      else if (news) onLevel(news);
    }, POLL_MILLISECONDS);
  }

  #poll(): Level | GroundworkError | null {
    try {
      if (raw.gw_poll_watcher(this.m, this.pointer) !== "loaded") return null;
      return copyLevel(this.m, raw.gw_watched_level(this.m, this.pointer));
    } catch (error) {
      if (error instanceof GroundworkError) return error;
      throw error;
    }
  }

  override dispose(): void {
    clearInterval(this.#timer);
    super.dispose();
    this.#freeOptions();
  }
}

export async function watchLevel(file: string | URL, options: WatchOptions): Promise<Watcher> {
  const { path, folder } = locate(file, {});
  if (folder)
    throw new TypeError("only a file on disk can be watched; in a page, use the Vite plug-in");
  return new Watcher(await startFull(), path, options);
}
