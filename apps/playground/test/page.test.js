// Uses the built playground in Chromium, as a visitor would.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PerspectiveCamera, Vector3 } from "three";
import { BIN, scratchFolder, until } from "../../../bindings/js/test/support.js";
import { drop, EXAMPLES, loaded, nextFrame, openPage, screenshot, textOf } from "./support.js";

/** @import { Page } from "playwright-core" */

const SKY = "0,0,255";
const GROUND = "0,128,0";

function drawing(more = "") {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300">
<rect data-name="ignore" width="400" height="300" fill="blue"/>
<rect y="200" width="400" height="100" fill="green"/>
<rect data-name="start" x="40" y="170" width="20" height="30" fill="none"/>
${more}</svg>`;
}

const POND = readFileSync(new URL("pond.json", import.meta.url));
const HEIGHTMAP = { type: "heightmap", material: "stone", base: 8, amplitude: 2 };

/** @param {number} side @param {object[]} procedures */
function recipe(side, procedures = [HEIGHTMAP]) {
  const materials = [{ name: "stone" }];
  const size = [side, 32, side];
  return JSON.stringify({ format: "groundwork-recipe", version: 1, size, materials, procedures });
}

/** Shows the whole of such a drawing, and returns where a point of it is. @param {Page} page @param {number} x @param {number} y */
async function placeOf(page, x, y) {
  await page.click("#fit");
  const box = await page.locator("#view").boundingBox();
  assert.ok(box);
  const zoom = Math.min(box.width / 400, box.height / 300);
  return {
    x: box.x + box.width / 2 + (x - 200) * zoom,
    y: box.y + box.height / 2 + (y - 150) * zoom,
  };
}

/** @param {Page} page @param {number} x @param {number} y */
async function clickAt(page, x, y) {
  const at = await placeOf(page, x, y);
  await page.mouse.click(at.x, at.y);
}

/** What the screen shows there. @param {Page} page @param {number} x @param {number} y */
async function colorAt(page, x, y) {
  return pixelAt(page, await placeOf(page, x, y));
}

/** The same for a point of the page. @param {Page} page @param {{ x: number, y: number }} at */
async function pixelAt(page, at) {
  const clip = { ...at, width: 4, height: 4 };
  await nextFrame(page);
  const png = await page.screenshot({ clip });
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context?.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
      return context?.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
    },
    [...png],
  );
}

/** Where a point of the pond's recipe is, in the first view of it. @param {Page} page @param {Vector3} point */
async function placeInPond(page, point) {
  const box = await page.locator("#view").boundingBox();
  assert.ok(box);
  const [camera, target] = [
    new PerspectiveCamera(40, box.width / box.height),
    new Vector3(24, 40 / 6, 24),
  ];
  const range = Math.hypot(48, 40, 48) * Math.max(1.22, 1.55 / camera.aspect);
  camera.position.setFromSphericalCoords(range, 1.08, 0.6).add(target);
  camera.lookAt(target);
  camera.updateMatrixWorld();
  const { x, y } = point.project(camera);
  return { x: box.x + (box.width * (1 + x)) / 2, y: box.y + (box.height * (1 - y)) / 2 };
}

/** Waits for a row of the inspector. @param {Page} page @param {string} key @param {RegExp} value */
function rowShows(page, key, value) {
  return page.locator(`dt:text-is("${key}") + dd`).filter({ hasText: value }).waitFor();
}

/** @param {Page} page @param {string} label */
function inspect(page, label) {
  return page.selectOption("#inspector select", { label });
}

test("every example is on offer, and loads with no problem", async (t) => {
  const page = await openPage(t);
  const sources = ["levels", "biomes", "stamps"]
    .flatMap((folder) => readdirSync(join(EXAMPLES, folder)))
    .filter((name) => !/materials|tiles|^models$|^crater.png|\.(jsonl|tsx|py|vox)$/.test(name));
  const titles = [];
  for (const card of await page.locator("#examples button").all()) {
    await card.click();
    await loaded(page);
    titles.push(await textOf(page, "#title"));
    assert.match(await textOf(page, "#problems"), /None found/);
    assert.ok(
      await card.locator("img").evaluate((/** @type {HTMLImageElement} */ i) => i.naturalWidth),
    );
    await screenshot(page, titles.at(-1) ?? "");
  }
  assert.deepEqual(titles.sort(), sources.sort());
});

test("a dropped drawing is played, blasted, inspected, broken and mended", async (t) => {
  const page = await openPage(t);
  const crate = `<rect data-name="crate dynamic loot=gold" x="300" y="160" width="40" height="40" fill="red"/>`;
  await drop(page, { "hill.svg": drawing(crate) });
  assert.equal(await colorAt(page, 200, 220), GROUND);
  await clickAt(page, 200, 210);
  await until(async () => (await colorAt(page, 200, 220)) === SKY);

  await inspect(page, "The player");
  await page.focus("#view");
  await page.keyboard.down("ArrowRight");
  await rowShows(page, "now at", /^(1[6-9]\d|2\d\d), 2\d\d/);
  await page.keyboard.up("ArrowRight");

  await page.click("#inspect");
  await clickAt(page, 320, 170);
  await rowShows(page, "loot", /gold/);
  assert.equal(await colorAt(page, 310, 180), "255,0,0");
  await page.click("#colliders");
  assert.notEqual(await colorAt(page, 310, 180), "255,0,0");
  await screenshot(page, "inspected");

  await drop(page, { "hill.svg": drawing("<rect") });
  assert.match(await textOf(page, "#error"), /hill\.svg:5: error/);
  await screenshot(page, "error");
  await inspect(page, "terrain (body)");
  await rowShows(page, "craters", /^1$/);

  await drop(page, { "hill.svg": drawing() });
  await loaded(page);
  assert.match(await textOf(page, "#counts"), /^1bodies/);
  await nextFrame(page);
  await rowShows(page, "craters", /^1$/);
  await page.click("#restart");
  await rowShows(page, "craters", /^0$/);

  await t.test("a problem is listed, and marked where it lies", async () => {
    const typo = `<rect data-name="box frction=1" x="100" y="40" width="80" height="80" fill="green"/>`;
    await drop(page, { "typo.svg": drawing(typo) });
    assert.match(await textOf(page, ".problem"), /^1.*friction.*typo\.svg:5 · box/);
    await page.click("#colliders");
    assert.equal(await colorAt(page, 133, 80), "255,201,77");
  });

  await t.test("names are text, and a drawing's own markup never reaches the page", async () => {
    const name = "&lt;img/src&gt;&lt;u&gt;";
    const shapes = `<script>document.title = "ran"</script><text y="40">${name}</text>
      <rect data-name="${name} dynamic material=${name} frction=1" width="9" height="9"/>`;
    await drop(page, { "<u>it's.svg": drawing(shapes) });
    await inspect(page, "<img/src><u> (body)");
    await rowShows(page, "name", /<img\/src><u>/);
    assert.equal(await textOf(page, "#title"), "<u>it's.svg");
    assert.match(await textOf(page, "#command"), /build '<u>it'\\''s\.svg' -o/);
    assert.equal(await page.locator("u, aside img, svg rect, body script").count(), 0);
    assert.equal(await page.title(), "Groundwork playground");
  });

  await t.test("a recipe plays without its models, until they follow it", async () => {
    const scatter = { type: "place", kind: "tuft", model: "models/tuft.obj" };
    const procedures = [HEIGHTMAP, { ...scatter, sampler: { type: "random", count: 3 } }];
    await drop(page, { "lawn.json": recipe(16, procedures) });
    assert.match(await textOf(page, "#problems"), /tuft\.obj' is missing/);
    const read = (/** @type {string} */ name) =>
      readFileSync(join(EXAMPLES, "biomes/models", name));
    await drop(page, { "tuft.obj": read("tuft.obj"), "plants.mtl": read("plants.mtl") });
    await loaded(page);
    assert.match(await textOf(page, "#problems"), /None found/);
  });

  await t.test("a recipe's stamps come with it, or follow it", async () => {
    const read = (/** @type {string} */ name) => ({
      [name]: readFileSync(join(EXAMPLES, "stamps", name)),
    });
    await drop(page, read("crater.json"));
    assert.match(await textOf(page, "#error"), /crater\.png/);
    await drop(page, read("crater.png"));
    assert.match(await textOf(page, "#error"), /tower\.vox/);
    await drop(page, read("tower.vox"));
    await loaded(page);
    assert.equal(await textOf(page, "#title"), "crater.json");
    const renamed = { "mine.json": read("crater.json")["crater.json"] ?? "" };
    await drop(page, { ...read("crater.png"), ...read("tower.vox"), ...renamed });
    await loaded(page);
    assert.equal(await textOf(page, "#title"), "mine.json");
    assert.match(await textOf(page, "#notes"), /tower\.vox/);
  });

  await t.test("a map's missing files can follow it", async () => {
    const read = (/** @type {string} */ name) => readFileSync(join(EXAMPLES, "levels", name));
    await drop(page, { "cavern.tmx": read("cavern.tmx") });
    assert.match(await textOf(page, "body"), /cavern\.tsx/);
    await drop(page, { "cavern.tsx": read("cavern.tsx") });
    assert.match(await textOf(page, "#problems"), /drop it here too.*cavern-tiles\.png/);
    await drop(page, { "cavern-tiles.png": read("cavern-tiles.png") });
    assert.equal(await textOf(page, "#title"), "cavern.tmx");
    assert.doesNotMatch(await textOf(page, "#problems"), /cavern-tiles/);
  });
});

test("a click cuts a body in two, and the button and Backspace rewind", async (t) => {
  const page = await openPage(t);
  const plank = `<rect data-name="plank dynamic" x="150" y="180" width="240" height="20" fill="red"/>`;
  await drop(page, { "hill.svg": drawing(plank) });
  await clickAt(page, 60, 260);
  await clickAt(page, 270, 190);
  await inspect(page, "terrain (body)");
  await rowShows(page, "cut loose", /^1$/);
  await until(async () => (await colorAt(page, 270, 190)) === SKY);
  await screenshot(page, "broken");
  for (const x of [180, 360]) await until(async () => (await colorAt(page, x, 190)) === "255,0,0");

  await page.focus("#view");
  await page.keyboard.press("Backspace");
  await rowShows(page, "craters", /^1$/);
  assert.equal(await colorAt(page, 270, 190), "255,0,0");
  await clickAt(page, 330, 270);
  await page.hover("#rewind");
  await page.mouse.down();
  await rowShows(page, "craters", /^0$/);
  await page.mouse.up();
  assert.equal(await colorAt(page, 60, 230), GROUND);
  await screenshot(page, "rewound");
});

test("a save in a watched folder reloads the level, and keeps its craters", async (t) => {
  const page = await openPage(t);
  /** The browser's own file system stands in for the disk. @param {string} name @param {string} text */
  const save = (name, text) =>
    page.evaluate(
      async ({ name, text }) => {
        const root = await navigator.storage.getDirectory();
        const folder = await root.getDirectoryHandle("my levels", { create: true });
        const file = await (await folder.getFileHandle(name, { create: true })).createWritable();
        await file.write(text);
        await file.close();
        window.showDirectoryPicker = () => Promise.resolve(folder);
      },
      { name, text },
    );
  await save("hill.svg", drawing());
  await page.click("#open-folder");
  await page.waitForSelector("#title:text-is('hill.svg')");
  assert.ok(await page.isVisible("#watching"));
  await clickAt(page, 200, 210);
  await save("hill.svg", drawing(`<rect data-name="material=ice" width="9" height="9"/>`));
  await page.waitForSelector("#materials :text-is('ice')");
  await save("materials.json", `{"materials": [{"name": "tar"}]}`);
  await page.waitForSelector("#materials :text-is('tar')");
  await inspect(page, "terrain (body)");
  await rowShows(page, "craters", /^1$/);

  await t.test("so does one in a folder that was dragged from the disk", async () => {
    const folder = scratchFolder(t);
    for (const name of ["one.svg", "two.svg"]) writeFileSync(join(folder, name), drawing());
    const device = await page.context().newCDPSession(page);
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await device.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
      if (type === "dragOver") await page.waitForSelector("#drop");
    }
    await page.waitForSelector("#title:text-is('one.svg')");
    await page.selectOption("#sources", { index: 1 });
    await page.waitForSelector("#title:text-is('two.svg')");
    writeFileSync(join(folder, "two.svg"), drawing("<broken"));
    await page.waitForSelector("#error:has-text('two.svg:5')");
  });
});

test("each download has the bytes of the command that is shown", async (t) => {
  const folder = scratchFolder(t);
  cpSync(join(EXAMPLES, "levels"), folder, { recursive: true });
  const page = await openPage(t, "meadow");
  await page.click("#pause");
  const counts = await textOf(page, "#counts");
  await page.click("[role=tab]:text('Options')");
  await page.fill("[name=tag]", "layer=Nothing -> ignore");
  await page.fill("[name=roughen]", "3");
  await page.fill("[name=depth]", "40");
  await page.fill("[name=navigation]", "8");
  await page.fill("[name=max-triangles]", "4000");
  await page.check("[name=occluders]");
  await loaded(page);
  assert.notEqual(await textOf(page, "#counts"), counts);
  await screenshot(page, "options");

  await page.click("[role=tab]:text('Download')");
  for (const format of ["json", "glb", "tscn", "lua", "svg", "png"]) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.click(`.download:has-text('.${format}')`),
    ]);
    const command = (await textOf(page, "#command")).replace("groundwork", `node "$BIN"`);
    execSync(command, { cwd: folder, stdio: "pipe", env: { ...process.env, BIN } });
    const built = readFileSync(join(folder, download.suggestedFilename()));
    assert.ok(built.equals(readFileSync(await download.path())), command);
  }
  await screenshot(page, "downloads");
});

test("a recipe is blasted in 3D, and a slow one can be cancelled", async (t) => {
  const page = await openPage(t);
  await drop(page, { "small.json": recipe(32) });
  await loaded(page);
  await inspect(page, "terrain (body)");
  await nextFrame(page);
  const before = await page.locator("#view").screenshot();
  await page.click("#view");
  await rowShows(page, "craters", /^1$/);
  await nextFrame(page);
  assert.ok(!before.equals(await page.locator("#view").screenshot()));

  const buffer = Buffer.from(recipe(1024, Array(900).fill(HEIGHTMAP)));
  await page.setInputFiles("#file-input", { name: "slow.json", mimeType: "", buffer });
  await page.waitForSelector("#loading-text:has-text('of 900')");
  await screenshot(page, "loading");
  await page.click("#cancel");
  await loaded(page);
  assert.equal(await textOf(page, "#title"), "small.json");
  assert.match(await textOf(page, "#command"), /build small\.json/);
  await drop(page, { "small.json": recipe(16) });
  await inspect(page, "terrain (body)");
  await rowShows(page, "voxels", /^16 /);
  await rowShows(page, "craters", /^1$/);
  await page.click("#rewind");
  await rowShows(page, "craters", /^0$/);
});

test("an enemy takes a tunnel in either mode, and overlays show what it knows", async (t) => {
  const page = await openPage(t);
  const things = `<rect x="180" width="30" height="200" fill="green"/>
    <circle data-name="hunter entity=enemy" cx="260" cy="185" r="12" fill="red"/>`;
  await page.click("#paths");
  for (const [name, tags] of Object.entries({ side: "start", above: "start top_down=true" })) {
    await drop(page, { [`${name}.svg`]: drawing(things).replace("start", tags) });
    await inspect(page, "hunter (entity)");
    await rowShows(page, "now at", /^22\d,/);
    assert.notEqual(await colorAt(page, 330, 100), SKY);
    // Behind the wall it sees nothing, so only a navigation mesh shows there.
    assert.equal((await colorAt(page, 100, 60)) === SKY, name === "side");
    assert.equal((await colorAt(page, 260, 185)) === "255,0,0", false);
    assert.equal(await page.isVisible(".hints :text('Space')"), name === "side");
    await screenshot(page, `enemy-${name}`);
    await page.evaluate(() => document.getElementById("news")?.replaceChildren());
    await clickAt(page, 195, 170);
    await page.waitForSelector("#news:text-is('Caught!')");
  }

  await t.test("an overlay that cannot be made says why, and goes off", async () => {
    await drop(page, { "moon.svg": drawing().replace("start", "start gravity=0.001") });
    await page.waitForSelector("#error:has-text('longest leap')");
    assert.equal(await page.getAttribute("#paths", "aria-pressed"), "false");
  });
});

test("in a recipe a pillar falls, the water is clear, and the character swims", async (t) => {
  const page = await openPage(t);
  await drop(page, { "pond.json": POND });
  await inspect(page, "terrain (body)");
  // The blue water lies on red stone.
  const water = await pixelAt(page, await placeInPond(page, new Vector3(35, 9, 35)));
  const [red = 0, green = 0, blue = 0] = (water ?? "").split(",").map(Number);
  assert.ok(blue > red && red > green + 15, water);

  const foot = await placeInPond(page, new Vector3(14, 15, 25));
  await page.mouse.click(foot.x, foot.y);
  await rowShows(page, "islands", /^0 falling, 1 landed/);
  await screenshot(page, "landed");

  const triangles = async () =>
    Number((await textOf(page, "dt:text-is('triangles') + dd")).replace(",", ""));
  const full = await triangles();
  await page.mouse.wheel(0, 1500);
  await until(async () => (await triangles()) < full / 3);

  await inspect(page, "The player");
  await page.click("#walk");
  await page.keyboard.down("KeyW");
  await rowShows(page, "is", /swimming/);
  await page.keyboard.up("KeyW");
  await screenshot(page, "swimming");
});

test("on a phone the page fits, and is played by touch", async (t) => {
  const phone = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };
  const page = await openPage(t, "temple", phone);
  await screenshot(page, "phone");
  await drop(page, { "hill.svg": drawing() });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const at = await placeOf(page, 300, 210);
  await page.touchscreen.tap(at.x, at.y);
  await inspect(page, "terrain (body)");
  await rowShows(page, "craters", /^1$/);

  await inspect(page, "The player");
  const device = await page.context().newCDPSession(page);
  /** @param {string} key @param {string} row @param {RegExp} value */
  const holdUntil = async (key, row, value) => {
    const button = await page.locator(`[data-key=${key}]`).boundingBox();
    assert.ok(button);
    const touchPoints = [{ x: button.x + 20, y: button.y + 20 }];
    await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await rowShows(page, row, value);
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await holdUntil("ArrowRight", "now at", /^[123]\d\d,/);

  await drop(page, { "pond.json": POND });
  await inspect(page, "The player");
  await page.tap("#walk");
  await holdUntil("Space", "is", /in the air/);
  await holdUntil("ArrowUp", "is", /swimming/);
  await screenshot(page, "phone-walk");
});
