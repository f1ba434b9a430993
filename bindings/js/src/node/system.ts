// Node's answers to src/base/system/js.c and apps/cli/system_js.c. Its modules are asked for as the
// program runs, so that a bundler for browsers sees none of them.
import type { Stats } from "node:fs";
import type { Pointer, Wasm } from "../wasm.js";

export const isNode = typeof process !== "undefined" && "getBuiltinModule" in process;

export const nodeFs = () => process.getBuiltinModule("node:fs");

// As WASI numbers them.
const ERRNOS: Record<string, number | undefined> = {
  EACCES: 2,
  EBUSY: 10,
  EFBIG: 22,
  EISDIR: 31,
  ENAMETOOLONG: 37,
  ENODEV: 43,
  ENOENT: 44,
  ENOSPC: 51,
  ENOTDIR: 54,
  EPERM: 63,
  EPIPE: 64,
  EROFS: 69,
};
const EIO = 29;

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? "";
}

function failure(code: string): number {
  return -(ERRNOS[code] ?? EIO);
}

function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** The work's result, or a negated errno. It waits for a pipe that is not ready. */
function orErrno(work: () => number): number {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") return failure(codeOf(error));
      sleep(1);
    }
  }
}

function orNull<T>(work: () => T): T | null {
  try {
    return work();
  } catch {
    return null;
  }
}

function statOf(path: string): Stats | null {
  return orNull(() => nodeFs().statSync(path, { throwIfNoEntry: false })) ?? null;
}

/** A link keeps pointing where it did, and a pipe or a device is written to, not replaced. */
function replaceFile(path: string, bytes: Uint8Array): void {
  const fs = nodeFs();
  const target = orNull(() => fs.realpathSync.native(path)) ?? path;
  const old = statOf(target);
  if (old && !old.isFile()) {
    fs.writeFileSync(target, bytes);
    return;
  }
  const temporary = `${target}.groundwork-${process.pid}.tmp`;
  try {
    fs.writeFileSync(temporary, bytes, { mode: old ? old.mode & 0o777 : 0o666 });
    fs.renameSync(temporary, target);
  } catch (error) {
    orNull(() => {
      fs.unlinkSync(temporary);
    });
    throw error;
  }
}

/** Runs the native program of that name, if there is one on the search path, and ends with it. */
function become(name: string): void {
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { error, status } = spawnSync(name, process.argv.slice(2), { stdio: "inherit" });
  if (!error) process.exit(status ?? 1);
}

export function diskImports(m: Wasm): WebAssembly.ModuleImports {
  const fs = nodeFs();
  return {
    open(path: Pointer) {
      const found = statOf(m.text(path));
      if (found?.isDirectory()) return failure("EISDIR");
      if (found && !found.isFile() && !found.isFIFO()) return failure("ENODEV");
      // Without waiting, so that a pipe that nobody writes to is only empty.
      return orErrno(() => fs.openSync(m.text(path), fs.constants.O_NONBLOCK));
    },
    read: (file: number, at: Pointer, size: number) =>
      orErrno(() => fs.readSync(file, m.bytes, at, size, null)),
    close: (file: number) => orErrno(() => (fs.closeSync(file), 0)),
    stat(path: Pointer, facts: Pointer) {
      const found = statOf(m.text(path));
      if (!found?.isFile()) return false;
      new Float64Array(m.bytes.buffer, facts).set([found.size, found.ino, found.ctimeMs / 1000]);
      return true;
    },
    time: () => Date.now() / 1000,
    seconds: () => performance.now() / 1000,
    list(path: Pointer, add: Pointer, names: Pointer) {
      const found = orNull(() => fs.readdirSync(m.text(path)));
      m.scoped(() => {
        for (const name of found ?? []) m.c.addName(add, names, m.putText(name));
      });
      return found !== null;
    },
    resolve(path: Pointer, at: Pointer, capacity: number) {
      const found = orNull(() => fs.realpathSync.native(m.text(path)));
      const slashed = process.platform === "win32" ? found?.replaceAll("\\", "/") : found;
      const bytes = Buffer.from(`${slashed ?? ""}\0`);
      if (found === null || bytes.length > capacity) return false;
      m.bytes.set(bytes, at);
      return true;
    },
    isSameFile(...paths: [Pointer, Pointer]) {
      const [a, b] = paths.map((path) => orNull(() => fs.statSync(m.text(path), { bigint: true })));
      return Boolean(a && b && a.dev === b.dev && a.ino === b.ino);
    },
    makeFolder: (path: Pointer) => orErrno(() => (fs.mkdirSync(m.text(path)), 0)),
    checkWritable(path: Pointer, folder: Pointer) {
      const found = statOf(m.text(path));
      if (found && !found.isFile()) return found.isDirectory() ? failure("EISDIR") : 0;
      return orErrno(() => (fs.accessSync(m.text(folder), fs.constants.W_OK), 0));
    },
    replace: (path: Pointer, at: Pointer, size: number) =>
      orErrno(() => (replaceFile(m.text(path), m.bytes.subarray(at, at + size)), 0)),
    isTaken: (path: Pointer) => orNull(() => fs.lstatSync(m.text(path))) !== null,
    errorsGoToTerminal: () => process.getBuiltinModule("node:tty").isatty(2),
    sleep,
    become(name: Pointer) {
      become(m.text(name));
    },
  };
}

/** The part of WASI that the command's printing and exit need. */
export function processImports(m: Wasm): WebAssembly.ModuleImports {
  return {
    fd_write(file: number, vectors: Pointer, count: number, written: Pointer) {
      let total = 0;
      for (let at = vectors; at < vectors + 8 * count; at += 8) {
        const [start, size] = [m.u32(at), m.u32(at + 4)];
        for (let done = 0; done < size;) {
          const result = orErrno(() =>
            nodeFs().writeSync(file, m.bytes, start + done, size - done),
          );
          if (result < 0) return -result;
          done += result;
        }
        total += size;
      }
      m.setU32(written, total);
      return 0;
    },
    proc_exit: (status: number) => process.exit(status),
  };
}
