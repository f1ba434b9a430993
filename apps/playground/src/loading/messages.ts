// What the page and its worker say to each other.
import type { Assets, Format, PackedLevel, Problem } from "groundwork";
import type { Settings } from "../options.ts";

export interface Job {
  source: string;
  files: Map<string, Blob>;
  settings: Settings;
  /** The file to make. Without it, the level is loaded to be played. */
  format?: Format;
}

export interface Loaded {
  level: PackedLevel;
  /** By their `source`, with alpha premultiplied. */
  pictures: Map<string, ImageBitmap>;
  /** A volume's models. */
  assets: Assets | null;
  problems: Problem[];
  milliseconds: number;
}

export interface Exported {
  bytes: Uint8Array<ArrayBuffer>;
  warnings: string[];
}

export type Progress =
  { type: "opened"; path: string } | { type: "progress"; text: string; share?: number };

export type Reply =
  Progress | { type: "done"; result: Loaded | Exported } | { type: "failed"; message: string };
