import * as raw from "./generated/raw.js";
import { library } from "./library.js";

/** Such as "0.1.0". */
export function version(): string {
  return raw.gw_version(library()) ?? "";
}

/** In bytes: what live objects hold, and the size of the memory, which never shrinks. */
export function memoryUse(): { used: number; reserved: number } {
  return { used: library().c.heapInUse(), reserved: library().bytes.length };
}
