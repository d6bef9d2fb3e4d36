/** Checks and converts what a game passes in. */

export interface Point {
  x: number;
  y: number;
}

export interface Rectangle extends Point {
  width: number;
  height: number;
}

/** "#rgb", "#rrggbb" or "#rrggbbaa"; 0xrrggbb; or red, green, blue and maybe alpha from 0 to 1. */
export type Color = string | number | readonly number[];

/** @internal */
export type Rgba = [number, number, number, number];

/** @internal */
export function toRgba(color: Color): Rgba {
  const channels = channelsOf(color);
  const [red = 0, green = 0, blue = 0, alpha = 1] = channels;
  if ([3, 4].includes(channels.length) && channels.every((each) => each >= 0 && each <= 1)) {
    return [red, green, blue, alpha];
  }
  throw new RangeError(
    `${JSON.stringify(color)} is not a color, such as "#ff8000", 0xff8000 or [1, 0.5, 0]`,
  );
}

function channelsOf(color: Color): readonly number[] {
  if (typeof color === "number") {
    const isColor = color === (color & 0xffffff);
    return isColor ? [16, 8, 0].map((shift) => ((color >> shift) & 255) / 255) : [];
  }
  if (typeof color !== "string") return Array.isArray(color) ? (color as number[]) : [];
  const digits = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(color)?.[1] ?? "";
  const pairs = (digits.length < 6 ? digits.replace(/./g, "$&$&") : digits).match(/../g) ?? [];
  return pairs.map((pair) => parseInt(pair, 16) / 255);
}

/** @internal */
export function toHex(color: Rgba): string {
  const channels = color[3] === 1 ? color.slice(0, 3) : color;
  const pairs = channels.map((each) =>
    Math.round(each * 255)
      .toString(16)
      .padStart(2, "0"),
  );
  return `#${pairs.join("")}`;
}

/**
 * WebAssembly would silently wrap or truncate any other number.
 * @internal
 */
export function whole(what: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new RangeError(`${what} must be a whole number from ${min} to ${max}, not ${value}`);
}

/** @internal */
export const checkedLayer = (layer: number): number =>
  whole("A layer", layer, 1 - 2 ** 31, 2 ** 31 - 1);

/**
 * The name's place in the list, or an error that lists the right names.
 * @internal
 */
export function placeOf(
  name: string,
  names: readonly string[],
  kind: string,
  owner: string,
): number {
  const place = names.indexOf(name);
  if (place >= 0) return place;
  const others = names.length ? `It has: ${names.join(", ")}` : "It has none";
  throw new RangeError(`${owner} has no ${kind} "${name}". ${others}.`);
}
