// Drives the Vite example in Chromium. With $SCREENSHOTS set to a folder, it leaves pictures there.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";
import { drawing, LEVELS, PACKAGE, PATIENCE, scratchFolder } from "./support.js";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
after(() => browser.close());

/** A copy of the example, with the package installed. @param {import("node:test").TestContext} t */
function project(t) {
  const root = scratchFolder(t);
  cpSync(join(PACKAGE, "examples/vite"), root, { recursive: true });
  mkdirSync(join(root, "node_modules"), { recursive: true });
  for (const name of ["package.json", "dist"]) {
    cpSync(join(PACKAGE, name), join(root, "node_modules/groundwork", name), { recursive: true });
  }
  symlinkSync(join(PACKAGE, "node_modules/vite"), join(root, "node_modules/vite"));
  return { root, logLevel: /** @type {const} */ ("silent") };
}

/** @param {import("node:test").TestContext} t @param {{resolvedUrls: {local: string[]} | null}} server */
async function open(t, server) {
  const page = await browser.newPage({ viewport: { width: 760, height: 520 } });
  page.setDefaultTimeout(PATIENCE);
  t.after(() => page.close());
  page.on("pageerror", (error) => t.diagnostic(error.message));
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  return page;
}

/** @param {import("playwright-core").Page} page @param {string} name */
async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, name) });
}

test("a save reaches the running page, and a broken one shows in the overlay", async (t) => {
  const config = project(t);
  const server = await (await createServer(config)).listen();
  t.after(() => server.close());
  const page = await open(t, server);
  await page.getByText("2 regions").waitFor();
  await page.locator("canvas").click({ position: { x: 500, y: 210 } });
  await screenshot(page, "vite.png");
  await page.evaluate("window.mark = 1");

  const source = join(config.root, "hill.svg");
  writeFileSync(source, drawing());
  await page.getByText("1 regions").waitFor();
  assert.equal(await page.evaluate("window.mark"), 1);

  writeFileSync(source, "<svg>\n<g></svg>");
  await page.locator("vite-error-overlay").getByText("hill.svg:2: error").waitFor();
  await screenshot(page, "vite-overlay.png");
  writeFileSync(source, readFileSync(join(PACKAGE, "examples/vite/hill.svg")));
  await page.getByText("2 regions").waitFor();
  await page.locator("vite-error-overlay").waitFor({ state: "detached" });

  // The second half of a slow save comes too soon for Vite's own watcher.
  server.watcher.once("change", () => setTimeout(() => writeFileSync(source, drawing()), 30));
  writeFileSync(source, "");
  await page.getByText("1 regions").waitFor();
  writeFileSync(source, readFileSync(join(PACKAGE, "examples/vite/hill.svg")));
  await page.getByText("2 regions").waitFor();

  const rules = [{ match: "name=ledge", tags: "ignore" }];
  writeFileSync(join(config.root, "hill.materials.json"), JSON.stringify({ rules }));
  await page.getByText("1 regions").waitFor();
});

test("a build has the pictures, and a worker loads a map from its URL", async (t) => {
  const config = project(t);
  cpSync(LEVELS, join(config.root, "public"), { recursive: true });
  cpSync(LEVELS, join(config.root, "levels"), { recursive: true });
  const worker = `import { loadLevel, packLevel } from "groundwork";
    loadLevel("/cavern.tmx", { art: true }).then((level) => postMessage(packLevel(level)));`;
  const main = `import { loadPicture, unpackLevel } from "groundwork/runtime";
    import level from "./levels/cavern.tmx?art&level";
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = async ({ data }) => {
      const same = JSON.stringify(unpackLevel(data)) === JSON.stringify(level);
      const bytes = await loadPicture(level, level.tiles[0].source);
      const { width } = await createImageBitmap(new Blob([bytes]));
      document.querySelector("output").value = "result " + [same, width > 0];
    };`;
  writeFileSync(join(config.root, "worker.js"), worker);
  writeFileSync(join(config.root, "main.js"), main);
  await build(config);
  const server = await preview(config);
  t.after(() => server.close());
  const page = await open(t, server);
  assert.equal(await page.getByText("result").textContent(), "result true,true");
});
