// What the generated layer calls on, and the few types that it leaves to be read and written by hand.
import * as layout from "./generated/layouts.js";
import type { Vec2Input, Vec3Input } from "./generated/types.js";
import type { Pointer, Wasm } from "./wasm.js";

/** Bytes, or text that stands for its UTF-8. */
export type BytesInput = ArrayBufferView | ArrayBuffer | string;

/** Coordinates one after another, as the library gives them; or an array of points. */
export type Points = ArrayLike<number> | readonly (Vec2Input | Vec3Input)[];

export type PropertyValue = null | boolean | number | string | PropertyValue[] | Properties;

/** The designer's own values. */
export interface Properties {
  [key: string]: PropertyValue;
}

export interface ArtVertices {
  count: number;
  /** x and y, in level space. */
  positions: Float32Array;
  /** Red, green, blue and alpha: sRGB with straight alpha, to be interpolated as it stands. */
  colors: Uint8Array;
  /** u and v, in the mesh's picture. */
  uvs: Float32Array;
}

export interface VolumeVertices {
  count: number;
  /** x, y and z. */
  positions: Float32Array;
  /** x, y and z, where 127 stands for 1. */
  normals: Int8Array;
  materials: Uint8Array;
}

export function readList<T>(at: Pointer, count: number, size: number, read: (at: Pointer) => T) {
  const items: T[] = [];
  for (let i = 0; at && i < count; i++) items.push(read(at + i * size));
  return items;
}

export function wordAt<T>(words: readonly T[], index: number): Exclude<T, ""> {
  return words[index] as Exclude<T, "">;
}

export function indexOfWord(words: readonly string[], word: string): number {
  const index = words.indexOf(word);
  if (index < 0) throw new TypeError(`'${word}' is none of ${words.join(", ")}`);
  return index;
}

export function checkKeys(options: object, keys: readonly string[]): void {
  for (const key in options) {
    if (!keys.includes(key)) {
      throw new TypeError(`there is no option '${key}'; there are ${keys.join(", ")}`);
    }
  }
}

function isFlat(points: Points): points is ArrayLike<number> {
  return typeof points[0] !== "object";
}

export function countPoints(points: Points, width: number): number {
  const count = isFlat(points) ? points.length / width : points.length;
  if (!Number.isInteger(count)) throw new TypeError(`each point needs ${width} numbers`);
  return count;
}

export function flatten(points: Points, width: number): ArrayLike<number> {
  if (isFlat(points)) return points;
  const numbers = new Float64Array(points.length * width);
  let next = 0;
  for (const point of points) {
    const isNamed = "x" in point;
    numbers[next++] = isNamed ? point.x : point[0];
    numbers[next++] = isNamed ? point.y : point[1];
    if (width > 2) numbers[next++] = (isNamed ? (point as { z?: number }).z : point[2]) ?? NaN;
  }
  return numbers;
}

export function toBytes(content: BytesInput): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  return ArrayBuffer.isView(content)
    ? new Uint8Array(content.buffer, content.byteOffset, content.byteLength)
    : new Uint8Array(content);
}

export function readBytes(m: Wasm, at: Pointer): Uint8Array {
  return m.copy(Uint8Array, m.u32(at + layout.gw_bytes.data), m.u32(at + layout.gw_bytes.size));
}

export function writeBytes(m: Wasm, at: Pointer, content: BytesInput): void {
  const bytes = toBytes(content);
  m.setU32(at + layout.gw_bytes.data, m.putNumbers(Uint8Array, bytes));
  m.setU32(at + layout.gw_bytes.size, bytes.length);
}

export function readProperty(m: Wasm, at: Pointer): PropertyValue {
  const { type, number, text, members } = layout.gw_property;
  switch (layout.gw_value_type[m.i32(at + type)]) {
    case "bool":
      return m.f64(at + number) !== 0;
    case "number":
      return m.f64(at + number);
    case "text":
      return m.text(m.u32(at + text));
    case "list":
      return readEntries(m, at + members).map(([, value]) => value);
    case "record":
      return readProperties(m, at + members);
    default:
      return null;
  }
}

function readEntries(m: Wasm, at: Pointer): [string, PropertyValue][] {
  const { items, count } = layout.gw_properties;
  const { key, sizeof } = layout.gw_property;
  return readList(m.u32(at + items), m.i32(at + count), sizeof, (item) => [
    m.text(m.u32(item + key)),
    readProperty(m, item),
  ]);
}

export function readProperties(m: Wasm, at: Pointer): Properties {
  return Object.fromEntries(readEntries(m, at));
}

function writeValue(m: Wasm, at: Pointer, value: PropertyValue): keyof typeof TYPES {
  const { number, text, members } = layout.gw_property;
  m.setU32(at + text, m.putText(typeof value === "string" ? value : ""));
  if (value === null) return "null";
  if (typeof value === "object") {
    writeProperties(m, at + members, value);
    return Array.isArray(value) ? "array" : "object";
  }
  if (typeof value !== "string") m.setF64(at + number, Number(value));
  return typeof value as "boolean" | "number" | "string";
}

const TYPES = {
  null: "null",
  boolean: "bool",
  number: "number",
  string: "text",
  array: "list",
  object: "record",
};

export function writeProperties(m: Wasm, at: Pointer, values: Properties | PropertyValue[]): void {
  const { key, type, sizeof } = layout.gw_property;
  const entries = Object.entries<PropertyValue>(values);
  const items = m.putList(entries, sizeof, (item, [name, value]) => {
    m.setU32(item + key, m.putText(Array.isArray(values) ? "" : name));
    m.setI32(item + type, indexOfWord(layout.gw_value_type, TYPES[writeValue(m, item, value)]));
  });
  m.setU32(at + layout.gw_properties.items, items);
  m.setI32(at + layout.gw_properties.count, entries.length);
}

/** Gathers `width` items from each of `count` records that lie `stride` items apart. */
function gather<T extends Uint32Array | Uint8Array>(from: T, to: T, width: number, stride: number) {
  for (let source = 0, next = 0; next < to.length; source += stride) {
    for (let k = 0; k < width; k++) to[next++] = from[source + k] ?? 0;
  }
  return to.buffer as ArrayBuffer;
}

function gatherWords(m: Wasm, at: Pointer, count: number, width: number, size: number) {
  return gather(
    new Uint32Array(m.bytes.buffer, at),
    new Uint32Array(count * width),
    width,
    size / 4,
  );
}

function gatherBytes(m: Wasm, at: Pointer, count: number, width: number, size: number) {
  return gather<Uint8Array>(m.bytes.subarray(at), new Uint8Array(count * width), width, size);
}

export function readArtVertices(m: Wasm, at: Pointer, count: number): ArtVertices {
  const { x, color, u, sizeof } = layout.gw_art_vertex;
  return {
    count,
    positions: new Float32Array(gatherWords(m, at + x, count, 2, sizeof)),
    colors: new Uint8Array(gatherWords(m, at + color, count, 1, sizeof)),
    uvs: new Float32Array(gatherWords(m, at + u, count, 2, sizeof)),
  };
}

export function readVolumeVertices(m: Wasm, at: Pointer, count: number): VolumeVertices {
  const { position, normal, material, sizeof } = layout.gw_volume_vertex;
  return {
    count,
    positions: new Float32Array(gatherWords(m, at + position, count, 3, sizeof)),
    normals: new Int8Array(gatherBytes(m, at + normal, count, 3, sizeof)),
    materials: new Uint8Array(gatherBytes(m, at + material, count, 1, sizeof)),
  };
}
