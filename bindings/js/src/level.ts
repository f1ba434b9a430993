// Levels cross to and from the library as their JSON, which keeps all that edits and meshes need.
// So a level holds none of the library's memory, and a game may change it before it is used.
import * as layout from "./generated/layouts.js";
import type * as Json from "./generated/level.js";
import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import { type Level, type LevelDetails, type LevelInput, unpackLevel } from "./level_data.js";
import { library } from "./library.js";
import { using } from "./live.js";
import type { BytesInput } from "./marshal.js";
import type { Pointer, Wasm } from "./wasm.js";

const isWide = (bits = 0) => !Number.isSafeInteger(bits);

function wideFiltersOf(m: Wasm, at: Pointer, json: Json.LevelJson): LevelDetails["wideFilters"] {
  const bodies = m.u32(at + layout.gw_level.bodies);
  const { category, mask } = layout.gw_body;
  const entries = json.bodies.flatMap((body, i): [string, [string, string]][] => {
    if (!isWide(body.category) && !isWide(body.mask)) return [];
    const own = m.u32(bodies + 4 * i);
    return [[body.id, [String(m.u64(own + category)), String(m.u64(own + mask))]]];
  });
  return Object.fromEntries(entries);
}

function textOf(level: LevelInput): string {
  const wide = level.wideFilters ?? {};
  // No text of a level holds a zero byte, so one can mark the digits that must lose their quotes.
  const exact = (bits: number | undefined, digits: string) => (isWide(bits) ? `\0${digits}` : bits);
  const bodies = level.bodies.map((body) => {
    const digits = Object.hasOwn(wide, body.id) ? wide[body.id] : undefined;
    if (!digits) return body;
    return {
      ...body,
      category: exact(body.category, digits[0]),
      mask: exact(body.mask, digits[1]),
    };
  });
  const text = JSON.stringify({ ...level, bodies });
  return Object.keys(wide).length > 0 ? text.replace(/"\\u0000(\d+)"/g, "$1") : text;
}

/** Copies a level out of the library's memory. */
export function copyLevel(m: Wasm, at: Pointer, details: Partial<LevelDetails> = {}): Level {
  const json = JSON.parse(new TextDecoder().decode(raw.gw_write_level(m, at))) as Json.LevelJson;
  const volume = raw.readLevelVolume(m, at)
    ? using(m, raw.gw_make_volume(m, at, {}), (made) => raw.gw_write_volume(m, made))
    : null;
  return unpackLevel({
    json,
    details: {
      warnings: raw.readLevelWarnings(m, at),
      notes: raw.readLevelNotes(m, at),
      files: raw.readLevelFiles(m, at),
      wideFilters: wideFiltersOf(m, at, json),
      volume,
      ...details,
    },
  });
}

/** Copies it out, and frees it. */
export function takeLevel(m: Wasm, at: Pointer, details?: Partial<LevelDetails>): Level {
  return using(m, at, () => copyLevel(m, at, details));
}

/** What a level that was made from another keeps of it. */
export function originOf(level: LevelInput): Partial<LevelDetails> {
  const { warnings, notes, files, url, pictures } = level;
  return { warnings, notes, files, url, pictures };
}

/** Copies a level into the library's memory. The caller frees it. */
export function openLevel(m: Wasm, level: LevelInput): Pointer {
  if (!Array.isArray((level as Partial<LevelInput> | undefined)?.bodies)) {
    throw new TypeError("expected a level; await loadLevel() for one");
  }
  return raw.gw_read_level(m, level.volume ?? textOf(level));
}

/** Lends the work a copy that also has the level's warnings and files. */
export function withLevel<R>(m: Wasm, level: LevelInput, work: (at: Pointer) => R): R {
  return using(m, openLevel(m, level), (at) =>
    m.scoped(() => {
      raw.writeLevel(m, at, { warnings: level.warnings, notes: level.notes, files: level.files });
      return work(at);
    }),
  );
}

/** Reads and checks a level's JSON, or a saved volume. */
export function readLevel(content: BytesInput): Level {
  const m = library();
  return takeLevel(m, raw.gw_read_level(m, content));
}

/** The level's JSON, with the bytes that the command would write. */
export function writeLevel(level: LevelInput): string {
  const m = library();
  return new TextDecoder().decode(withLevel(m, level, (at) => raw.gw_write_level(m, at)));
}

type Lookup = (m: Wasm, level: Pointer, idOrName: string) => number;

function indexIn(
  level: LevelInput,
  list: "bodies" | "joints" | "entities",
  find: Lookup,
  key: string,
) {
  const m = library();
  const names = { [list]: level[list].map(({ id, name }) => ({ id, name })) };
  return m.scoped(() => find(m, m.put(layout.gw_level.sizeof, raw.writeLevel, names), key));
}

/** The index of the body that has this id, else this name, else this name in any case; or -1. */
export function bodyIndex(level: LevelInput, idOrName: string): number {
  return indexIn(level, "bodies", raw.gw_body_index, idOrName);
}

/** The same for a joint. */
export function jointIndex(level: LevelInput, idOrName: string): number {
  return indexIn(level, "joints", raw.gw_joint_index, idOrName);
}

/** The same for an entity. */
export function entityIndex(level: LevelInput, idOrName: string): number {
  return indexIn(level, "entities", raw.gw_entity_index, idOrName);
}

/** The box around a body's regions, chains and circle, as drawn. All zero if it has none. */
export function bodyBounds({ regions, chains, circle }: Json.LevelBody): T.Bounds {
  return raw.gw_body_bounds(library(), {
    regions: regions.map(({ outer }) => ({ rings: [outer] })),
    chains: chains.map(({ points }) => ({ points })),
    circle: circle && { center: circle, radius: circle.radius },
  });
}

/** The top left corner of the box around a cell, whatever the map's projection. */
export function cellPosition(layer: Json.LevelTileLayer, column: number, row: number): T.Vec2 {
  const { origin, across, down, odd_column: oddColumn, odd_row: oddRow } = layer;
  return raw.gw_cell_position(library(), { origin, across, down, oddColumn, oddRow }, column, row);
}
