/** Draws worlds in a WebGL 2 context that another engine may be using too. */
import { CLOSE_PICTURE, drawList, OPEN_PICTURE, type Command } from "./drawList.js";
import type { Atlas } from "./pack.js";
import { floatsAt } from "./player.js";
import { Resources } from "./resources.js";
import { determinant, filling, viewOf, type Transform } from "./transform.js";
import type { Rgba } from "./values.js";
import type { World } from "./world.js";

type GL = WebGL2RenderingContext;

const PREMULTIPLIED = 0;
const MULTIPLY = 1;
const MATERIAL_FLOATS = 32;
const WHITE: Rgba = [1, 1, 1, 1];

export interface Pass {
  /** From the world to clip space. */
  transform: Transform;
  layer?: number;
  /** Not premultiplied. */
  tint?: Rgba;
}

/** Each context's resources, or null until they are next needed. */
const kept = new WeakMap<GL, Resources | null>();

/** Makes sure that a lost context comes back, and that its resources are then made again. */
export function watchContext(gl: GL): void {
  if (kept.has(gl)) return;
  kept.set(gl, null);
  gl.canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    kept.set(gl, null);
  });
}

/**
 * Draws into the current framebuffer and viewport, within the host's scissor and stencil.
 *
 * All state is put back, apart from the blend function, which is left as premultiplied alpha:
 * asking a browser for that one waits for the graphics card.
 */
export function paint(gl: GL, world: World, pass: Pass): void {
  watchContext(gl);
  const view = viewOf(pass.transform);
  if (gl.isContextLost() || !view.every(Number.isFinite)) return; // as with a scale of 0
  const list = drawList(world, pass.layer, view);
  if (!list.quadCount) return;
  const restore = borrowState(gl);
  try {
    const resources = kept.get(gl) ?? new Resources(gl);
    kept.set(gl, resources);
    resources.upload(list);
    new Painter(gl, resources, pass).run(list.commands);
  } finally {
    restore();
  }
}

/** Turns capabilities on or off, and gives a function that puts them back. */
function switchTo(gl: GL, isOn: boolean, capabilities: GLenum[]): () => void {
  const changed = capabilities.filter((each) => gl.isEnabled(each) !== isOn);
  for (const each of changed) gl[isOn ? "enable" : "disable"](each);
  return () => changed.forEach((each) => gl[isOn ? "disable" : "enable"](each));
}

/** Sets what drawing needs, and gives a function that puts the host's state back. */
function borrowState(gl: GL): () => void {
  const program = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
  const vertexArray = gl.getParameter(gl.VERTEX_ARRAY_BINDING) as WebGLVertexArrayObject | null;
  const buffer = gl.getParameter(gl.ARRAY_BUFFER_BINDING) as WebGLBuffer | null;
  const unit = gl.getParameter(gl.ACTIVE_TEXTURE) as GLenum;
  const textures = [gl.TEXTURE1, gl.TEXTURE0].map((each) => {
    gl.activeTexture(each);
    return [each, gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null] as const;
  });
  const undoEnabling = switchTo(gl, true, [gl.BLEND]);
  const undoDisabling = switchTo(gl, false, [gl.DEPTH_TEST, gl.CULL_FACE]);
  gl.blendEquation(gl.FUNC_ADD);
  return () => {
    setBlend(gl, PREMULTIPLIED);
    undoEnabling();
    undoDisabling();
    for (const [each, texture] of textures) {
      gl.activeTexture(each);
      gl.bindTexture(gl.TEXTURE_2D, texture);
    }
    gl.activeTexture(unit);
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.useProgram(program);
  };
}

function setBlend(gl: GL, blend: number): void {
  const { ONE, ZERO, DST_COLOR, ONE_MINUS_SRC_ALPHA, ONE_MINUS_SRC_COLOR } = gl;
  if (blend === PREMULTIPLIED) gl.blendFunc(ONE, ONE_MINUS_SRC_ALPHA);
  else if (blend === MULTIPLY) {
    gl.blendFuncSeparate(DST_COLOR, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA);
  } else gl.blendFuncSeparate(ONE, ONE_MINUS_SRC_COLOR, ZERO, ONE);
}

/** Runs one list's commands, and changes only the state that differs between them. */
class Painter {
  readonly #gl: GL;
  readonly #resources: Resources;
  readonly #pass: Pass;
  #lookups: Atlas | undefined;
  #image: Atlas | undefined;
  #material: number | undefined;
  #blend: number | undefined;
  /** Goes back to the host's framebuffer, while a picture is open. */
  #leavePicture: (() => void) | undefined;

  constructor(gl: GL, resources: Resources, pass: Pass) {
    this.#gl = gl;
    this.#resources = resources;
    this.#pass = pass;
  }

  run(commands: Command[]): void {
    this.#aim(this.#pass);
    try {
      for (const command of commands) {
        if (command.kind === OPEN_PICTURE) this.#openPicture(command);
        else this.#draw(command);
      }
    } finally {
      this.#leavePicture?.();
    }
  }

  #aim({ transform: m, tint: [red, green, blue, alpha] = WHITE }: Pass): void {
    const { to_clip, host_tint } = this.#resources.uniforms;
    this.#gl.uniformMatrix3x2fv(to_clip, false, [m.a, m.b, m.c, m.d, m.tx, m.ty]);
    this.#gl.uniform4f(host_tint, red * alpha, green * alpha, blue * alpha, alpha);
  }

  #openPicture(command: Command): void {
    const gl = this.#gl;
    const framebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    const viewport = gl.getParameter(gl.VIEWPORT) as Int32Array | null;
    const [x = 0, y = 0, width = 1, height = 1] = viewport ?? [];
    const undoDisabling = switchTo(gl, false, [gl.SCISSOR_TEST, gl.STENCIL_TEST]);
    this.#leavePicture = () => {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
      gl.viewport(x, y, width, height);
      undoDisabling();
      this.#leavePicture = undefined;
    };
    const zoom = Math.sqrt(Math.abs(determinant(this.#pass.transform)) * width * height) / 2;
    this.#resources.openPicture(command, zoom);
    this.#image = undefined;
    this.#aim({ transform: filling(command.bounds) });
  }

  #draw({ pack, image, kind, material, blend, firstQuad, quadCount }: Command): void {
    const [gl, resources] = [this.#gl, this.#resources];
    if (this.#lookups !== pack.atlases[0]) {
      gl.activeTexture(gl.TEXTURE1);
      resources.bindAtlas((this.#lookups = pack.atlases[0]!));
      gl.activeTexture(gl.TEXTURE0);
    }
    if (kind === CLOSE_PICTURE) {
      this.#leavePicture?.();
      this.#aim(this.#pass);
      gl.bindTexture(gl.TEXTURE_2D, resources.picture);
      this.#image = undefined;
    } else if (this.#image !== pack.atlases[image]) {
      resources.bindAtlas((this.#image = pack.atlases[image]!));
    }
    if (this.#material !== material) {
      this.#material = material;
      gl.uniform1i(resources.uniforms.has_material, material ? 1 : 0);
      if (material) gl.uniform4fv(resources.uniforms.material, floatsAt(material, MATERIAL_FLOATS));
    }
    if (this.#blend !== blend) setBlend(gl, (this.#blend = blend));
    gl.drawElements(gl.TRIANGLES, 6 * quadCount, gl.UNSIGNED_INT, 6 * 4 * firstQuad);
  }
}
