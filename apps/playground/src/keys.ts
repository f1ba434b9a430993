// The keys that are held, on the keyboard or on the buttons of a touch screen.

const MOVING_KEY = /^(Arrow.*|Space|Key[WASDQE])$/;

/** Keys go by their place on a US keyboard. */
export class Keys {
  readonly #held = new Set<string>();
  /** So that a tap between two steps is not lost. */
  readonly #tapped = new Set<string>();

  /** `onType` is given each other key, by its letter. */
  constructor(view: HTMLElement, pad: HTMLElement, onType: (key: string) => void) {
    addEventListener("keydown", (event) => {
      const isOurs = event.target === view || event.target === document.body;
      if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
      if (MOVING_KEY.test(event.code)) {
        event.preventDefault();
        this.#press(event.code);
      } else {
        onType(event.key.toLowerCase());
      }
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => {
      this.#held.clear();
    });
    for (const button of pad.querySelectorAll("button")) {
      const code = button.dataset.key ?? "";
      button.onpointerdown = ({ pointerId }) => {
        button.setPointerCapture(pointerId);
        this.#press(code);
      };
      button.onpointerup = button.onpointercancel = () => this.#held.delete(code);
      button.oncontextmenu = () => false;
    }
  }

  #press(code: string): void {
    this.#held.add(code);
    this.#tapped.add(code);
  }

  isDown(...codes: string[]): boolean {
    return codes.some((code) => this.#held.has(code) || this.#tapped.has(code));
  }

  /** -1, 0 or 1. */
  axis(negative: string[], positive: string[]): number {
    return Number(this.isDown(...positive)) - Number(this.isDown(...negative));
  }

  endStep(): void {
    this.#tapped.clear();
  }
}
