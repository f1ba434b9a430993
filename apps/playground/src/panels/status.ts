// The cards that show work in progress, and errors.
import { byId, messageOf } from "../dom.ts";

type ShowProgress = (text: string, share?: number) => void;

function showProgress(text: string, share?: number): void {
  byId("loading-text").textContent = text;
  if (share === undefined) byId("progress").removeAttribute("value");
  else byId("progress").setAttribute("value", String(share));
}

function setState(state: "loading" | "ready" | "error"): void {
  byId("stage").dataset.state = state;
  byId("loading").hidden = state !== "loading";
  byId("error").hidden = state !== "error";
}

export class Status {
  #running: AbortController | undefined;

  constructor(onCancel: () => void) {
    byId("dismiss").onclick = setState.bind(null, "ready");
    byId("cancel").onclick = () => {
      this.#running?.abort();
      setState("ready");
      onCancel();
    };
  }

  /** Does the work in place of any that is running. `failure` heads the error that it may throw. */
  async run(
    text: string,
    failure: string,
    work: (signal: AbortSignal, show: ShowProgress) => Promise<void>,
  ): Promise<void> {
    this.#running?.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    showProgress(text);
    setState("loading");
    try {
      await work(signal, showProgress);
      if (!signal.aborted) setState("ready");
    } catch (error) {
      if (!signal.aborted) this.fail(failure, messageOf(error));
    }
  }

  fail(title: string, message: string): void {
    byId("error-title").textContent = title;
    byId("error-text").textContent = message;
    setState("error");
  }
}
