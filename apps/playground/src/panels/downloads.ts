import type { Format } from "groundwork";
import { byId, element } from "../dom.ts";

const OUTPUTS: [format: Format, title: string, use: string, className?: string][] = [
  ["json", "The level", "Plain data, for any engine"],
  ["glb", "A mesh", "glTF, for Blender, three or Unity"],
  ["tscn", "A Godot scene", "Colliders, art and entities"],
  ["lua", "Lua tables", "For LÖVE", "flat-only"],
  ["gwv", "The voxels", "To load without running the recipe", "volume-only"],
  ["svg", "A drawing", "Of the colliders, joints and entities", "flat-only"],
  ["png", "A picture", "Of the colliders, the art or the mesh"],
];

export class DownloadPanel {
  readonly #warnings = element("section");

  constructor(download: (format: Format) => void) {
    const buttons = OUTPUTS.map(([format, title, use, className = ""]) =>
      element(
        "button",
        { className: `download ${className}`, onclick: download.bind(null, format) },
        element("code", {}, `.${format}`),
        element("span", {}, title, element("small", {}, use)),
      ),
    );
    const note = "Each has the bytes that the command below writes. Your craters are not in them.";
    byId("downloads-tab").append(
      element("section", {}, ...buttons, element("p", {}, note)),
      this.#warnings,
    );
  }

  /** Those of the last download. */
  showWarnings(warnings: string[]): void {
    this.#warnings.replaceChildren(
      ...warnings.map((text) =>
        element("div", { className: "problem" }, element("b", {}, "!"), text),
      ),
    );
  }
}
