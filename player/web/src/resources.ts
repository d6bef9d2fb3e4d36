/** All that is kept on the graphics card for one context, and is lost with it. */
import type { Command, DrawList } from "./drawList.js";
import type { Atlas } from "./pack.js";
import { bytes } from "./player.js";
import shader from "./shader.js";

type GL = WebGL2RenderingContext;

const VERTEX = `#version 300 es
uniform mat3x2 to_clip;
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 place;
layout(location = 2) in vec4 own_color;
layout(location = 3) in vec4 own_shading;
out vec3 uv;
out vec4 color, shading;
void main() {
  uv = vec3(place, abs(place.y)), color = own_color, shading = own_shading;
  gl_Position = vec4(to_clip * vec3(position, 1.0), 0.0, 1.0);
}`;
const FRAGMENT = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
${shader}
uniform vec4 host_tint;
in vec3 uv;
in vec4 color, shading;
out vec4 result;
void main() { result = motefx_pixel(uv, color, shading) * host_tint; }`;

const UNIFORMS = ["to_clip", "host_tint", "has_material", "material", "lookups"] as const;
const VERTEX_BYTES = 20;
const SHADING_BYTES = 16;
const SHADING_ATTRIBUTE = 3;
const CORNERS = [0, 1, 2, 1, 3, 2];

function linkedProgram(gl: GL): WebGLProgram {
  const program = gl.createProgram();
  const stages = [[gl.VERTEX_SHADER, VERTEX] as const, [gl.FRAGMENT_SHADER, FRAGMENT] as const];
  const shaders = stages.flatMap(([type, source]) => {
    const stage = gl.createShader(type);
    if (!stage) return []; // the context has just been lost
    gl.shaderSource(stage, source);
    gl.compileShader(stage);
    gl.attachShader(program, stage);
    return stage;
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = [
      ...shaders.map((each) => gl.getShaderInfoLog(each)),
      gl.getProgramInfoLog(program),
    ];
    throw new Error(`This graphics driver refuses motefx's shader: ${logs.join("\n")}`);
  }
  return program;
}

function setSampling(gl: GL, shrinking: GLenum, enlarging: GLenum): void {
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, shrinking);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, enlarging);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
}

export class Resources {
  readonly uniforms: Record<(typeof UNIFORMS)[number], WebGLUniformLocation | null>;
  readonly picture: WebGLTexture;
  readonly #gl: GL;
  readonly #program: WebGLProgram;
  readonly #vertexArray: WebGLVertexArrayObject;
  readonly #vertices: WebGLBuffer;
  readonly #shading: WebGLBuffer;
  readonly #framebuffer: WebGLFramebuffer;
  readonly #largestSide: number;
  /** The browser frees a texture once its pack has been collected. */
  readonly #textures = new WeakMap<Atlas, WebGLTexture>();
  #indexedQuads = 0;

  constructor(gl: GL) {
    this.#gl = gl;
    this.#program = linkedProgram(gl);
    const places = UNIFORMS.map((name) => [name, gl.getUniformLocation(this.#program, name)]);
    this.uniforms = Object.fromEntries(places) as typeof this.uniforms;
    gl.useProgram(this.#program);
    gl.uniform1i(this.uniforms.lookups, 1);

    gl.bindVertexArray((this.#vertexArray = gl.createVertexArray()));
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.#vertices = gl.createBuffer()));
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, VERTEX_BYTES, 0);
    gl.vertexAttribPointer(1, 2, gl.FLOAT, false, VERTEX_BYTES, 8);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 16);
    for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.#shading = gl.createBuffer()));
    gl.vertexAttribPointer(SHADING_ATTRIBUTE, 4, gl.FLOAT, false, SHADING_BYTES, 0);

    this.picture = gl.createTexture();
    this.#framebuffer = gl.createFramebuffer();
    this.#largestSide = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  }

  /** Binds the program and the buffers, and fills them with the list's vertices. */
  upload({ vertices, shading, quadCount, commands }: DrawList): void {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    gl.bindVertexArray(this.#vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#vertices);
    gl.bufferData(gl.ARRAY_BUFFER, bytes(), gl.STREAM_DRAW, vertices, 4 * quadCount * VERTEX_BYTES);
    if (commands.some((command) => command.material)) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#shading);
      gl.bufferData(
        gl.ARRAY_BUFFER,
        bytes(),
        gl.STREAM_DRAW,
        shading,
        4 * quadCount * SHADING_BYTES,
      );
      gl.enableVertexAttribArray(SHADING_ATTRIBUTE);
    } else {
      gl.disableVertexAttribArray(SHADING_ATTRIBUTE);
    }
    if (quadCount > this.#indexedQuads) this.#uploadIndices(2 * quadCount);
  }

  /** They are the same in every frame, so they are written ahead of need. */
  #uploadIndices(quads: number): void {
    const indices = new Uint32Array(6 * quads);
    for (let k = 0; k < indices.length; k++) indices[k] = 4 * Math.floor(k / 6) + CORNERS[k % 6]!;
    this.#gl.bufferData(this.#gl.ELEMENT_ARRAY_BUFFER, indices, this.#gl.STATIC_DRAW);
    this.#indexedQuads = quads;
  }

  /** Binds an atlas to the active texture unit, and uploads it if this is its first use. */
  bindAtlas(atlas: Atlas): void {
    const gl = this.#gl;
    const known = this.#textures.get(atlas);
    const texture = known ?? gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (known) return;
    const { bitmap, smooth } = atlas;
    if (Math.max(bitmap.width, bitmap.height) > this.#largestSide && !gl.isContextLost()) {
      throw new Error(
        `An effect's image is over this device's ${this.#largestSide} pixels a side.`,
      );
    }
    // A bitmap is uploaded as it is, whatever the host has set with `pixelStorei`.
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    if (smooth) gl.generateMipmap(gl.TEXTURE_2D);
    setSampling(gl, smooth ? gl.LINEAR_MIPMAP_LINEAR : gl.NEAREST, smooth ? gl.LINEAR : gl.NEAREST);
    this.#textures.set(atlas, texture);
  }

  /** Makes a clear picture the target. The screen has `zoom` pixels to each of the world's. */
  openPicture({ bounds: [left, top, right, bottom], grid }: Command, zoom: number): void {
    const gl = this.#gl;
    const isBlocky = grid * zoom > 0.999; // a finer grid than the screen's would not show
    const side = (length: number) =>
      Math.min(Math.max(Math.round(length * (isBlocky ? 1 / grid : zoom)), 1), this.#largestSide);
    const [width, height] = [side(right - left), side(bottom - top)];
    gl.bindTexture(gl.TEXTURE_2D, this.picture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    const filter = isBlocky ? gl.NEAREST : gl.LINEAR;
    setSampling(gl, filter, filter);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#framebuffer);
    gl.framebufferTexture2D(
      gl.DRAW_FRAMEBUFFER,
      gl.COLOR_ATTACHMENT0,
      gl.TEXTURE_2D,
      this.picture,
      0,
    );
    gl.viewport(0, 0, width, height);
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
  }
}
