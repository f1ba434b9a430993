// The instance that calls use. The two entry points share it, and the full one takes over from the
// run-time one; a live object stays with the instance that made it.
import { importsOf } from "./imports.js";
import { isNode, nodeFs } from "./node/system.js";
import { Wasm } from "./wasm.js";

/** Where the WebAssembly is, for a host that does not serve it from beside the package's modules. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

let current: Wasm | undefined;
const starting: { full?: Promise<Wasm>; runtime?: Promise<Wasm> } = {};

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source);
  if (isNode && !/^(https?|data):/.test(String(source))) {
    return new WebAssembly.Module(nodeFs().readFileSync(source));
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`cannot fetch ${response.url}: ${response.status}`);
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

async function instantiate(source: WasmSource): Promise<Wasm> {
  const module = await compile(source);
  const m = new Wasm();
  m.start(await WebAssembly.instantiate(module, importsOf(m, module)));
  if (!current || hasImporters(m)) current = m;
  return m;
}

export function hasImporters(m: Wasm): boolean {
  return "gw_load_level" in m.c;
}

export function start(kind: "full" | "runtime", source: WasmSource): Promise<Wasm> {
  return (starting[kind] ??=
    starting.full ??
    instantiate(source).catch((error: unknown) => {
      starting[kind] = undefined;
      throw error;
    }));
}

export function library(): Wasm {
  if (!current) throw new Error("Groundwork has not started; await init() or loadLevel() first");
  return current;
}

export function fullLibrary(): Wasm {
  if (hasImporters(library())) return library();
  throw new Error("only the run-time library has started; await init() from 'groundwork' first");
}
