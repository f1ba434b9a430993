// The page's side of the worker.
import type { Format } from "groundwork";
import type { Exported, Job, Loaded, Progress, Reply } from "./messages.ts";

type Listener = (progress: Progress) => void;

/** Runs one job at a time. A job that is aborted ends with its worker, however busy that is. */
export class Loader {
  #idle: Worker | undefined;

  load(job: Job, signal: AbortSignal, listener: Listener): Promise<Loaded> {
    return this.#run(job, signal, listener) as Promise<Loaded>;
  }

  export(job: Job, format: Format, signal: AbortSignal, listener: Listener): Promise<Exported> {
    return this.#run({ ...job, format }, signal, listener) as Promise<Exported>;
  }

  #run(job: Job, signal: AbortSignal, listener: Listener): Promise<Loaded | Exported> {
    signal.throwIfAborted();
    const worker =
      this.#idle ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.#idle = undefined;
    return new Promise((resolve, reject) => {
      const stop = () => {
        worker.terminate();
        reject(new Error("the worker has stopped; reload the page"));
      };
      signal.addEventListener("abort", stop);
      worker.onerror = stop;
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (data.type !== "done" && data.type !== "failed") {
          listener(data);
          return;
        }
        signal.removeEventListener("abort", stop);
        this.#idle = worker;
        if (data.type === "done") resolve(data.result);
        else reject(new Error(data.message));
      };
      worker.postMessage(job);
    });
  }
}
