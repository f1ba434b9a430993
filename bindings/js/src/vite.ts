// A Vite plug-in: `import level from "./meadow.svg?level"` gives the level, built ahead of time.
import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Plugin, ViteDevServer } from "vite";
import {
  GroundworkError,
  type Level,
  loadLevel,
  type LoadOptions,
  loadPicture,
  packLevel,
} from "./index.js";

/** For every level, or by the path of its source. */
export type PluginOptions = LoadOptions | ((path: string) => LoadOptions);

function sourceOf(id: string): { path: string; query: URLSearchParams } | null {
  const mark = id.indexOf("?");
  const query = new URLSearchParams(mark < 0 ? "" : id.slice(mark));
  return query.getAll("level").includes("") ? { path: id.slice(0, mark), query } : null;
}

function valueOf(text: string): unknown {
  try {
    return text === "" || JSON.parse(text);
  } catch {
    return text;
  }
}

/** `?art&scale=2&layers=Walls&layers=Floor&level` */
function optionsOf(query: URLSearchParams): LoadOptions {
  for (const key of ["import", "t"]) query.delete(key); // Vite's own
  query.delete("level", "");
  const keys = [...query.keys()];
  const entries = keys.map((key): [string, unknown] => {
    const text = query.get(key) ?? "";
    if (key === "layers" || key === "rules") return [key, query.getAll(key)];
    return [key, key === "frame" || key === "level" ? text : valueOf(text)];
  });
  return Object.fromEntries(entries);
}

function picturesOf(level: Level): Set<string> {
  const art = [level.images, level.tiles, level.art_meshes].flatMap(
    (list) => list ?? ([] as { source?: string }[]),
  );
  const textured = level.materials.flatMap((material) => [material, ...(material.edge_art ?? [])]);
  const names = [...art.map(({ source }) => source), ...textured.map(({ texture }) => texture)];
  return new Set(
    names.filter((name): name is string => Boolean(name && !name.startsWith("data:"))),
  );
}

function base64(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString("base64");
}

/** The paths of the machine that built it stay out of the module. `pictures` are expressions. */
function moduleOf(level: Level, pictures: Map<string, string>): string {
  const { wideFilters } = packLevel(level).details;
  const urls = [...pictures].map(([source, url]) => `[${JSON.stringify(source)}]: ${url}`);
  const volume =
    level.volume && `Uint8Array.from(atob("${base64(level.volume)}"), (c) => c.charCodeAt(0))`;
  return `import { unpackLevel } from "groundwork/runtime";
export default unpackLevel({
  json: JSON.parse(${JSON.stringify(JSON.stringify(level))}),
  details: { pictures: { ${urls.join(", ")} }, volume: ${volume ?? "null"}, wideFilters: ${JSON.stringify(wideFilters)} },
});
`;
}

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.mtimeMs} ${stats.size}` : "";
}

/**
 * Vite's watcher drops a change that comes within 50 ms of another, as when an editor empties a file
 * and then writes it. So each file that has changed is looked at again, a little later.
 */
function catchDroppedChanges({ watcher }: ViteDevServer, files: ReadonlySet<string>): void {
  watcher.on("change", (path) => {
    if (!files.has(resolve(path))) return;
    const stamp = stampOf(path);
    setTimeout(() => stampOf(path) !== stamp && watcher.emit("change", path), 100).unref();
  });
}

export default function groundwork(given: PluginOptions = {}): Plugin {
  let isBuild = false;
  const files = new Set<string>();
  return {
    name: "groundwork",
    enforce: "pre",
    // Bundling the package ahead would part its modules from their WebAssembly.
    config: () => ({ optimizeDeps: { exclude: ["groundwork"] } }),
    configResolved(config) {
      isBuild = config.command === "build";
    },
    configureServer(server) {
      catchDroppedChanges(server, files);
    },
    load: {
      order: "pre",
      async handler(id) {
        const source = sourceOf(id);
        if (!source) return null;
        const options = typeof given === "function" ? given(source.path) : given;
        // A file that was looked for in vain is watched too, so that making it counts as a save.
        const onOpen = (path: string) => {
          files.add(resolve(path));
          this.addWatchFile(resolve(path));
        };
        try {
          const level = await loadLevel(source.path, {
            ...options,
            ...optionsOf(source.query),
            onOpen,
          });
          for (const warning of level.warnings) this.warn(warning.text);
          const pictures = new Map<string, string>();
          for (const name of picturesOf(level)) {
            const bytes = await loadPicture(level, name, { onOpen }).catch((error: unknown) => {
              this.warn(error instanceof Error ? error.message : String(error));
            });
            if (!bytes) continue;
            const asset =
              isBuild &&
              this.emitFile({
                type: "asset",
                name: basename(name).replace(/\.ase(prite)?$/, ".png"),
                source: bytes,
              });
            pictures.set(
              name,
              asset ? `import.meta.ROLLUP_FILE_URL_${asset}` : `"data:;base64,${base64(bytes)}"`,
            );
          }
          return { code: moduleOf(level, pictures), map: { mappings: "" }, moduleType: "js" };
        } catch (error) {
          if (!(error instanceof GroundworkError)) throw error;
          const loc = { file: error.file || source.path, line: error.line || 1, column: 0 };
          return this.error({ message: error.message, id: loc.file, loc, stack: "" });
        }
      },
    },
  };
}
