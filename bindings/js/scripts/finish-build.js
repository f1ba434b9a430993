// Puts beside the compiled modules what TypeScript does not.
import { chmodSync, copyFileSync } from "node:fs";

for (const name of ["full.wasm", "runtime.wasm", "runtime3d.wasm", "dependencies.txt"]) {
  copyFileSync(`src/generated/${name}`, `dist/generated/${name}`);
}
copyFileSync("../../LICENSE", "dist/LICENSE");
chmodSync("dist/bin.js", 0o755);
