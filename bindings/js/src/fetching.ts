// The library reads files at once, and a browser gives them later. So a call that asks for a file
// that has not come yet is cancelled, and made again when it has.
import * as layout from "./generated/layouts.js";
import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import { putHost, withHost } from "./host.js";
import type { LevelInput } from "./level_data.js";
import { isNode } from "./node/system.js";
import { type Folder, folderOfFiles, folderOfUrl, type SourceOptions } from "./sources.js";
import type { Callbacks, Wasm } from "./wasm.js";

export interface Fetching extends Pick<SourceOptions, "signal" | "onOpen"> {
  /** Null for the disk. */
  folder: Folder | null;
  limits?: T.Limits | undefined;
  callbacks?: Callbacks;
}

/** The files with which each level was loaded, so that its pictures can be found there too. */
export const foldersOfLevels = new WeakMap<object, Folder>();

export function folderOfLevel(level: LevelInput, { files }: SourceOptions): Folder | null {
  if (files) return folderOfFiles(files);
  const known = foldersOfLevels.get(level.files ?? level);
  if (level.url) return known ?? folderOfUrl(new URL(level.url));
  return known ?? (isNode ? null : folderOfFiles({}));
}

/** `call` reads files through the library. `discard` frees a result that lacked some. */
export async function withFiles<R>(
  m: Wasm,
  { folder, signal, limits, onOpen, callbacks }: Fetching,
  call: () => R,
  discard?: (result: R) => void,
): Promise<R> {
  const known = new Map<string, Uint8Array | null>();
  const wanted = new Set<string>();
  const attempt = () => {
    const host = putHost(m, limits);
    const extension = m.allocate(layout.gw_host_extension.sizeof);
    raw.gw_init_host_extension(m, extension, layout.gw_host_extension.sizeof);
    m.setU32(host + layout.gw_host.reserved, extension);
    m.c.useObserver(host);
    if (folder) m.c.useFiles(host, extension);
    m.c.useCancelFlag(extension, m.cancelFlag);
    const read = (path: string) => {
      if (!known.has(path)) {
        wanted.add(path);
        m.setBool(m.cancelFlag, true);
      }
      return known.get(path) ?? null;
    };
    const list = (path: string) => folder?.list?.(path) ?? null;
    return withHost(m, host, { ...callbacks, read, list, opening: onOpen }, call);
  };
  for (;;) {
    signal?.throwIfAborted();
    try {
      const result = m.scoped(attempt);
      if (wanted.size === 0) return result;
      discard?.(result);
    } catch (error) {
      if (wanted.size === 0) throw error;
    } finally {
      m.setBool(m.cancelFlag, false);
    }
    const fetching = [...wanted].map(async (path) => {
      known.set(path, (await folder?.read(path, signal)) ?? null);
    });
    wanted.clear();
    await Promise.all(fetching);
  }
}
