import { byId, element } from "../dom.ts";

/** With the keys that switch them. src/flat/draw has what they show. */
const OVERLAYS = {
  pieces: "1",
  chains: "2",
  triangles: "3",
  chunks: "4",
  joints: "5",
  navigation: "7",
  sight: "8",
  "generated art": "t",
};
/** What the toolbar's buttons switch together. */
const GROUPS = [
  { button: "colliders", key: "c", names: ["pieces", "chains", "joints"] },
  { button: "paths", key: "v", names: ["navigation", "sight"] },
];

export class OverlayPanel {
  readonly shown = new Set<string>();
  readonly #boxes = new Map<string, HTMLInputElement>();

  constructor() {
    const labels = Object.entries(OVERLAYS).map(([name, key]) => {
      const box = element("input", { type: "checkbox", onchange: () => this.type(key) });
      this.#boxes.set(name, box);
      return element("label", { title: key.toUpperCase() }, box, name);
    });
    byId("overlays").append(
      element("h3", {}, "Show"),
      element("div", { className: "chips" }, ...labels),
    );
  }

  /** Returns whether the key is one of its own. */
  type(key: string): boolean {
    const own = Object.entries(OVERLAYS).flatMap(([name, other]) => (other === key ? name : []));
    const names = GROUPS.find((group) => group.key === key)?.names ?? own;
    const wasShown = names.some((name) => this.shown.has(name));
    for (const name of names) this.shown[wasShown ? "delete" : "add"](name);
    this.#showControls();
    return names.length > 0;
  }

  hideAll(): void {
    this.shown.clear();
    this.#showControls();
  }

  #showControls(): void {
    for (const [name, box] of this.#boxes) box.checked = this.shown.has(name);
    for (const group of GROUPS) {
      byId(group.button).ariaPressed = String(group.names.some((name) => this.shown.has(name)));
    }
  }
}
