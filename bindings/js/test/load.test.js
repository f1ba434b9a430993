import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import * as gw from "groundwork";
import { BIOMES, drawing, LEVELS, native, scratchFolder, until } from "./support.js";

const CAVERN = join(LEVELS, "cavern.tmx");
const bytes = (/** @type {string} */ text) => new TextEncoder().encode(text);
const built = (/** @type {string[]} */ ...words) => JSON.parse(native("build", ...words));

for (const name of ["meadow.svg", "cavern.tmx", "island.png", "temple.aseprite", "mine.ldtk"]) {
  test(`${name} is the native JSON, and gives the native bytes in each format`, async (t) => {
    const source = join(LEVELS, name);
    const level = await gw.loadLevel(source, { art: true, triangles: true });
    assert.deepEqual(level, built(source, "--art", "--triangles"));
    const plain = await gw.loadLevel(source);
    const out = join(scratchFolder(t), "out");
    native("build", source, "-o", `${out}.svg`, "-o", `${out}.glb`, "--depth", "8");
    native("build", source, "-o", `${out}.tscn`);
    assert.equal(gw.writeLevel(plain), native("build", source));
    assert.ok(readFileSync(`${out}.svg`).equals(gw.exportLevel(plain, "svg")));
    const painted = await gw.loadLevel(source, { art: true }); // the command gives a scene its art
    const scene = gw.exportLevel(painted, "tscn", {
      art: true,
      assets: await gw.loadAssets(painted),
    });
    assert.ok(readFileSync(`${out}.tscn`).equals(scene));
    const assets = await gw.loadAssets(plain);
    const mesh = gw.makeMesh(plain, { depth: 8, assets });
    assert.ok(readFileSync(`${out}.glb`).equals(gw.exportMesh(mesh, plain, "glb", { assets })));
  });
}

