// The level that is open: loads it again when its files or options change, and makes its downloads.
import { type Format, init, unpackLevel } from "groundwork";
import { byId, element, messageOf } from "./dom.ts";
import { Loader } from "./loading/loader.ts";
import type { Job } from "./loading/messages.ts";
import {
  type Files,
  isNamedLikeSource,
  joinProjects,
  nameOf,
  type Project,
  sourcesAmong,
  stemOf,
} from "./loading/project.ts";
import { Watcher } from "./loading/watcher.ts";
import { commandLine, type OptionValues, settingsOf } from "./options.ts";
import { DownloadPanel } from "./panels/downloads.ts";
import { showLevel, showSources } from "./panels/level.ts";
import { OptionPanel } from "./panels/options.ts";
import { Status } from "./panels/status.ts";
import { Stage } from "./stage.ts";

const WATCH_MILLISECONDS = 200;

interface Opened {
  project: Project;
  source: string;
  watcher: Watcher;
}

export class Session {
  readonly #stage = new Stage((message) => {
    this.#status.fail("The game has paused", message);
  });
  readonly #loader = new Loader();
  readonly #status = new Status(() => {
    this.#revert();
  });
  readonly #options = new OptionPanel(() => void this.#load());
  readonly #downloads = new DownloadPanel((format) => void this.#download(format));
  #opened: Opened | undefined;
  /** What the stage shows, which is behind `#opened` while that is loading or broken. */
  #playing: { opened: Opened; files: Files; values: OptionValues } | undefined;
  #format: Format = "json";

  /** `onPlay` is told of each level that starts. */
  constructor(readonly onPlay: (project: Project) => void) {
    void this.#watch();
  }

  /** Plays one of a project's files, with the default options. */
  open(project: Project, source: string): void {
    this.#opened = { project, source, watcher: new Watcher(source) };
    this.#format = "json";
    this.#options.set({});
    void this.#load();
  }

  /** Files that the open level has asked for, its source among them, update it. Others replace it. */
  async offer(offered: Promise<Project> | Project): Promise<void> {
    try {
      const project = await offered;
      const files = await project.read();
      const [source] = sourcesAmong(files);
      if (source === undefined) throw new Error("there are no files in that; choose a level");
      const opened = this.#opened;
      const wanted = new Set(Array.from(opened?.watcher.paths ?? [], nameOf));
      wanted.delete(nameOf(opened?.source ?? ""));
      const leading = isNamedLikeSource(source) ? [source] : [...files.keys()];
      const isPart = leading.some((path) => wanted.has(path));
      if (opened && (isPart || files.has(opened.source))) {
        opened.project = joinProjects(opened.project, project);
        await this.#load();
      } else {
        this.open(project, source);
      }
    } catch (error) {
      this.#status.fail("That cannot be opened", messageOf(error));
    }
  }

  async #jobOf({ project, source }: Opened): Promise<Job> {
    return { source, files: await project.read(), settings: settingsOf(this.#options.values) };
  }

  #showCommand({ source }: Opened): string {
    const name = `${stemOf(source)}.${this.#format}`;
    const isTaken = name.toLowerCase() === nameOf(source).toLowerCase();
    const output = isTaken ? `${stemOf(source)}.built.${this.#format}` : name;
    const words = commandLine(source, output, this.#options.values);
    byId("command").replaceChildren(
      ...words.flatMap((word) => [" ", element("span", {}, word)]).slice(1),
    );
    return output;
  }

  /** What the level has read as a part of itself, such as a tileset's picture, is not offered. */
  #showSources({ project, source, watcher }: Opened, files: Files): void {
    byId("watching").hidden = !project.stamp;
    const others = sourcesAmong(files).filter((path) => !watcher.paths.has(path));
    showSources([source, ...others], (chosen) => {
      this.open(project, chosen);
    });
  }

  /** After a load is cancelled, the panel goes back to the level that is playing. */
  #revert(): void {
    if (!this.#playing) return;
    const { opened, files, values } = this.#playing;
    this.#opened = opened;
    this.#options.set(values);
    this.#showCommand(opened);
    this.#showSources(opened, files);
  }

  async #load(): Promise<void> {
    const opened = this.#opened;
    if (!opened) return;
    this.#showCommand(opened);
    const title = `${nameOf(opened.source)} did not load`;
    await this.#status.run(`Loading ${nameOf(opened.source)}`, title, async (signal, show) => {
      await opened.watcher.poll(opened.project);
      const job = await this.#jobOf(opened);
      signal.throwIfAborted();
      this.#showSources(opened, job.files);
      const loading = this.#loader.load(job, signal, (progress) => {
        if (progress.type === "progress") show(progress.text, progress.share);
        else opened.watcher.paths.add(progress.path);
      });
      const [loaded] = await Promise.all([loading, init()]);
      const playable = { ...loaded, level: unpackLevel(loaded.level), settings: job.settings };
      const game = await this.#stage.gameFor(playable);
      signal.throwIfAborted();
      this.#stage.play(game, playable, opened === this.#playing?.opened);
      this.#playing = { opened, files: job.files, values: this.#options.values };
      this.#showSources(opened, job.files);
      showLevel(nameOf(opened.source), playable, (place) => {
        this.#stage.show(place);
      });
      this.#downloads.showWarnings([]);
      this.onPlay(opened.project);
    });
  }

  async #download(format: Format): Promise<void> {
    const opened = this.#opened;
    if (!opened) return;
    this.#format = format;
    const name = this.#showCommand(opened);
    await this.#status.run(`Making ${name}`, `${name} cannot be made`, async (signal, show) => {
      const job = await this.#jobOf(opened);
      const { bytes, warnings } = await this.#loader.export(job, format, signal, (progress) => {
        if (progress.type === "progress") show(progress.text, progress.share);
      });
      // With no type of its own, an SVG could not run as a page of this site.
      const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
      element("a", { href, download: name }).click();
      setTimeout(URL.revokeObjectURL.bind(URL), 60_000, href);
      this.#downloads.showWarnings(warnings);
    });
  }

  async #watch(): Promise<never> {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, WATCH_MILLISECONDS));
      const opened = this.#opened;
      const isSaved = await opened?.watcher.poll(opened.project);
      if (isSaved && opened === this.#opened) void this.#load();
    }
  }
}
