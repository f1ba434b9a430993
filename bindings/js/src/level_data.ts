// A level is plain data in the shape of its JSON. This part needs no WebAssembly.
import type { LevelJson } from "./generated/level.js";
import type { Problem } from "./generated/types.js";

/** What a level has beside its JSON. These members are not enumerable. */
export interface LevelDetails {
  /** What the designer should look at. */
  readonly warnings: Problem[];
  /** How the source was read: which mode, which layers, and why. */
  readonly notes: string[];
  /** Every file that was read, the source first. */
  readonly files: string[];
  /** The voxels of a recipe, as the content of a .gwv file; else null. */
  readonly volume: Uint8Array | null;
  /** Where it was fetched from, or empty. */
  readonly url: string;
  /** The URL of each picture that a bundler has moved, by its `source`. */
  readonly pictures: Record<string, string>;
  /** By a body's id, its category and mask in decimal, where a number cannot hold them exactly. */
  readonly wideFilters: Record<string, [string, string]>;
}

/** Plain data, which needs no disposing of. */
export type Level = LevelJson & LevelDetails;

/** Functions that take a level also take its bare JSON, as `JSON.parse` or an import gives it. */
export type LevelInput = LevelJson & Partial<LevelDetails>;

/** A level in a form that `postMessage` and `structuredClone` keep whole. */
export interface PackedLevel {
  json: LevelJson;
  details: Partial<LevelDetails>;
}

function detailsOf(level: Partial<LevelDetails>): LevelDetails {
  const { warnings = [], notes = [], files = [], volume = null, url = "" } = level;
  const { pictures = {}, wideFilters = {} } = level;
  return { warnings, notes, files, volume, url, pictures, wideFilters };
}

export function packLevel(level: LevelInput): PackedLevel {
  return { json: level, details: detailsOf(level) };
}

export function unpackLevel({ json, details }: PackedLevel): Level {
  for (const [key, value] of Object.entries(detailsOf(details))) {
    Object.defineProperty(json, key, { value, configurable: true });
  }
  return json as Level;
}
