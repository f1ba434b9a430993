// Drives the examples in Chromium. With $SCREENSHOTS set to a folder, it leaves pictures there.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { build, preview } from "vite";
import { BIOMES, LEVELS, PACKAGE, PATIENCE, scratchFolder, until } from "../support.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

const SKY = [207, 232, 255];
const GREEN = [0, 136, 0];

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--disable-gpu-compositing"],
});
after(() => browser.close());

/**
 * Builds and serves a page. An error in it fails the test.
 * @param {TestContext} t @param {string} folder @param {string} publicDir
 */
async function serve(t, folder, publicDir) {
  /** @type {import("vite").InlineConfig} */
  const config = {
    root: join(PACKAGE, folder),
    publicDir,
    configFile: false,
    logLevel: "silent",
    build: { outDir: scratchFolder(t), minify: false, reportCompressedSize: false },
    plugins: [
      {
        name: "the package, as if it were installed",
        enforce: "pre",
        resolveId: (id) =>
          /^groundwork\b/.test(id) ? fileURLToPath(import.meta.resolve(id)) : null,
      },
    ],
  };
  await build(config);
  const server = await preview(config);
  const page = await browser.newPage({ viewport: { width: 840, height: 540 } });
  page.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.text().includes("THREE.") && errors.push(message.text()));
  await page.route("**/art.svg", (route) =>
    route.fulfill({ path: join(PACKAGE, "test/adapters/art.svg") }),
  );
  t.after(async () => {
    await page.close();
    await server.close();
    assert.deepEqual(errors, []);
  });
  const visit = async (query = "") => {
    await page.goto(`${server.resolvedUrls?.local[0]}?${query}`);
    await page.locator("output:not(:empty)").waitFor();
  };
  return { page, visit };
}

/** The colours at some points of the canvas. @param {Page} page @param {[number, number][]} points */
async function colorsAt(page, points, name = "") {
  const clip = (await page.locator("canvas").boundingBox()) ?? undefined;
  const path = name && process.env.SCREENSHOTS && join(process.env.SCREENSHOTS, `${name}.png`);
  const png = (await page.screenshot({ clip, path: path || undefined })).toString("base64");
  return page.evaluate(
    async ({ png, points }) => {
      const file = await (await fetch(`data:image/png;base64,${png}`)).blob();
      const context = new OffscreenCanvas(800, 450).getContext("2d", { willReadFrequently: true });
      context?.drawImage(await createImageBitmap(file), 0, 0);
      return points.map(([x, y]) => [...(context?.getImageData(x, y, 1, 1).data ?? [])]);
    },
    { png, points },
  );
}

/** @param {number[] | undefined} found @param {number[]} color */
const isNear = (found, color) => color.every((part, i) => Math.abs(part - (found?.[i] ?? NaN)) < 4);

/** Waits until each point has its colour. @param {Page} page @param {[number, number, number[]][]} spots */
async function shows(page, spots, name = "") {
  const points = spots.map(([x, y]) => /** @type {[number, number]} */ ([x, y]));
  await until(async () => {
    const found = await colorsAt(page, points, name);
    return spots.every(([, , color], i) => isNear(found[i], color));
  });
}

/** @param {Page} page @param {number} x @param {number} y */
const click = (page, x, y) => page.locator("canvas").click({ position: { x, y }, force: true });

/** @param {Page} page */
const lastNumber = async (page) =>
  Number((await page.locator("output").textContent())?.match(/-?\d+(\.\d+)?/g)?.at(-1));

/** @param {Page} page @param {string} name */
async function playArt(page, name) {
  await shows(page, [
    [650, 40, [128, 0, 0]], // the middle of a gradient
    [20, 40, [255, 0, 255]], // with parallax, and so where it was drawn in a view of the whole canvas
    [740, 30, [255, 255, 0]], // a picture, the right way up
    [740, 90, [0, 255, 255]],
    [500, 120, SKY], // the crate has fallen
    [500, 380, [0, 0, 255]],
    [180, 205, GREEN],
  ]);
  await click(page, 100, 205);
  const fallen = /** @type {[number, number, number[]][]} */ ([
    [100, 205, SKY], // the crater
    [180, 205, SKY], // what it cut off has fallen to the floor
    [165, 395, GREEN],
  ]);
  await shows(page, fallen, name);
}

/** That the ground of a real level is drawn. @param {Page} page @param {string} name */
async function showsGround(page, name, y = 370) {
  await until(async () => !isNear((await colorsAt(page, [[100, y]], name))[0], SKY));
}

test("Phaser draws the art, makes the bodies and follows edits", async (t) => {
  const { page, visit } = await serve(t, "examples/phaser", LEVELS);
  await visit("level=art.svg");
  await until(async () => (await lastNumber(page)) === 190);
  await playArt(page, "phaser-edit");
  await click(page, 56, 205);
  await until(async () => (await lastNumber(page)) > 300);
  for (const file of ["meadow.svg", "cavern.tmx"]) {
    await visit(`level=${file}`);
    await showsGround(page, `phaser-${file}`);
  }
});

test("three draws a level's art and its mesh", async (t) => {
  const { page, visit } = await serve(t, "test/adapters/three-art", LEVELS);
  await visit("level=art.svg");
  await playArt(page, "three-edit");
  for (const query of ["cavern.tmx", "meadow.svg&plain", "meadow.svg&mesh"]) {
    await visit(`level=${query}`);
    await showsGround(page, `three-${query}`, 360);
  }
});

test("in the three example, the ball drops into a crater", async (t) => {
  const { page, visit } = await serve(t, "examples/three", BIOMES);
  // Without a graphics card, the whole of the hills take a long time to draw.
  const hills = JSON.parse(readFileSync(join(BIOMES, "hills.json"), "utf8"));
  const procedures = [
    { type: "heightmap", material: "stone", base: 24, amplitude: 0 },
    { type: "paint", material: "grass", depth: 2 },
  ];
  await page.route("**/hills.json", (route) =>
    route.fulfill({ json: { ...hills, size: [32, 32, 32], procedures } }),
  );
  await visit();
  await until(async () => (await lastNumber(page)) < 26.5);
  const [grass = []] = await colorsAt(page, [[400, 250]], "three-volume");
  assert.ok(!isNear(grass, SKY));
  await click(page, 400, 232);
  await until(async () => (await lastNumber(page)) < 20);
  assert.ok(!isNear((await colorsAt(page, [[400, 250]], "three-crater"))[0], grass));
});
