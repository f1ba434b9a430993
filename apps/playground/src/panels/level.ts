// What was found in the level: its counts, problems and materials.
import type { LevelMaterial, Problem, Vec2 } from "groundwork";
import { byId, element } from "../dom.ts";
import type { Playable } from "../game.ts";
import { nameOf } from "../loading/project.ts";

const MOST_LISTED = 200;

/** The first is the one that is open. */
export function showSources(paths: string[], choose: (path: string) => void): void {
  const select = byId("sources") as HTMLSelectElement;
  select.replaceChildren(...paths.map((path) => new Option(path, path)));
  select.hidden = paths.length < 2;
  select.onchange = () => {
    choose(select.value);
  };
}

function problemRow(problem: Problem, index: number, show: (place: Vec2) => void): HTMLElement {
  const { file, line, object, message, located, position } = problem;
  const place = [nameOf(file) + (line > 0 ? `:${line}` : ""), object].filter(Boolean).join(" · ");
  const parts = [
    element("b", {}, String(index + 1)),
    element("span", {}, message, element("small", {}, place)),
  ];
  const className = "problem";
  return located
    ? element(
        "button",
        { className, title: "Show it", onclick: show.bind(null, position) },
        ...parts,
      )
    : element("div", { className }, ...parts);
}

function materialChip({ name, color, friction, restitution, density }: LevelMaterial): HTMLElement {
  const swatch = element("i");
  swatch.style.backgroundColor = color;
  const title = `friction ${friction}, restitution ${restitution}, density ${density}`;
  return element("span", { title }, swatch, name);
}

export function showLevel(name: string, playable: Playable, show: (place: Vec2) => void): void {
  const { level, problems, milliseconds } = playable;
  const [left, top, right, bottom] = level.bounds;
  const size = level.volume
    ? "Voxels"
    : `${Math.round(right - left)} × ${Math.round(bottom - top)} pixels`;
  byId("title").textContent = name;
  byId("summary").textContent = `${size} · loaded in ${Math.ceil(milliseconds)} ms`;

  const { bodies, joints, entities, materials } = level;
  const pieces = bodies.reduce((sum, body) => sum + body.pieces.length, 0);
  const counts: Record<string, number> = level.volume
    ? { materials: materials.length, entities: entities.length }
    : { bodies: bodies.length, pieces, joints: joints.length, entities: entities.length };
  byId("counts").replaceChildren(
    ...Object.entries(counts).map(([noun, count]) =>
      element(
        "div",
        {},
        element("strong", {}, count.toLocaleString("en")),
        element("small", {}, noun),
      ),
    ),
  );

  const unlisted = problems.length - MOST_LISTED;
  byId("problems").replaceChildren(
    element("h3", {}, "Problems"),
    ...problems.slice(0, MOST_LISTED).map((problem, i) => problemRow(problem, i, show)),
    ...(unlisted > 0 ? [element("p", {}, `And ${unlisted} more.`)] : []),
    ...(problems.length === 0 ? [element("p", { className: "fine" }, "None found.")] : []),
  );
  byId("materials").replaceChildren(
    element("h3", {}, "Materials"),
    element("div", { className: "chips" }, ...materials.slice(0, MOST_LISTED).map(materialChip)),
  );
  byId("notes").replaceChildren(
    ...(level.notes.length > 0 ? [element("h3", {}, "How it was read")] : []),
    ...level.notes.map((note) => element("p", {}, note)),
  );
}
