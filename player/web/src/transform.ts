/** Affine transforms, with the fields that PixiJS and Phaser give theirs. */
import type { Edges } from "./drawList.js";

/** Takes (x, y) to (a x + c y + tx, b x + d y + ty). */
export interface Transform {
  a: number;
  b: number;
  c: number;
  d: number;
  tx: number;
  ty: number;
}

/** Follows a transform into pixels with one into clip space, where the top is 1. */
export function intoClipSpace(m: Transform, width: number, height: number): Transform {
  const [x, y] = [2 / width, -2 / height];
  return { a: m.a * x, b: m.b * y, c: m.c * x, d: m.d * y, tx: m.tx * x - 1, ty: m.ty * y + 1 };
}

/** Fills clip space with a rectangle. Its top is -1, which is a texture's first row. */
export function filling([left, top, right, bottom]: Edges): Transform {
  const [a, d] = [2 / (right - left), 2 / (bottom - top)];
  return { a, b: 0, c: 0, d, tx: -left * a - 1, ty: -top * d - 1 };
}

export const determinant = (m: Transform): number => m.a * m.d - m.b * m.c;

/** The rectangle around all that a transform brings into clip space. */
export function viewOf(m: Transform): Edges {
  const scale = 1 / determinant(m);
  const x = (m.c * m.ty - m.d * m.tx) * scale;
  const y = (m.b * m.tx - m.a * m.ty) * scale;
  const across = Math.abs(m.d * scale) + Math.abs(m.c * scale);
  const down = Math.abs(m.b * scale) + Math.abs(m.a * scale);
  return [x - across, y - down, x + across, y + down];
}
