// Loads a level's JSON or a saved volume, which needs none of the importers.
import { GroundworkError } from "./error.js";
import { foldersOfLevels } from "./fetching.js";
import * as raw from "./generated/raw.js";
import { takeLevel } from "./level.js";
import type { Level } from "./level_data.js";
import { library } from "./library.js";
import { nodeFs } from "./node/system.js";
import { locate, type Source, type SourceOptions } from "./sources.js";

export async function loadBuiltLevel(
  source: Source,
  options: SourceOptions,
  init: () => Promise<void>,
): Promise<Level> {
  const { path, folder, url } = locate(source, options);
  const reading =
    folder?.read(path, options.signal) ??
    nodeFs()
      .promises.readFile(path)
      .catch(() => null);
  const [content] = await Promise.all([reading, init()]);
  if (!content) {
    throw new GroundworkError(
      "file_error",
      `${path}: error: there is no such file; check the path`,
    );
  }
  try {
    const level = takeLevel(library(), raw.gw_read_level(library(), content), {
      url,
      files: [path],
    });
    if (folder) foldersOfLevels.set(level.files, folder);
    return level;
  } catch (error) {
    if (!(error instanceof GroundworkError)) throw error;
    const place = error.line > 0 ? `${path}:${error.line}` : path;
    throw new GroundworkError(
      error.status,
      error.message.replace(/^.*?(?=error: )/, () => `${place}: `),
      error.line,
    );
  }
}
