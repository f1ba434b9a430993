// The package beside npm's specialists, and beside the native library on one thread. Its rows have
// the columns of the native benchmarks: job, ours in ms, peer, its ms, and the peer's time over ours.
//
//   node bindings/js/bench/bench.js BUILD_FOLDER/bench/web_native
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import earcut from "earcut";
import * as gw from "groundwork";

const ROOT = new URL("../../../", import.meta.url).pathname;
const POLYGONS = `${ROOT}../shared/corpus/polygons/`;
const CRATERS = 200;
const NATIVE = "native Groundwork";

/** The best of 15 rounds, or of as many as fill a second, so that the JIT has settled.
 * @param {() => unknown} work */
async function best(work) {
  let least = Infinity;
  for (
    let round = 0, end = performance.now() + 1000;
    round < 15 || performance.now() < end;
    round++
  ) {
    const start = performance.now();
    const result = work();
    if (result instanceof Promise) await result;
    least = Math.min(least, performance.now() - start);
  }
  return least;
}

/** @param {string[]} words @param {Float64Array[]} rings */
function native(words, rings = []) {
  const input = Float64Array.from(rings.flatMap((ring) => [ring.length / 2, ...ring]));
  return Number(execFileSync(process.argv[2] ?? "", words, { input, encoding: "utf8" }));
}

/** @param {string} job @param {number} ours @param {string} peer @param {number} theirs */
function row(job, ours, peer, theirs, remark = "") {
  const cells = [job, ours.toFixed(3), peer, theirs.toFixed(3), (theirs / ours).toFixed(2)];
  console.log([...cells, "", remark].join("\t"));
}

/** @param {Float64Array} ring */
function area(ring) {
  const at = (/** @type {number} */ i) => ring[i % ring.length] ?? 0;
  let twice = 0;
  for (let i = 0; i < ring.length; i += 2) {
    twice += at(i) * at(i + 3) - at(i + 2) * at(i + 1);
  }
  return twice / 2;
}

const sum = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => a + b, 0);
const mean = (/** @type {number[]} */ times) => Math.exp(sum(times.map(Math.log)) / times.length);

/** The corpus's polygons of 1,000 points or more, made valid. */
function largePolygons() {
  return readdirSync(POLYGONS)
    .filter((name) => name.endsWith(".json"))
    .map(
      (name) =>
        /** @type {[number, number][][]} */ (JSON.parse(readFileSync(POLYGONS + name, "utf8"))),
    )
    .filter((rings) => Array.isArray(rings) && rings.flat().length >= 1000)
    .map((rings) => gw.overlay([{ rings, fillRule: "even_odd" }]));
}

async function triangulate() {
  const times = [];
  for (const regions of largePolygons()) {
    const flat = regions.map(({ rings }) => ({
      points: rings.flatMap((ring) => [...ring]),
      holes: rings.slice(1).map((_, i) => sum(rings.slice(0, i + 1).map((r) => r.length / 2))),
    }));
    times.push({
      ours: await best(() => regions.map((region) => gw.triangulate(region))),
      peer: await best(() => flat.map(({ points, holes }) => earcut(points, holes))),
      native: native(
        ["triangulate"],
        regions.flatMap(({ rings }) => rings),
      ),
    });
  }
  const ours = mean(times.map((time) => time.ours));
  const remark = `geometric mean of ${times.length} polygons of 1,000 points or more`;
  row(
    "web-triangulate",
    ours,
    "earcut",
    mean(times.map((time) => time.peer)),
    `${remark}; ours are Delaunay`,
  );
  row("web-triangulate", ours, NATIVE, mean(times.map((time) => time.native)), remark);
}

async function union() {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const rings = Array.from({ length: 1000 }, () => {
    const [x, y, radius] = [random() * 40_000, random() * 40_000, 300 + random() * 700];
    const turn = (/** @type {number} */ i) => (Math.floor(i / 2) * Math.PI) / 16;
    return Float64Array.from({ length: 64 }, (_, i) =>
      Math.round(i % 2 ? y + radius * Math.sin(turn(i)) : x + radius * Math.cos(turn(i))),
    );
  });
  // Clipper is given its own integers, already in its own memory, and its result is not copied out.
  const clipper = await createRequire(import.meta.url)("clipper2-wasm")();
  const paths = new clipper.Paths64();
  for (const ring of rings) paths.push_back(clipper.MakePath64([...ring]));
  const unite = () => clipper.UnionSelf64(paths, clipper.FillRule.NonZero);
  const ourArea = sum(
    gw.overlay([{ rings }]).flatMap((region) => region.rings.map((ring) => area(ring))),
  );
  assert.ok(Math.abs(clipper.AreaPaths64(unite()) / ourArea - 1) < 1e-3);
  const ours = await best(() => gw.overlay([{ rings }]));
  row(
    "web-union",
    ours,
    "clipper2-wasm",
    await best(() => unite().delete()),
    "1,000 discs of 32 points",
  );
  row("web-union", ours, NATIVE, native(["overlay"], rings));
}

async function load() {
  for (const name of [
    "levels/meadow.svg",
    "levels/cavern.tmx",
    "levels/island.png",
    "biomes/hills.json",
  ]) {
    const path = `${ROOT}examples/${name}`;
    const ours = await best(() => gw.loadLevel(path));
    row("web-load", ours, NATIVE, native(["write", path]), `${name}, loaded and written out`);
    row("web-load", ours, NATIVE, native(["load", path]), `${name}; the native one only loads`);
  }
}

async function carve() {
  const path = `${ROOT}examples/levels/meadow.svg`;
  const level = await gw.loadLevel(path);
  const [, , width, height] = level.bounds;
  let least = Infinity;
  for (let round = 0; round < 15; round++) {
    const terrain = new gw.Terrain(level);
    const start = performance.now();
    for (let i = 0; i < CRATERS; i++) {
      const at = { x: (width * ((i * 37) % 100)) / 100, y: height * (0.5 + ((i * 61) % 97) / 194) };
      terrain.carve({ at, radius: 16 });
    }
    least = Math.min(least, (performance.now() - start) / CRATERS);
    terrain.dispose();
  }
  row(
    "web-carve",
    least,
    NATIVE,
    native(["carve", path]),
    "a crater, with its report as plain data",
  );
}

await gw.init();
for (const job of [triangulate, union, load, carve]) await job();
