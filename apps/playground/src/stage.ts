// Runs the game: its loop, its toolbar, and the keys that every game has.
import { GroundworkError, type Vec2 } from "groundwork";
import { byId } from "./dom.ts";
import { type Game, type Host, type Playable, type Selection, STEP_SECONDS } from "./game.ts";
import { listenForGestures } from "./gestures.ts";
import { Keys } from "./keys.ts";
import { Inspector } from "./panels/inspector.ts";
import { OverlayPanel } from "./panels/overlays.ts";

/** A slower machine plays in slow motion. */
const LONGEST_FRAME = 0.1;
const NEWS_MILLISECONDS = 3000;
const REPEAT_MILLISECONDS = 300;

type GameClass = new (host: Host) => Game;

function isPressed(id: string): boolean {
  return byId(id).ariaPressed === "true";
}

/** Acts when the button is pressed, and again while a pointer holds it. */
function repeatWhileHeld(button: HTMLElement, act: () => void): void {
  let timer: ReturnType<typeof setInterval> | undefined;
  button.onpointerdown = ({ pointerId }) => {
    button.setPointerCapture(pointerId);
    clearInterval(timer);
    timer = setInterval(act, REPEAT_MILLISECONDS);
    act();
  };
  button.onlostpointercapture = () => {
    clearInterval(timer);
  };
  button.onclick = ({ detail }) => {
    const isByKeyboard = detail === 0;
    if (isByKeyboard) act();
  };
  button.oncontextmenu = () => false;
}

export class Stage implements Host {
  readonly view = byId("view");
  readonly keys = new Keys(this.view, byId("pad"), this.#type.bind(this));
  readonly #overlays = new OverlayPanel();
  readonly #inspector = new Inspector();
  #game: Game | undefined;
  #playable: Playable | undefined;
  #newsTimer: ReturnType<typeof setTimeout> | undefined;
  #lastFrame = 0;
  /** Seconds that have passed and have not been stepped. */
  #behind = 0;

  /** `onRefusal` is told when the library refuses something during play, which then pauses. */
  constructor(readonly onRefusal: (message: string) => void) {
    listenForGestures(this.view, () => this.#game);
    for (const [id, key] of Object.entries({
      fit: "f",
      pause: "p",
      restart: "r",
      colliders: "c",
      paths: "v",
      walk: "g",
    })) {
      byId(id).onclick = () => {
        this.#type(key);
      };
    }
    for (const id of ["blast", "inspect"]) {
      byId(id).onclick = () => {
        byId("blast").ariaPressed = String(id === "blast");
        byId("inspect").ariaPressed = String(id === "inspect");
      };
    }
    repeatWhileHeld(byId("rewind"), () => this.#game?.rewind());
    // After a click, Space should jump, and not press the button again.
    addEventListener("click", ({ target, detail }) => {
      const isButton = target instanceof Element && target.closest("button, [type=checkbox]");
      if (detail > 0 && isButton) this.view.focus({ preventScroll: true });
    });
    requestAnimationFrame(this.#frame);
    // Most levels are 2D, so that engine is fetched while the first loads. `gameFor` reports a failure.
    import("./flat/game.ts").catch(() => undefined);
  }

  get overlays(): ReadonlySet<string> {
    return this.#overlays.shown;
  }

  get isInspecting(): boolean {
    return isPressed("inspect");
  }

  get isWalking(): boolean {
    return isPressed("walk");
  }

  set isWalking(isWalking: boolean) {
    byId("walk").ariaPressed = String(isWalking);
  }

  get selection(): Selection | undefined {
    return this.#inspector.selection;
  }

  set selection(selection: Selection | undefined) {
    this.#inspector.select(selection);
  }

  announce(text: string): void {
    byId("news").textContent = text;
    clearTimeout(this.#newsTimer);
    this.#newsTimer = setTimeout(() => (byId("news").textContent = ""), NEWS_MILLISECONDS);
  }

  show(place: Vec2): void {
    this.#game?.show(place);
    this.view.scrollIntoView({ block: "nearest" });
  }

  async gameFor({ level }: Playable): Promise<GameClass> {
    return level.volume
      ? (await import("./volume/game.ts")).VolumeGame
      : (await import("./flat/game.ts")).FlatGame;
  }

  /** If this throws, the last level plays on. */
  play(Kind: GameClass, playable: Playable, resume: boolean): void {
    const earlier = this.#game;
    const game = earlier instanceof Kind ? earlier : new Kind(this);
    try {
      game.setLevel(playable, resume && game === earlier);
    } catch (error) {
      if (game !== earlier) game.dispose();
      throw error;
    }
    if (game !== earlier) earlier?.dispose();
    for (const picture of this.#playable?.pictures.values() ?? []) picture.close();
    this.#game = game;
    this.#playable = playable;
    this.#inspector.setLevel(playable.level, resume);
    if (!resume) for (const id of ["pause", "walk"]) byId(id).ariaPressed = "false";
    document.body.dataset.game = game.kind;
    document.body.classList.toggle("top-down", game.isTopDown ?? false);
  }

  #type(key: string): void {
    if (key === "p") byId("pause").ariaPressed = String(!isPressed("pause"));
    else if (key === "n") this.#step();
    else if (key === "backspace") this.#game?.rewind();
    else if (key === "f") this.#game?.show();
    else if (key === "r" && this.#playable) this.#game?.setLevel(this.#playable, false);
    else if (key === "+" || key === "=" || key === "-") this.#zoom(key === "-" ? 0.8 : 1.25);
    else if (!this.#overlays.type(key)) this.#game?.type?.(key);
  }

  #zoom(factor: number): void {
    this.#game?.zoom(factor, { x: this.view.clientWidth / 2, y: this.view.clientHeight / 2 });
  }

  #step(): void {
    this.#game?.step();
    this.keys.endStep();
  }

  readonly #frame = (now: number): void => {
    requestAnimationFrame(this.#frame);
    const seconds = Math.min((now - this.#lastFrame) / 1000, LONGEST_FRAME);
    this.#lastFrame = now;
    try {
      this.#advance(seconds);
    } catch (error) {
      if (!(error instanceof GroundworkError)) throw error;
      byId("pause").ariaPressed = "true";
      this.#behind = 0;
      this.#overlays.hideAll();
      this.onRefusal(error.message);
    }
  };

  #advance(seconds: number): void {
    this.#behind += isPressed("pause") ? 0 : seconds;
    // Rounding keeps a 60 Hz display at one step a frame, however its clock jitters.
    for (; this.#behind > STEP_SECONDS / 2; this.#behind -= STEP_SECONDS) this.#step();
    this.#game?.draw(seconds);
    if (this.#game && this.selection) this.#inspector.showLive(this.#game.describe(this.selection));
  }
}
