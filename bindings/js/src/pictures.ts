import { GroundworkError } from "./error.js";
import { folderOfLevel, withFiles } from "./fetching.js";
import * as raw from "./generated/raw.js";
import * as layout from "./generated/layouts.js";
import type { LevelInput } from "./level_data.js";
import { hasImporters, library } from "./library.js";
import { nodeFs } from "./node/system.js";
import { fetchBytes, type SourceOptions } from "./sources.js";

/** Without the importers, a picture is taken as it lies, so it cannot be an Aseprite file. */
async function readPlainly(level: LevelInput, source: string, options: SourceOptions) {
  const folder = folderOfLevel(level, options);
  const beside = level.files?.[0]?.replace(/[^/\\]*$/, "") ?? "";
  for (const path of new Set([beside + (level.asset_folder ?? "") + source, beside + source])) {
    const bytes = folder
      ? await folder.read(path, options.signal)
      : await nodeFs()
          .promises.readFile(path)
          .catch(() => null);
    if (bytes) return bytes;
  }
  return null;
}

/**
 * The PNG or JPEG file of a picture that the level names, such as the `source` of a mesh, an image or
 * a tile. `createImageBitmap(new Blob([bytes]))` decodes it.
 */
export async function loadPicture(
  level: LevelInput,
  source: string,
  options: SourceOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const moved = Object.hasOwn(level.pictures ?? {}, source) ? level.pictures?.[source] : undefined;
  let bytes: Uint8Array | null;
  if (moved !== undefined || source.startsWith("data:")) {
    bytes = await fetchBytes(moved ?? source, options.signal);
  } else if (hasImporters(library())) {
    const m = library();
    const paths = { files: level.files, assetFolder: level.asset_folder };
    bytes = await withFiles(m, { ...options, folder: folderOfLevel(level, options) }, () =>
      raw.gw_load_picture(m, m.put(layout.gw_level.sizeof, raw.writeLevel, paths), source),
    );
  } else {
    bytes = await readPlainly(level, source, options);
  }
  if (bytes) return bytes as Uint8Array<ArrayBuffer>;
  throw new GroundworkError(
    "file_error",
    `${source}: error: there is no such file; check the path`,
  );
}
