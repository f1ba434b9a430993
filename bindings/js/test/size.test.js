// What a page downloads if it uses all of an entry point: the minified modules and the WebAssembly.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { PACKAGE } from "./support.js";

const ENTRIES = [
  { entry: "runtime.js", wasm: "runtime.wasm", limit: 250_000 },
  { entry: "runtime3d.js", wasm: "runtime3d.wasm", limit: 250_000 },
  { entry: "index.js", wasm: "full.wasm", limit: 700_000 },
];

for (const { entry, wasm, limit } of ENTRIES) {
  test(`${entry} is under ${limit} bytes gzipped`, async (t) => {
    const input = join(PACKAGE, "dist", entry);
    const rollupOptions = { input, preserveEntrySignatures: /** @type {const} */ ("strict") };
    const result = await build({
      configFile: false,
      logLevel: "error",
      build: { write: false, rollupOptions },
    });
    assert.ok("output" in result);
    const parts = result.output.map((file) => (file.type === "chunk" ? file.code : file.source));
    const expected = readFileSync(join(PACKAGE, "dist/generated", wasm));
    assert.deepEqual(
      parts.map((part) => expected.equals(Buffer.from(part))),
      [false, true],
    );
    const size = parts.reduce((sum, part) => sum + gzipSync(part, { level: 9 }).length, 0);
    t.diagnostic(`${entry}: ${size} bytes gzipped`);
    assert.ok(size < limit, `it is ${size} bytes`);
  });
}
