#!/usr/bin/env node
// The groundwork command: the same C as the native one, on Node's files.
import { start } from "./library.js";

const m = await start("full", new URL("./generated/full.wasm", import.meta.url));
const words = ["groundwork", ...process.argv.slice(2)].map((word) => m.putText(word));
process.exitCode = m.c.runCommand(words.length, m.putNumbers(Uint32Array, [...words, 0]));
