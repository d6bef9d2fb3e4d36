/** A WebGL 2 renderer for any canvas. */
import { paint, watchContext } from "./painter.js";
import { intoClipSpace } from "./transform.js";
import { toRgba, type Color } from "./values.js";
import type { World } from "./world.js";

/** Shows the world's point (x, y) at the top left, with `zoom` of the canvas's pixels to a unit. */
export interface Camera {
  x?: number;
  y?: number;
  zoom?: number;
  /** Turns the camera clockwise about that point, in degrees. */
  rotation?: number;
}

export interface DrawOptions {
  camera?: Camera;
  /** Draws only the copies that were played on this layer. */
  layer?: number;
}

export class WebGLRenderer {
  readonly gl: WebGL2RenderingContext;
  readonly #ownsContext: boolean;

  /** Given a game's own context, it draws into that one's current framebuffer and viewport. */
  constructor(target: HTMLCanvasElement | OffscreenCanvas | WebGL2RenderingContext) {
    const options = { antialias: false, depth: false };
    const gl = "getContext" in target ? target.getContext("webgl2", options) : target;
    if (!gl || !("createVertexArray" in gl)) {
      throw new Error(
        "motefx needs WebGL 2. The browser lacks it, or the canvas has another context.",
      );
    }
    this.gl = gl;
    this.#ownsContext = gl !== target;
    watchContext(gl);
  }

  /** Without a color, the page shows through. */
  clear(background: Color = [0, 0, 0, 0]): void {
    const [red, green, blue, alpha] = toRgba(background);
    this.gl.clearBufferfv(this.gl.COLOR, 0, [red * alpha, green * alpha, blue * alpha, alpha]);
  }

  /** Does nothing while the context is lost, and goes on when it is back. */
  draw(world: World, { camera = {}, layer }: DrawOptions = {}): void {
    const { gl } = this;
    if (this.#ownsContext) gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    const [, , width = 0, height = 0] = (gl.getParameter(gl.VIEWPORT) as Int32Array | null) ?? [];
    const { x = 0, y = 0, zoom = 1, rotation = 0 } = camera;
    const cos = Math.cos((rotation * Math.PI) / 180) * zoom;
    const sin = Math.sin((rotation * Math.PI) / 180) * zoom;
    const toPixels = {
      a: cos,
      b: -sin,
      c: sin,
      d: cos,
      tx: -cos * x - sin * y,
      ty: sin * x - cos * y,
    };
    paint(gl, world, { transform: intoClipSpace(toPixels, width, height), layer });
  }
}
