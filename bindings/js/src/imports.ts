// All that the WebAssembly asks of JavaScript.
import { writeBytes } from "./marshal.js";
import { diskImports, isNode, processImports } from "./node/system.js";
import type { Pointer, Wasm } from "./wasm.js";

const NOT_SUPPORTED = 52; // WASI's ENOSYS

function callbackImports(m: Wasm): WebAssembly.ModuleImports {
  const guarded =
    <A extends unknown[]>(callback: (...given: A) => unknown) =>
    (...given: A) => {
      try {
        return callback(...given);
      } catch (reason) {
        m.thrown ??= { reason };
        return false;
      }
    };
  return {
    read: guarded((path: Pointer, content: Pointer) => {
      const bytes = m.callbacks.read?.(m.text(path));
      if (bytes) writeBytes(m, content, bytes);
      return Boolean(bytes);
    }),
    list: guarded((path: Pointer, add: Pointer, names: Pointer) => {
      const found = m.callbacks.list?.(m.text(path));
      for (const name of found ?? []) m.c.addName(add, names, m.putText(name));
      return Boolean(found);
    }),
    opening: guarded((path: Pointer) => m.callbacks.opening?.(m.text(path))),
    progress: guarded((done: number, total: number) => m.callbacks.progress?.(done, total) ?? true),
  };
}

/** The C library's own needs. expat salts its hash tables with random bytes. */
function wasiImports(m: Wasm): WebAssembly.ModuleImports {
  return {
    random_get(at: Pointer, size: number) {
      crypto.getRandomValues(m.bytes.subarray(at, at + size));
      return 0;
    },
    clock_time_get(_clock: number, _precision: bigint, at: Pointer) {
      m.setU64(at, Math.round(performance.now() * 1e6));
      return 0;
    },
    environ_sizes_get(count: Pointer, size: Pointer) {
      m.setU32(count, 0);
      m.setU32(size, 0);
      return 0;
    },
    environ_get: () => 0,
    ...(isNode && processImports(m)),
  };
}

/** Whatever is not given here fails, as the disk does in a browser. */
export function importsOf(m: Wasm, module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {
    env: {
      emscripten_notify_memory_growth() {
        m.refreshViews();
      },
    },
    callbacks: callbackImports(m),
    wasi_snapshot_preview1: wasiImports(m),
    system: isNode ? diskImports(m) : {},
  };
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const fails = ["open", "checkWritable", "replace"].includes(name) ? -NOT_SUPPORTED : 0;
    (imports[from] ??= {})[name] ??= () => (from === "system" ? fails : NOT_SUPPORTED);
  }
  return imports;
}
