// Gives one call its limits and callbacks.
import * as layout from "./generated/layouts.js";
import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import type { Callbacks, Pointer, Wasm } from "./wasm.js";

export function putHost(m: Wasm, limits: T.Limits = {}): Pointer {
  const host = m.allocate(layout.gw_host.sizeof);
  m.setU32(host + layout.gw_host.limits, m.put(layout.gw_limits.sizeof, raw.writeLimits, limits));
  return host;
}

export function withHost<R>(m: Wasm, host: Pointer, callbacks: Callbacks, work: () => R): R {
  const outer = { host: m.host, callbacks: m.callbacks, thrown: m.thrown };
  Object.assign(m, { host, callbacks, thrown: null });
  try {
    const result = work();
    if (m.thrown) throw m.thrown.reason;
    return result;
  } catch (error) {
    throw m.thrown ? m.thrown.reason : error;
  } finally {
    Object.assign(m, outer);
  }
}
