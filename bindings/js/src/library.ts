// The instances that calls use. Each entry point starts its own, and the full one takes over from the
// others; a live object stays with the instance that made it.
import { importsOf } from "./imports.js";
import { isNode, nodeFs } from "./node/system.js";
import { Wasm } from "./wasm.js";

/** Where the WebAssembly is, for a host that does not serve it from beside the package's modules. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

type Kind = "full" | "runtime" | "runtime3d";

const starting: Partial<Record<Kind, Promise<Wasm> | undefined>> = {};
const started: Partial<Record<Kind, Wasm>> = {};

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

async function instantiate(kind: Kind, source: WasmSource): Promise<Wasm> {
  const module = await compile(source);
  const m = new Wasm();
  m.start(await WebAssembly.instantiate(module, importsOf(m, module)));
  return (started[kind] = m);
}

export function hasImporters(m: Wasm): boolean {
  return m === started.full;
}

export function start(kind: Kind, source: WasmSource): Promise<Wasm> {
  return (starting[kind] ??=
    starting.full ??
    instantiate(kind, source).catch((error: unknown) => {
      starting[kind] = undefined;
      throw error;
    }));
}

/** For what every entry point has. */
export function library(): Wasm {
  const m = started.full ?? started.runtime ?? started.runtime3d;
  if (!m) throw new Error("Groundwork has not started; await init() or loadLevel() first");
  return m;
}

function libraryOf(kind: Kind): Wasm {
  library();
  const m = started.full ?? started[kind];
  if (m) return m;
  const entry = kind === "full" ? "groundwork" : `groundwork/${kind}`;
  throw new Error(`another entry point has started; await init() from '${entry}' first`);
}

export const library2d = (): Wasm => libraryOf("runtime");
export const library3d = (): Wasm => libraryOf("runtime3d");
export const fullLibrary = (): Wasm => libraryOf("full");
