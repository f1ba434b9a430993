import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BIN, drawing, native, scratchFolder, until } from "./support.js";

const run = (/** @type {string[]} */ ...words) =>
  spawnSync(process.execPath, [BIN, ...words], { encoding: "utf8" });

test("the command has the native one's statuses, and the package's version", (t) => {
  const file = join(scratchFolder(t), "é.svg");
  writeFileSync(file, "<svg>\n<g></svg>");
  const { status, stderr } = run("build", file);
  assert.equal(status, 1);
  assert.ok(stderr.startsWith(`${file}:2: error:`));
  assert.equal(run("build", "--nonsense").status, 2);
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  assert.equal(run("--version").stdout, `groundwork ${version}\n`);
});

test("--watch builds again on each save", async (t) => {
  const source = join(scratchFolder(t), "a.svg");
  const output = `${source}.json`;
  writeFileSync(source, drawing(100));
  const child = spawn(process.execPath, [BIN, "build", source, "-o", output, "--watch"]);
  t.after(() => child.kill());
  await until(() => existsSync(output));
  writeFileSync(source, drawing(50));
  const expected = native("build", source);
  await until(() => readFileSync(output, "utf8") === expected);
});
