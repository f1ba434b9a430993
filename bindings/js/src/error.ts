import type { Status } from "./generated/types.js";

/** Why a call failed. The message is "file:line: error: 'object': what is wrong; what to do". */
export class GroundworkError extends Error {
  override readonly name = "GroundworkError";
  /** The file at fault, or empty. */
  readonly file: string;

  constructor(
    readonly status: Status,
    message: string,
    /** From 1, or 0 where the fault has no line. */
    readonly line = 0,
  ) {
    super(message);
    const place = /^(.+?): error: /s.exec(message)?.[1] ?? "";
    this.file = line > 0 ? place.replace(/:\d+$/, "") : place;
  }
}
