// Loads a level's JSON or a saved volume, which needs none of the importers.
import { GroundworkError } from "./error.js";
import { foldersOfLevels } from "./fetching.js";
import { readLevel } from "./level.js";
import { type Level, packLevel, unpackLevel } from "./level_data.js";
import { nodeFs } from "./node/system.js";
import { locate, type Source, type SourceOptions } from "./sources.js";

type RecipeRunner = (json: Uint8Array) => Level;

const RECIPE_FORMAT = '"groundwork-recipe"';

/** Says what a file is that was not built, where the reader would only tell of its syntax. */
function refuseSource(content: Uint8Array): void {
  const head = new TextDecoder().decode(content.subarray(0, 64));
  if (!/^\s*<|^.PNG/.test(head)) return;
  throw new GroundworkError(
    "bad_input",
    "error: this entry point reads only built levels; build the file with the command or the " +
      "Vite plug-in, or import loadLevel from 'groundwork'",
  );
}

function readBuilt(content: Uint8Array, runRecipe?: RecipeRunner): Level {
  try {
    return readLevel(content);
  } catch (error) {
    refuseSource(content);
    if (!runRecipe || !new TextDecoder().decode(content).includes(RECIPE_FORMAT)) throw error;
    return runRecipe(content);
  }
}

/** With `runRecipe`, it loads recipes too. */
export async function loadBuiltLevel(
  source: Source,
  options: SourceOptions,
  init: () => Promise<void>,
  runRecipe?: RecipeRunner,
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
    const { json, details } = packLevel(readBuilt(content, runRecipe));
    const level = unpackLevel({ json, details: { ...details, url, files: [path] } });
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
