import { byId, element } from "../dom.ts";
import { type Option, OPTION_GROUPS, type OptionValues } from "../options.ts";

function controlOf({ flag: name, type, hint = "", choices = [], max }: Option): HTMLElement {
  if (type === "switch") return element("input", { name, type: "checkbox" });
  if (type === "choice") {
    const items = choices.map((choice) => new Option(choice));
    return element("select", { name }, new Option("by source", ""), ...items);
  }
  const typed = { name, placeholder: hint, spellcheck: false };
  if (type === "lines") return element("textarea", { ...typed, rows: 2 });
  if (type === "text") return element("input", typed);
  const step = type === "integer" ? "1" : "any";
  return element("input", { ...typed, type: "number", step, min: "0", max: String(max ?? "") });
}

function rowOf(option: Option): HTMLElement {
  const className = option.only ? `option ${option.only}-only` : "option";
  return element(
    "label",
    { className, title: `--${option.flag}` },
    option.label,
    controlOf(option),
  );
}

export class OptionPanel {
  readonly #form = byId("options-tab") as HTMLFormElement;
  /** The last that were all valid. */
  values: OptionValues = {};

  constructor(onChange: () => void) {
    for (const [title, options] of Object.entries(OPTION_GROUPS)) {
      const className = options.every(({ only }) => only === "flat") ? "flat-only" : "";
      this.#form.append(
        element("section", { className }, element("h3", {}, title), ...options.map(rowOf)),
      );
    }
    const restore = () => {
      this.set({});
      onChange();
    };
    this.#form.append(element("button", { type: "button", onclick: restore }, "Use the defaults"));
    this.#form.onsubmit = () => false;
    this.#form.onchange = () => {
      if (!this.#form.reportValidity()) return;
      const entries = [...new FormData(this.#form)] as [string, string][];
      this.values = Object.fromEntries(entries.map(([flag, text]) => [flag, text.trim()]));
      onChange();
    };
  }

  set(values: OptionValues): void {
    this.values = values;
    for (const control of this.#form.querySelectorAll<HTMLInputElement>("[name]")) {
      if (control.type === "checkbox") control.checked = control.name in values;
      else control.value = values[control.name] ?? "";
    }
  }
}
