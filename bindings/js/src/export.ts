// A level as JSON, a Godot scene, a saved volume or a picture; and a mesh as glTF or a picture.
import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import { withLevel } from "./level.js";
import type { LevelInput } from "./level_data.js";
import { fullLibrary } from "./library.js";
import type { BytesInput } from "./marshal.js";

type Options = T.ExportOptions;
type Bytes = Uint8Array<ArrayBuffer>;

/** The format that a path's extension names. */
export function formatOfPath(path: string): T.Format {
  return raw.gw_format_of_path(fullLibrary(), path);
}

/** The bytes that the command would write. "svg" and "png" are pictures of the colliders. */
export function exportLevel(level: LevelInput, format: T.Format, options: Options = {}): Bytes {
  const m = fullLibrary();
  return withLevel(m, level, (at) => raw.gw_export_level(m, at, format, options)) as Bytes;
}

/** `level` is the one that the mesh was made of, and gives the nodes their `extras`. */
export function exportMesh(
  mesh: T.Mesh,
  level: LevelInput,
  format: "glb" | "png" | "tscn",
  options: Options = {},
): Bytes {
  const m = fullLibrary();
  return withLevel(m, level, (at) => raw.gw_export_mesh(m, mesh, at, format, options)) as Bytes;
}

/** A Godot scene, with warnings of what Godot cannot express. */
export function makeGodotScene(level: LevelInput, options: Options = {}): T.GodotScene {
  const m = fullLibrary();
  return withLevel(m, level, (at) => raw.gw_make_godot_scene(m, at, options));
}

/** In Node, whether the Godot project of a scene at that path has this version of the add-on. */
export function hasGodotAddon(scenePath: string): boolean {
  return raw.gw_has_godot_addon(fullLibrary(), scenePath);
}

/** In Node, writes the add-on into that project. */
export function saveGodotAddon(scenePath: string): void {
  raw.gw_save_godot_addon(fullLibrary(), scenePath);
}

/** What a scene for Godot 3 loses of each joint, as "what is wrong; what to do"; or null. */
export function godotShortfalls(level: LevelInput): (string | null)[] {
  const m = fullLibrary();
  const joints = withLevel(m, level, (at) => raw.readLevelJoints(m, at));
  return joints.map((joint) => raw.gw_godot_shortfall(m, joint));
}

/** In Node, writes a file that appears whole or not at all, and never replaces a source. */
export function saveLevel(level: LevelInput, path: string, options: Options = {}): void {
  const m = fullLibrary();
  withLevel(m, level, (at) => {
    raw.gw_save_level(m, at, path, options);
  });
}

/** The same for a mesh. */
export function saveMesh(
  mesh: T.Mesh,
  level: LevelInput,
  path: string,
  options: Options = {},
): void {
  const m = fullLibrary();
  withLevel(m, level, (at) => {
    raw.gw_save_mesh(m, mesh, at, path, options);
  });
}

/** The same for any bytes. */
export function saveBytes(content: BytesInput, path: string): void {
  raw.gw_save_bytes(fullLibrary(), content, path);
}

/** In Node, throws unless a file could be saved at the path, replacing none of `protectedFiles`. */
export function checkDestination(path: string, protectedFiles: readonly string[] = []): void {
  raw.gw_check_destination(fullLibrary(), path, protectedFiles);
}

/** The word that `typed` is most likely a typo of, or else the start of; or null. */
export function suggestWord(typed: string, words: readonly string[]): string | null {
  return raw.gw_suggest_word(fullLibrary(), typed, words);
}
