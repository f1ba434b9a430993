// Shows an object's tags, as Groundwork understood them.
import type { Level, LevelBody, LevelEntity, LevelJoint } from "groundwork";
import { byId, element } from "../dom.ts";
import type { Selection } from "../game.ts";

type Rows = Record<string, unknown>;

interface Item extends Selection {
  label: string;
  tags(): Rows;
}

/** More than this can be clicked, but are not in the menu. */
const MOST_LISTED = 500;

function tagsOfBody(body: LevelBody): Rows {
  const { name, type, sensor, bullet, group, category, mask, latch } = body;
  const materials = [
    ...body.regions.map(({ material }) => material),
    ...body.chains.flatMap((chain) => chain.materials),
  ];
  return {
    ...{ name, type, material: [...new Set(materials)].join(", "), sensor, bullet },
    ...{ oneway: body.one_way, norotate: body.fixed_rotation, group, category, mask, latch },
    ...body.properties,
  };
}

function tagsOfJoint(joint: LevelJoint, { bodies }: Level): Rows {
  const { name, type, stiffness, damping, motor, min, max, torque, force, collide } = joint;
  const joins = [joint.a, joint.b].map((i) => bodies[i]?.name || bodies[i]?.id).join(" and ");
  return {
    ...{ name, joint: type, joins, stiffness, damping, motor, min, max, torque, force },
    ...{ break: joint.break, collide, ...joint.properties },
  };
}

function tagsOfEntity({ name, kind, layer, x, y, z, properties }: LevelEntity): Rows {
  const at = [x, y, z].flatMap((value) => value?.toFixed(0) ?? []).join(", ");
  return { name, entity: kind, layer, at, ...properties };
}

function itemsOf(level: Level): Item[] {
  const player: Item = { type: "player", id: "", label: "The player", tags: () => ({}) };
  const itemOf = (type: Item["type"], id: string, name: string, tags: () => Rows): Item => ({
    ...{ type, id, tags },
    label: `${name || id} (${type})`,
  });
  return [
    player,
    ...level.bodies.map((b) => itemOf("body", b.id, b.name, () => tagsOfBody(b))),
    ...level.joints.map((j) => itemOf("joint", j.id, j.name, () => tagsOfJoint(j, level))),
    ...level.entities.map((e) => itemOf("entity", e.id, e.name || e.kind, () => tagsOfEntity(e))),
  ];
}

/** A tag that is not set is left out. */
function elementsOf(rows: Rows): HTMLElement[] {
  return Object.entries(rows).flatMap(([key, value]) => {
    if (value === undefined || value === false || value === "") return [];
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return [element("dt", {}, key), element("dd", {}, text)];
  });
}

export class Inspector {
  selection: Item | undefined;
  #items: Item[] = [];
  readonly #menu = element("select", { ariaLabel: "The object to inspect" });
  readonly #list = element("dl");
  /** The rows that play changes, as JSON. */
  #live = "";

  constructor() {
    byId("inspector").append(element("h3", {}, "Tags"), this.#menu, this.#list);
    this.#menu.onchange = () => {
      this.#show(this.#items[Number(this.#menu.value)]);
    };
  }

  setLevel(level: Level, keepSelection: boolean): void {
    this.#items = itemsOf(level);
    this.#show(keepSelection ? this.#find(this.selection) : undefined);
  }

  select(selection: Selection | undefined): void {
    this.#show(this.#find(selection));
    if (!selection) return;
    document.querySelector<HTMLElement>("[aria-controls=level-tab]")?.click();
    byId("inspector").scrollIntoView({ block: "nearest" });
  }

  showLive(rows: Rows): void {
    if (JSON.stringify(rows) === this.#live) return;
    this.#live = JSON.stringify(rows);
    this.#list.replaceChildren(...elementsOf(this.selection?.tags() ?? {}), ...elementsOf(rows));
  }

  #find(wanted: Selection | undefined): Item | undefined {
    return this.#items.find(({ type, id }) => type === wanted?.type && id === wanted.id);
  }

  #show(chosen: Item | undefined): void {
    this.selection = chosen;
    const listed = this.#items.flatMap((item, i) =>
      i < MOST_LISTED || item === chosen
        ? new Option(item.label, String(i), false, item === chosen)
        : [],
    );
    this.#menu.replaceChildren(new Option("Click an object, or choose one", "-1"), ...listed);
    this.#live = "";
    this.showLive({});
  }
}
