// Loads and exports levels, away from the page's thread.
import * as gw from "groundwork";
import { messageOf } from "../dom.ts";
import type { Exported, Job, Loaded, Reply } from "./messages.ts";

function reply(message: Reply): void {
  postMessage(message);
}

function load({ source, files, settings }: Job, options: gw.LoadOptions = {}): Promise<gw.Level> {
  return gw.loadLevel(source, {
    ...settings.load,
    ...options,
    files,
    onOpen(path) {
      reply({ type: "opened", path });
    },
    onProgress(done, total) {
      reply({ type: "progress", text: `Procedure ${done} of ${total}`, share: done / total });
    },
  });
}

/** Says that the level wants a file, by its path from the level's folder. */
function want(level: gw.Level, path: string): void {
  reply({ type: "opened", path: (level.files[0] ?? "").replace(/[^/]*$/, "") + path });
}

function problemOf(level: gw.Level, object: string, message: string): gw.Problem {
  const place = { file: level.files[0] ?? "", line: 0, located: false, position: { x: 0, y: 0 } };
  return { ...place, object, message, text: message };
}

/** A volume plays without its models, if they cannot be had. */
async function loadModels(level: gw.Level, problems: gw.Problem[]): Promise<gw.Assets | null> {
  for (const model of new Set(level.entities.map(({ properties }) => properties.model))) {
    if (typeof model === "string") want(level, model);
  }
  try {
    const assets = await gw.loadAssets(level);
    for (const path of assets.files) reply({ type: "opened", path });
    problems.push(...assets.warnings);
    return assets;
  } catch (error) {
    if (!(error instanceof gw.GroundworkError)) throw error;
    problems.push(problemOf(level, "", error.message.replace(/^.*?error: /, "")));
    return null;
  }
}

/** Those of the source's art, and those that generated art would use. */
function pictureSources(level: gw.Level): Set<string> {
  const { images = [], tiles = [], art_meshes: meshes = [] } = level;
  const generated = gw.drawList(level, { generated: true });
  return new Set([...images, ...tiles, ...meshes, ...generated].flatMap((art) => art.source || []));
}

async function loadPictures(level: gw.Level, problems: gw.Problem[]): Promise<Loaded["pictures"]> {
  const pictures: Loaded["pictures"] = new Map();
  const sources = [...pictureSources(level)];
  for (const [index, source] of sources.entries()) {
    const isInline = source.startsWith("data:");
    if (!isInline) want(level, source);
    reply({ type: "progress", text: "Reading pictures", share: index / sources.length });
    try {
      const blob = new Blob([await gw.loadPicture(level, source)]);
      const options = { premultiplyAlpha: "premultiply", colorSpaceConversion: "none" } as const;
      pictures.set(source, await createImageBitmap(blob, options));
    } catch (error) {
      const object = isInline ? "an embedded picture" : source;
      const message =
        error instanceof gw.GroundworkError
          ? "the picture is not among the files; drop it here too"
          : "the browser cannot decode the picture; save it as a PNG";
      problems.push(problemOf(level, object, message));
    }
  }
  return pictures;
}

async function loadToPlay(job: Job): Promise<Loaded> {
  await gw.init();
  reply({ type: "progress", text: `Reading ${job.source}` });
  const start = performance.now();
  const level = await load(job, { art: true, generatedArt: false, navigation: 0 });
  const milliseconds = performance.now() - start;
  const problems = [...level.warnings];
  const assets = level.volume ? await loadModels(level, problems) : null;
  const pictures = level.volume ? new Map<string, never>() : await loadPictures(level, problems);
  return { level: gw.packLevel(level), pictures, assets, problems, milliseconds };
}

/** A budget of triangles holds for the art too. */
function loadToExport(job: Job, options: gw.LoadOptions = {}): Promise<gw.Level> {
  return load(job, { maxArtTriangles: job.settings.mesh.maxTriangles, ...options });
}

/** A scene for Godot 4 has its art even unasked, if that can be loaded. */
async function exportScene(job: Job, level: gw.Level, art: boolean): Promise<Exported> {
  const { output } = job.settings;
  const warnings: string[] = [];
  let assets = art ? await gw.loadAssets(level) : null;
  if (!art && output.godot !== 3) {
    try {
      const painted = await loadToExport(job, { art: true });
      [level, assets] = [painted, await gw.loadAssets(painted)];
    } catch (error) {
      warnings.push(
        `The scene has plain colours, since its art cannot be loaded: ${messageOf(error)}`,
      );
    }
  }
  const scene = gw.makeGodotScene(level, { ...output, assets, art: assets !== null });
  warnings.push(...[...(assets?.warnings ?? []), ...scene.warnings].map(({ text }) => text));
  if (scene.needsAddon) {
    warnings.push(
      "The scene needs Groundwork's add-on. Run the command with --godot-addon to get it.",
    );
  }
  return { bytes: scene.content.slice(), warnings };
}

/** Makes the choices that the command makes, so as to give its bytes. */
async function exportAs(format: gw.Format, job: Job): Promise<Exported> {
  const { load: asked, mesh, output } = job.settings;
  const level = await loadToExport(job);
  reply({ type: "progress", text: `Writing the .${format} file` });
  const art = Boolean(asked.art) || Boolean(asked.generatedArt);
  if (format === "tscn" && !level.volume) return exportScene(job, level, art);
  const isSolid = level.volume !== null || Boolean(mesh.depth) || Boolean(mesh.light);
  if (format === "glb" || format === "tscn" || (format === "png" && isSolid)) {
    const assets = await gw.loadAssets(level);
    const made = gw.makeMesh(level, { ...mesh, assets });
    return {
      bytes: gw.exportMesh(made, level, format, { ...output, art, assets }),
      warnings: [...assets.warnings, ...made.warnings].map(({ text }) => text),
    };
  }
  const assets = format === "lua" || (art && format === "png") ? await gw.loadAssets(level) : null;
  return {
    bytes: gw.exportLevel(level, format, { ...output, art, assets }),
    warnings: assets?.warnings.map(({ text }) => text) ?? [],
  };
}

onmessage = async ({ data: job }: MessageEvent<Job>) => {
  try {
    const result = await (job.format ? exportAs(job.format, job) : loadToPlay(job));
    reply({ type: "done", result });
  } catch (error) {
    reply({ type: "failed", message: messageOf(error) });
  }
};
