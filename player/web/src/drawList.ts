/** Reads what the player says to draw. */
import { loadedAt, type Pack } from "./pack.js";
import { c, check, floatAt, floatsAt, intAt, out } from "./player.js";
import { checkedLayer } from "./values.js";
import type { World } from "./world.js";

export const DRAW = 0;
export const OPEN_PICTURE = 1;
export const CLOSE_PICTURE = 2;
const ALL_LAYERS = -(2 ** 31);

export type Edges = [left: number, top: number, right: number, bottom: number];

/** An `mfx_command`. */
export interface Command {
  pack: Pack;
  /** The address of 32 floats, or 0. */
  material: number;
  kind: number;
  image: number;
  blend: number;
  firstQuad: number;
  quadCount: number;
  bounds: Edges;
  grid: number;
}

/** An `mfx_draw_list`. Its addresses last until the world is next drawn. */
export interface DrawList {
  vertices: number;
  shading: number;
  quadCount: number;
  commands: Command[];
}

export function drawList(world: World, layer: number | undefined, view: Edges): DrawList {
  const viewAt = out + 32;
  floatsAt(viewAt, 4).set(view);
  const layers = layer === undefined ? ALL_LAYERS : checkedLayer(layer);
  check(c.mfx_world_draw(world.address, layers, viewAt, out));
  const commands: Command[] = [];
  for (let k = 0; k < intAt(out + 20); k++) commands.push(commandAt(intAt(out + 12) + 48 * k));
  return { vertices: intAt(out), shading: intAt(out + 4), quadCount: intAt(out + 16), commands };
}

function commandAt(at: number): Command {
  return {
    pack: loadedAt<Pack>(intAt(at)),
    material: intAt(at + 4),
    kind: intAt(at + 8),
    image: intAt(at + 12),
    blend: intAt(at + 16),
    firstQuad: intAt(at + 20),
    quadCount: intAt(at + 24),
    bounds: [floatAt(at + 28), floatAt(at + 32), floatAt(at + 36), floatAt(at + 40)],
    grid: floatAt(at + 44),
  };
}
