import * as raw from "./generated/raw.js";
import type * as T from "./generated/types.js";
import { library } from "./library.js";
import type { BytesInput } from "./marshal.js";

/** Reads an edit log: a line of JSON for each edit. `name` is what messages call it. */
export function readEditLog(text: BytesInput, name?: string): T.EditLog {
  return raw.gw_read_edit_log(library(), text, name ?? null);
}

/** The reverse: a line for each edit, which reads back exactly. Logs may be joined end to end. */
export function writeEditLog(edits: readonly T.EditInput[]): string {
  return new TextDecoder().decode(raw.gw_write_edit_log(library(), edits));
}
