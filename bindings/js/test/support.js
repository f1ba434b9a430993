import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
export const LEVELS = join(PACKAGE, "../../examples/levels");
export const BIOMES = join(PACKAGE, "../../examples/biomes");
export const BIN = join(PACKAGE, "dist/bin.js");
export const NATIVE = process.env.NATIVE_GROUNDWORK ?? join(PACKAGE, "../../build/groundwork");
/** In milliseconds. Only a test that fails waits so long, unless the machine is very busy. */
export const PATIENCE = 120_000;

/** What the native command prints. @param {string[]} words */
export function native(...words) {
  return execFileSync(NATIVE, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });
}

/** A folder that goes when the test ends. @param {import("node:test").TestContext} t */
export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "groundwork-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A drawing whose ground starts at that height. */
export function drawing(top = 100, more = "") {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200">
<rect y="${top}" width="400" height="${200 - top}" fill="#486"/>${more}
</svg>`;
}

/** @param {() => unknown} condition */
export async function until(condition) {
  for (const start = Date.now(); !(await condition());) {
    if (Date.now() - start > PATIENCE) throw new Error(`waited in vain for ${String(condition)}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}
