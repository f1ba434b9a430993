// What the page asks of a level at play, in 2D or in 3D.
import type { Level, Vec2 } from "groundwork";
import type { Gestures } from "./gestures.ts";
import type { Keys } from "./keys.ts";
import type { Loaded } from "./loading/messages.ts";
import type { Settings } from "./options.ts";

export const STEP_SECONDS = 1 / 60;

export type Playable = Omit<Loaded, "level"> & { level: Level; settings: Settings };

/** An object of the level, by its id, or the player. */
export interface Selection {
  type: "body" | "joint" | "entity" | "player";
  id: string;
}

/** The page, as a game sees it. */
export interface Host {
  readonly view: HTMLElement;
  readonly keys: Keys;
  /** The names of the overlays that are on. */
  readonly overlays: ReadonlySet<string>;
  readonly isInspecting: boolean;
  /** In a recipe: whether the keys and the camera are the character's. */
  isWalking: boolean;
  selection: Selection | undefined;
  /** Shows a few words for a moment. */
  announce(text: string): void;
}

export interface Game extends Gestures {
  readonly kind: "flat" | "volume";
  readonly isTopDown?: boolean;
  /** With `resume`, it is a new version of the last level. If it throws, the last plays on. */
  setLevel(playable: Playable, resume: boolean): void;
  step(): void;
  /** `seconds` have passed since the last frame, even if the game is paused. */
  draw(seconds: number): void;
  /** Undoes the last blast, if there is one. */
  rewind(): void;
  /** A key that the page has no use for, in lower case. */
  type?(key: string): void;
  /** Shows the whole level, or else a place in it. */
  show(place?: Vec2): void;
  /** What play has made of an object, as rows for the inspector. */
  describe(selection: Selection): Record<string, string>;
  dispose(): void;
}