test("a URL brings the files that the level refers to, each once", async (t) => {
  /** @type {string[]} */
  const asked = [];
  const server = createServer(({ url = "" }, response) => {
    asked.push(url);
    const file = join(LEVELS, basename(url.replace(/\?.*/, "")));
    if (url.includes("busy")) response.writeHead(503).end();
    else if (url.startsWith("/my%20levels/") && existsSync(file)) response.end(readFileSync(file));
    else response.setHeader("content-type", "text/html").end("<!doctype html>");
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const folder = `http://127.0.0.1:${port}/my levels`;

  const level = await gw.loadLevel(`${folder}/cavern.tmx?v=2`, { art: true });
  assert.deepEqual(level, built(CAVERN, "--art"));
  assert.ok(asked.includes("/my%20levels/cavern.tsx"));
  assert.equal(new Set(asked).size, asked.length);
  const cloned = gw.unpackLevel(structuredClone(gw.packLevel(level)));
  const picture = await gw.loadPicture(cloned, "cavern-tiles.png");
  assert.ok(readFileSync(join(LEVELS, "cavern-tiles.png")).equals(picture));
  await assert.rejects(gw.loadLevel(`${folder}/none.svg`), { status: "file_error" });
  await assert.rejects(gw.loadLevel(`${folder}/busy.svg`), /503/);
});

test("a File, bytes and a file URL give the same level", async () => {
  const names = readdirSync(LEVELS).filter((name) => name.startsWith("cavern"));
  const files = names.map((name) => new File([readFileSync(join(LEVELS, name))], name));
  const source = new File([readFileSync(CAVERN)], "cavern.tmx");
  const expected = built(CAVERN);
  assert.deepEqual(await gw.loadLevel(source, { files }), expected);
  assert.deepEqual(
    await gw.loadLevel(readFileSync(CAVERN), { name: "cavern.tmx", files }),
    expected,
  );
  assert.deepEqual(await gw.loadLevel(pathToFileURL(CAVERN)), expected);
  await assert.rejects(gw.loadLevel(source), /cavern\.tsx/);
});

test("a fault is an exception with its file and line", async () => {
  const broken = gw.loadLevel(bytes("<svg>\n<g>\n</svg>"), { name: "c:/é.svg" });
  await assert.rejects(broken, {
    name: "GroundworkError",
    status: "bad_input",
    file: "c:/é.svg",
    line: 3,
  });
  await assert.rejects(gw.loadLevel(CAVERN, { limits: { fileBytes: 9 } }), {
    status: "over_limit",
  });
  // @ts-expect-error: as JavaScript may
  await assert.rejects(gw.loadLevel(CAVERN, { tolerence: 1 }), /no option 'tolerence'/);
  // @ts-expect-error: likewise
  await assert.rejects(gw.loadLevel(CAVERN, { solid: "all" }), /'all' is none of/);
});

test("the deepest nesting that is allowed fits the stack", async () => {
  const deep = `${"<g>".repeat(250)}<circle cx="50" cy="50" r="9"/>${"</g>".repeat(250)}`;
  const level = await gw.loadLevel(bytes(drawing(100, deep)), { art: true });
  assert.equal(level.bodies[0]?.regions.length, 2);
});

test("a signal, or a callback that throws, stops a load and leaves nothing", async () => {
  await gw.init();
  const { used } = gw.memoryUse();
  const hills = join(BIOMES, "hills.json");
  await assert.rejects(gw.loadLevel(hills, { signal: AbortSignal.abort() }), {
    name: "AbortError",
  });
  const onProgress = () => assert.fail("enough");
  await assert.rejects(gw.loadLevel(hills, { onProgress }), /enough/);
  assert.equal(gw.memoryUse().used, used);
});

test("a mask of 64 bits keeps every one", async () => {
  const mask = 2n ** 64n - 3n;
  const json = `{"format": "groundwork-level", "version": 1, "bounds": [0, 0, 9, 9],
    "bodies": [{"id": "terrain", "mask": ${mask}}]}`;
  using(new gw.Physics(await gw.loadLevel(bytes(json))), (physics) => {
    assert.equal(physics.description.bodies[0]?.mask, mask);
  });
});

/** @template {{dispose(): void}} T @param {T} live @param {(live: T) => void} work */
function using(live, work) {
  work(live);
  live.dispose();
}

test("a watcher gives each save, and goes on after a broken one", async (t) => {
  const file = join(scratchFolder(t), "a.svg");
  writeFileSync(file, drawing(100));
  /** @type {unknown[]} */
  const news = [];
  const watcher = await gw.watchLevel(file, {
    rules: ["element=rect -> material=ice"],
    onLevel: ({ bodies: [ground] }) =>
      news.push(ground && `${ground.regions[0]?.material} ${gw.bodyBounds(ground).min.y}`),
    onError: (error) => news.push(error.status),
  });
  t.after(() => watcher.dispose());
  for (const [i, next] of ["<svg><g></svg>", drawing(50)].entries()) {
    await until(() => news.length > i);
    writeFileSync(file, next);
  }
  await until(() => news.length > 2);
  assert.deepEqual(news, ["ice 100", "bad_input", "ice 50"]);
});

test("saving never replaces a source", async (t) => {
  const file = join(scratchFolder(t), "a.svg");
  writeFileSync(file, drawing());
  const level = await gw.loadLevel(file);
  assert.throws(() => gw.saveLevel(level, file), gw.GroundworkError);
  assert.throws(() => gw.checkDestination(file, level.files), { status: "bad_argument" });
  gw.saveLevel(level, `${file}.json`);
  gw.saveMesh(gw.makeMesh(level), level, `${file}.glb`);
  assert.equal(readFileSync(`${file}.json`, "utf8"), native("build", file));
  assert.equal(readFileSync(`${file}.glb`, "latin1").slice(0, 4), "glTF");
});

test("a terrain of pixels answers queries, and a picture suggests materials", async () => {
  const island = join(LEVELS, "island.png");
  using(await gw.loadPixelTerrain(island), (terrain) => {
    const [, , width, height] = terrain.level.bounds;
    assert.ok(terrain.castRay([width / 2, 0], [width / 2, height]));
    assert.deepEqual(terrain.chunks(), []);
  });
  assert.equal(await gw.suggestMaterials(island), native("palette", island, "-o", "-"));
});
