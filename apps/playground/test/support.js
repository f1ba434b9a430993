// Serves the built site, and opens it in Chromium. With $SCREENSHOTS set to a folder, tests leave
// pictures there.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";
import { PATIENCE } from "../../../bindings/js/test/support.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const EXAMPLES = join(ROOT, "../../examples");

const server = await preview({ root: ROOT, logLevel: "warn", preview: { port: 0 } });
const site = server.resolvedUrls?.local[0] ?? "";
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  // Without a graphics card, the page is far quicker if only WebGL goes through the emulated one.
  args: ["--disable-accelerated-2d-canvas", "--disable-gpu-compositing"],
});
after(() => Promise.all([browser.close(), server.close()]));

/** @type {string[]} */
const faults = [];
/** Starting the engines takes seconds, so tests share it. @type {Page | undefined} */
let desktop;

/** @param {string} example @param {BrowserContextOptions} [device] */
async function newPage(example, device) {
  const context = await browser.newContext({
    viewport: { width: 900, height: 560 },
    deviceScaleFactor: 0.5,
    ...device,
  });
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => {
    const isOwn = request.method() === "GET" && request.url().startsWith(site);
    if (!isOwn) faults.push(`${request.method()} ${request.url()}`);
  });
  await page.goto(`${site}#${example}`);
  return page;
}

/** Puts the controls back as they were at first, and opens the example. @param {Page} page @param {string} example */
function reset(page, example) {
  return page.evaluate((example) => {
    const controls = "#blast, #overlays :checked, [aria-controls=level-tab]";
    for (const control of document.querySelectorAll(controls)) {
      /** @type {HTMLElement} */ (control).click();
    }
    history.replaceState(null, "", `#${example}`);
    dispatchEvent(new HashChangeEvent("hashchange"));
  }, example);
}

/**
 * The test fails if the page throws, logs an error, or asks for anything but the site's own files.
 * @param {import("node:test").TestContext} t
 * @param {BrowserContextOptions} [device] for a page of its own
 */
export async function openPage(t, example = "temple", device) {
  if (device) {
    await desktop?.context().close();
    desktop = undefined;
  }
  if (desktop) await reset(desktop, example);
  const page = desktop ?? (await newPage(example, device));
  if (!device) desktop = page;
  t.after(async () => {
    if (device) await page.context().close();
    assert.deepEqual(faults.splice(0), []);
  });
  await loaded(page);
  return page;
}

/** Waits for the load that is under way. @param {Page} page */
export async function loaded(page) {
  await page.waitForSelector("#stage:not([data-state=loading])");
  assert.equal(
    await page.locator("#error:not([hidden]) p").count(),
    0,
    await textOf(page, "#error"),
  );
}

/** @param {Page} page @param {string} selector */
export async function textOf(page, selector) {
  return (await page.textContent(selector)) ?? "";
}

/** Drops files, by their names, and waits for what comes of it. @param {Page} page @param {Record<string, string | Buffer>} files */
export async function drop(page, files) {
  const contents = Object.entries(files).map(([name, content]) => {
    return { name, bytes: [...Buffer.from(content)] };
  });
  await page.evaluate((contents) => {
    const dataTransfer = new DataTransfer();
    for (const { name, bytes } of contents) {
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    }
    document.getElementById("stage")?.setAttribute("data-state", "loading");
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, contents);
  await page.waitForSelector("#stage:not([data-state=loading])");
}

/** @param {Page} page */
export function nextFrame(page) {
  return page.evaluate(() => new Promise(requestAnimationFrame));
}

/** @param {Page} page @param {string} name */
export async function screenshot(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `playground-${name}.png`) });
}
