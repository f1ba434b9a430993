// Levels in Phaser 4, with its WebGL renderer and its Matter physics.
import type Matter from "matter-js";
import Phaser from "phaser";
import type * as T from "../generated/types.js";
import type { LevelInput } from "../level_data.js";
import { Terrain } from "../terrain.js";
import { type ArtOptions, LiveArt, loadPictures, type Pictures } from "./art.js";
import { addLevel as addBodies, type MatterLevel, type MatterModule } from "./matter.js";
import { type ArtObject, PhaserPainter } from "./phaser_art.js";

export { type ArtOptions, loadPictures, type Pictures } from "./art.js";
export type { ArtObject };

/** Each scene event is followed until the function that this returns is called. */
function listen(emitter: Phaser.Events.EventEmitter, event: string, listener: () => void) {
  emitter.on(event, listener);
  return () => void emitter.off(event, listener);
}

/** A level's art alone, for a game with physics of its own. With a `Terrain`, it follows the edits. */
export class ArtView {
  /** Holds all of it, so set the depth of this to put the game's objects before or behind. */
  readonly layer: Phaser.GameObjects.Layer;
  readonly #art: LiveArt<ArtObject>;
  readonly #painter: PhaserPainter;
  readonly #stops: (() => void)[];

  constructor(scene: Phaser.Scene, source: LevelInput | Terrain, options: ArtOptions = {}) {
    if (scene.game.renderer.type !== Phaser.WEBGL) {
      throw new Error("a level's art needs WebGL; set the game's type to Phaser.WEBGL");
    }
    this.layer = scene.add.layer();
    this.#painter = new PhaserPainter(scene, this.layer);
    this.#art = new LiveArt(source, options, this.#painter);
    this.#stops = [
      listen(scene.events, Phaser.Scenes.Events.PRE_RENDER, () => {
        const { scrollX, scrollY, width, height } = scene.cameras.main;
        this.#art.update({ x: scrollX + width / 2, y: scrollY + height / 2 });
      }),
      listen(scene.events, Phaser.Scenes.Events.SHUTDOWN, () => {
        this.dispose();
      }),
    ];
  }

  /** What draws the entity or the moving body of that id. */
  objectsOf(id: string): ArtObject[] {
    return this.#art.itemsOf(id);
  }

  /** The scene does this itself when it shuts down. */
  dispose(): void {
    for (const stop of this.#stops) stop();
    this.#art.dispose();
    this.#painter.dispose();
    this.layer.destroy();
  }
}

interface Loaded {
  level: LevelInput;
  pictures: Pictures;
}

const cacheOf = (scene: Phaser.Scene) => scene.cache.addCustom("groundwork");

/**
 * In `preload`: has the scene wait for a level, or the promise of `loadLevel`, and for its pictures.
 * If they fail, the loader emits `loaderror`, and `addLevel` throws the cause.
 */
export function preloadLevel(
  scene: Phaser.Scene,
  key: string,
  loading: LevelInput | Promise<LevelInput>,
): void {
  const file = new Phaser.Loader.File(scene.load, {
    type: "groundwork",
    key,
    url: key,
    cache: false,
  });
  const loaded = Promise.resolve(loading)
    .then(async (level) => ({ level, pictures: await loadPictures(level) }))
    .catch((cause: unknown) => (cause instanceof Error ? cause : new Error(String(cause))));
  file.load = () =>
    void loaded.then((result) => {
      cacheOf(scene).add(key, result);
      scene.load.nextFile(file, !(result instanceof Error));
    });
  scene.load.addFile(file);
}

export interface SceneLevel {
  readonly level: LevelInput;
  /** Edit this, and the art and the bodies follow. */
  readonly terrain: Terrain;
  /** Its mechanisms step with the scene's Matter world. They emit `mechanism` on the scene's events. */
  readonly bodies: MatterLevel;
  readonly art: ArtView;
  /** The scene does this itself when it shuts down. */
  dispose(): void;
}

/** In `create`: draws a preloaded level, and makes its bodies in the scene's Matter world. */
export function addLevel(scene: Phaser.Scene, key: string, options?: T.TerrainOptions): SceneLevel {
  const loaded = cacheOf(scene).get(key) as Loaded | Error | undefined;
  if (!loaded) throw new Error(`there is no level '${key}'; call preloadLevel in preload`);
  if (loaded instanceof Error) throw loaded;
  const world = (scene as Partial<Phaser.Scene>).matter?.world;
  if (!world) throw new Error("the scene has no Matter physics; turn that on, or use an ArtView");

  const { level, pictures } = loaded;
  const terrain = new Terrain(level, options);
  const matter = (Phaser.Physics.Matter as unknown as { Matter: MatterModule }).Matter;
  const bodies = addBodies(matter, world.engine as Matter.Engine, terrain);
  const art = new ArtView(scene, terrain, { bodies, pictures });
  const step = ({ delta }: { delta: number }) => {
    for (const event of bodies.stepMechanisms(delta / 1000)) scene.events.emit("mechanism", event);
  };
  const dispose = () => {
    world.off(Phaser.Physics.Matter.Events.BEFORE_UPDATE, step);
    scene.events.off(Phaser.Scenes.Events.SHUTDOWN, dispose);
    art.dispose();
    bodies.dispose();
    terrain.dispose();
  };
  world.on(Phaser.Physics.Matter.Events.BEFORE_UPDATE, step);
  scene.events.on(Phaser.Scenes.Events.SHUTDOWN, dispose);
  return { level, terrain, bodies, art, dispose };
}
