// The command's options, as one table from which come the controls, the calls and the command line.
import type { ExportOptions, LoadOptions, MeshOptions } from "groundwork";

export interface PlayOptions {
  gravity?: number;
  topDown?: boolean;
  /** In voxels: how far from the eye a volume has full detail. */
  detail?: number;
}

export interface Settings {
  load: LoadOptions;
  mesh: MeshOptions;
  output: ExportOptions;
  play: PlayOptions;
}

/** As typed, by flag. A switch that is on is "on". What is empty or missing has its default. */
export type OptionValues = Record<string, string>;

export type Option = {
  [Call in keyof Settings]: { call: Call; key: keyof Settings[Call] };
}[keyof Settings] & {
  flag: string;
  label: string;
  type: "switch" | "number" | "integer" | "text" | "lines" | "choice";
  /** The default, or an example. */
  hint?: string;
  choices?: string[];
  max?: number;
  /** The one kind of level that it applies to. */
  only?: "flat" | "volume";
};

const SOLID = ["shapes", "outlines", "painted", "auto", "cells", "colors", "alpha", "dark"];

// prettier-ignore
export const OPTION_GROUPS: Record<string, Option[]> = {
  Reading: [
    { flag: "solid", label: "What is solid", call: "load", key: "solid", type: "choice", choices: SOLID, only: "flat" },
    { flag: "scale", label: "Scale", call: "load", key: "scale", type: "number", hint: "1", only: "flat" },
    { flag: "pixels-per-meter", label: "Pixels per metre", call: "load", key: "pixelsPerMeter", type: "number", hint: "32", only: "flat" },
    { flag: "level", label: "LDtk level", call: "load", key: "level", type: "text", hint: "all", only: "flat" },
    { flag: "frame", label: "Aseprite frame", call: "load", key: "frame", type: "text", hint: "1", only: "flat" },
    { flag: "materials", label: "Materials file", call: "load", key: "materials", type: "text", hint: "beside it", only: "flat" },
    { flag: "edits", label: "Edit log", call: "load", key: "edits", type: "text", hint: "none" },
    { flag: "no-tags", label: "Read no tags", call: "load", key: "noTags", type: "switch", only: "flat" },
    { flag: "layer", label: "Only these layers, one a line", call: "load", key: "layers", type: "lines", only: "flat" },
    { flag: "tag", label: "Rules, one a line", call: "load", key: "rules", type: "lines", hint: "class=pickup -> entity=coin", only: "flat" },
  ],
  Shape: [
    { flag: "tolerance", label: "Tolerance", call: "load", key: "tolerance", type: "number", hint: "by source", only: "flat" },
    { flag: "round", label: "Round corners", call: "load", key: "round", type: "number", hint: "0", only: "flat" },
    { flag: "roughen", label: "Roughen", call: "load", key: "roughen", type: "number", hint: "0", only: "flat" },
    { flag: "seed", label: "Seed", call: "load", key: "seed", type: "integer", hint: "default" },
    { flag: "invert", label: "Invert, for a cave", call: "load", key: "invert", type: "switch", only: "flat" },
    { flag: "smooth", label: "Smooth", call: "mesh", key: "smooth", type: "switch", only: "volume" },
  ],
  Play: [
    { flag: "gravity", label: "Gravity", call: "play", key: "gravity", type: "number", hint: "the level's", max: 1000, only: "flat" },
    { flag: "top-down", label: "Seen from above", call: "play", key: "topDown", type: "switch", only: "flat" },
    { flag: "detail", label: "Full detail within", call: "play", key: "detail", type: "number", hint: "by the view", only: "volume" },
  ],
  Downloads: [
    { flag: "art", label: "Add the art", call: "load", key: "art", type: "switch", only: "flat" },
    { flag: "generated-art", label: "Add generated art", call: "load", key: "generatedArt", type: "switch", only: "flat" },
    { flag: "triangles", label: "Add triangles", call: "load", key: "triangles", type: "switch", only: "flat" },
    { flag: "navigation", label: "Add navigation, of radius", call: "load", key: "navigation", type: "number", hint: "none", only: "flat" },
    { flag: "occluders", label: "Add occluders", call: "output", key: "occluders", type: "switch", only: "flat" },
    { flag: "y-up", label: "Point y up", call: "output", key: "yUp", type: "switch", only: "flat" },
    { flag: "depth", label: "Mesh depth", call: "mesh", key: "depth", type: "number", hint: "0", only: "flat" },
    { flag: "bevel", label: "Mesh bevel", call: "mesh", key: "bevel", type: "number", hint: "0", only: "flat" },
    { flag: "chunk", label: "Mesh chunk", call: "mesh", key: "chunk", type: "number", hint: "whole", only: "flat" },
    { flag: "max-triangles", label: "Most triangles", call: "mesh", key: "maxTriangles", type: "integer", hint: "no limit" },
    { flag: "smooth-borders", label: "Smooth borders", call: "mesh", key: "smoothBorders", type: "switch", only: "volume" },
    { flag: "light", label: "Bake light", call: "mesh", key: "light", type: "switch" },
    { flag: "godot", label: "Godot version", call: "output", key: "godot", type: "integer", hint: "4", max: 4, only: "flat" },
  ],
};

const OPTIONS = Object.values(OPTION_GROUPS).flat();

function linesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

function parse({ type }: Option, text: string): unknown {
  if (type === "switch") return true;
  if (type === "number" || type === "integer") return Number(text);
  return type === "lines" ? linesOf(text) : text;
}

export function settingsOf(values: OptionValues): Settings {
  const settings: Settings = { load: {}, mesh: {}, output: {}, play: {} };
  for (const option of OPTIONS) {
    const text = values[option.flag];
    if (text) Object.assign(settings[option.call], { [option.key]: parse(option, text) });
  }
  return settings;
}

/** As a POSIX shell needs it. */
function quote(word: string): string {
  return /^[\w./=,+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The words of the command that builds the same output. It has no use for the options of play. */
export function commandLine(source: string, output: string, values: OptionValues): string[] {
  const flags = OPTIONS.flatMap(({ flag, type, call }) => {
    const text = values[flag];
    if (!text || call === "play") return [];
    if (type === "switch") return [`--${flag}`];
    return linesOf(text).flatMap((line) => [`--${flag}`, line]);
  });
  const path = source.startsWith("-") ? `./${source}` : source;
  return ["groundwork", "build", path, "-o", output, ...flags].map(quote);
}
