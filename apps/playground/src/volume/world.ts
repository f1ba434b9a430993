// A recipe at play. It knows nothing of the page.
import { type Assets, type Level, type Snapshot, type Vec3, Volume } from "groundwork";
import { VolumeView } from "groundwork/three";
import { STEP_SECONDS } from "../game.ts";
import { Debris } from "./debris.ts";
import { Shells } from "./shells.ts";
import { type Controls, Walker } from "./walker.ts";

/** In voxels. */
const BLAST_RADIUS = 4;
const MOST_REWINDS = 1000;

export class World {
  readonly volume: Volume;
  readonly view: VolumeView;
  readonly walker: Walker;
  readonly shells: Shells;
  readonly debris: Debris;
  readonly craters: Vec3[] = [];
  /** The volume before each of the last craters. */
  readonly #history: Snapshot<Volume>[] = [];

  /** `announce` is told of what the player should know. */
  constructor(
    level: Level,
    { smooth, assets }: { smooth?: boolean; assets?: Assets },
    readonly announce: (text: string) => void,
  ) {
    this.volume = new Volume(level, { smooth, smoothBorders: true, occlusion: true });
    this.view = new VolumeView(this.volume, { assets });
    this.walker = new Walker(this.volume);
    this.shells = new Shells(this.volume, this.blast.bind(this));
    this.debris = new Debris(this.view);
  }

  /** The walker and the craters stay, and so do the islands that had landed, if they are the same. */
  resume(earlier: World): void {
    for (const crater of earlier.craters) {
      this.blast(crater);
      this.debris.repeatLandings(earlier.debris);
    }
    this.walker.resume(earlier.walker);
  }

  blast(at: Vec3): void {
    const before = this.volume.snapshot();
    const report = this.volume.carve({ at, radius: BLAST_RADIUS });
    this.craters.push(at);
    if (this.#history.push(before) > MOST_REWINDS) this.#history.shift()?.dispose();
    this.view.updateScenery(report);
    this.debris.free(report, at);
  }

  rewind(): void {
    const before = this.#history.pop();
    if (!before) return;
    this.craters.pop();
    this.view.updateScenery(this.volume.restore(before));
    this.debris.rewind();
    before.dispose();
  }

  step(wanted: Controls): void {
    this.shells.step(STEP_SECONDS);
    this.debris.step();
    if (this.walker.step(wanted)) this.announce("Back to the start");
  }

  dispose(): void {
    for (const snapshot of this.#history) snapshot.dispose();
    this.debris.dispose();
    this.view.dispose();
    this.volume.dispose();
  }
}
