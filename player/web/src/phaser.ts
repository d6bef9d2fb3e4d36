/** A game object for Phaser 3 and 4. */
import * as Phaser from "phaser";
import { paint } from "./painter.js";
import { intoClipSpace, type Transform } from "./transform.js";
import type { Rgba } from "./values.js";
import type { World } from "./world.js";

export interface MoteFXViewOptions {
  /** Draws only the copies that were played on this layer. */
  layer?: number;
  /** With false, the game updates the world. */
  autoUpdate?: boolean;
}

/**
 * For the game's config, as `canvas: webgl2Canvas()`. Phaser asks a canvas for WebGL 1, and this
 * one answers with WebGL 2, with all the attributes that Phaser chose.
 */
export function webgl2Canvas(canvas = document.createElement("canvas")): HTMLCanvasElement {
  const getContext = canvas.getContext.bind(canvas);
  const upgraded = (type: string, attributes?: unknown) =>
    getContext(type === "webgl" ? "webgl2" : type, attributes);
  return Object.assign(canvas, { getContext: upgraded });
}

const NEEDS_WEBGL_2 =
  "motefx needs WebGL 2. Add `type: Phaser.WEBGL, canvas: webgl2Canvas()` to the game's config.";

/** When each world was last updated, so that one with several views is updated once a frame. */
const updatedAt = new WeakMap<World, number>();

type Renderer = Phaser.Renderer.WebGL.WebGLRenderer;
type Camera = Phaser.Cameras.Scene2D.Camera;
type DrawingContext = Phaser.Renderer.WebGL.DrawingContext;

/** Draws a world at its depth, through each camera, and updates it while the scene runs. */
export class MoteFXView extends Phaser.GameObjects.Extern {
  world: World;
  layer: number | undefined;
  autoUpdate: boolean;

  constructor(scene: Phaser.Scene, world: World, options: MoteFXViewOptions = {}) {
    if (!((scene.sys.renderer as Renderer).gl instanceof WebGL2RenderingContext)) {
      throw new Error(NEEDS_WEBGL_2);
    }
    super(scene);
    this.world = world;
    this.layer = options.layer;
    this.autoUpdate = options.autoUpdate ?? true;
  }

  /** @internal */
  override preUpdate(time: number, delta: number): void {
    if (!this.autoUpdate || this.world.destroyed || updatedAt.get(this.world) === time) return;
    updatedAt.set(this.world, time);
    this.world.update((delta / 1000) * this.scene.time.timeScale);
  }

  /** Phaser 3 passes the camera, and Phaser 4 a context that has one. @internal */
  override render(renderer: Renderer, target: Camera | DrawingContext, toPixels: Transform): void {
    if (this.world.destroyed) return;
    const isPhaser4 = "beginDraw" in target && "camera" in target;
    if (isPhaser4) target.beginDraw();
    const { width, height } = isPhaser4 ? target : renderer;
    const color = [16, 8, 0].map((shift) => ((this.tintTopLeft >> shift) & 255) / 255);
    // Phaser 4 applies a camera's alpha to its whole picture afterward.
    const tint = [...color, this.alpha * (isPhaser4 ? 1 : target.alpha)] as Rgba;
    const transform = intoClipSpace(toPixels, width, height);
    paint(renderer.gl as WebGL2RenderingContext, this.world, {
      transform,
      layer: this.layer,
      tint,
    });
  }
}
