/** A PixiJS 8 display object. */
import { Matrix, RenderContainer, type Renderer, type WebGLRenderer } from "pixi.js";
import type { ContainerOptions } from "pixi.js";
import { paint } from "./painter.js";
import type { Rgba } from "./values.js";
import type { World } from "./world.js";

export interface MoteFXViewOptions extends ContainerOptions {
  /** Draws only the copies that were played on this layer. */
  layer?: number;
}

/** Pixi keeps a color as one number, with red in its lowest byte and alpha in its highest. */
const channel = (color: number, k: number): number => ((color >>> (8 * k)) & 255) / 255;

/**
 * Draws a world at its place among the other children, with their transform, alpha, tint, mask
 * and filters. The game updates the world.
 */
export class MoteFXView extends RenderContainer {
  world: World;
  layer: number | undefined;
  readonly #toClip = new Matrix();

  constructor(world: World, { layer, ...options }: MoteFXViewOptions = {}) {
    super({ label: "MoteFXView", ...options });
    this.world = world;
    this.layer = layer;
  }

  override render(renderer: Renderer): void {
    const { gl, state, context } = renderer as Partial<WebGLRenderer>;
    if (!gl || !state || context?.webGLVersion !== 2) {
      throw new Error('motefx needs WebGL 2. Give app.init() the option preference: "webgl".');
    }
    if (this.world.destroyed) return;
    const { projectionMatrix, worldTransformMatrix, worldColor, offset } =
      renderer.globalUniforms.globalUniformData;
    const transform = this.#toClip
      .appendFrom(this.groupTransform, worldTransformMatrix)
      .translate(-offset.x, -offset.y)
      .prepend(projectionMatrix);
    const tint = [0, 1, 2, 3].map((k) => channel(worldColor, k) * channel(this.groupColorAlpha, k));
    state.setBlendMode("normal"); // so that Pixi's record matches what drawing leaves
    paint(gl, this.world, { transform, layer: this.layer, tint: tint as Rgba });
  }

  /** Particles move without Pixi's knowing, so their bounds are never kept. */
  override get bounds(): RenderContainer["bounds"] {
    this._bounds.clear();
    for (const copy of this.world.copies) {
      const box = (this.layer ?? copy.layer) === copy.layer && copy.bounds;
      if (box) this._bounds.addFrame(box.x, box.y, box.x + box.width, box.y + box.height);
    }
    return this._bounds;
  }
}
