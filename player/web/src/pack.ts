/** Loads the .mfx files that `motefx pack` writes. */
import * as player from "./player.js";
import { boolAt, c, doubleAt, intAt, out, textAt } from "./player.js";
import { placeOf, toHex, type Rgba } from "./values.js";

/** A URL, a file's path in Node, or the file's bytes. */
export type Source = string | URL | ArrayBuffer | ArrayBufferView;

export interface Parameter {
  readonly name: string;
  /** A number from `min` to `max`, or a color such as "#ff8000". */
  readonly default: number | string;
  readonly min: number;
  readonly max: number;
}

/** @internal */
export interface Atlas {
  bitmap: ImageBitmap;
  smooth: boolean;
}

/** One of a pack's effects. Any number of worlds may play it. */
export class Effect {
  readonly pack: Pack;
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly triggers: readonly string[];
  readonly emitters: readonly string[];
  readonly loops: boolean;
  /** Of one cycle, in seconds. */
  readonly duration: number;
  /** @internal */
  readonly address: number;

  /** Reads an `mfx_effect_info`. @internal */
  constructor(pack: Pack, address: number) {
    const list = <T>(field: number, count: number, size: number, read: (at: number) => T): T[] =>
      Array.from({ length: intAt(address + count) }, (_, k) =>
        read(intAt(address + field) + size * k),
      );
    this.pack = pack;
    this.address = address;
    this.name = nameAt(address);
    this.parameters = list(4, 16, 64, parameterAt);
    this.triggers = list(8, 20, 4, nameAt);
    this.emitters = list(12, 24, 4, nameAt);
    this.loops = boolAt(address + 28);
    this.duration = doubleAt(address + 32);
  }
}

const nameAt = (address: number): string => textAt(intAt(address));

function parameterAt(address: number): Parameter {
  const initial = [24, 32, 40, 48].map((offset) => doubleAt(address + offset)) as Rgba;
  return {
    name: nameAt(address),
    default: boolAt(address + 56) ? toHex(initial) : initial[0],
    min: doubleAt(address + 8),
    max: doubleAt(address + 16),
  };
}

/** Packs and effects by their addresses, which is how the player names them. */
const loaded = new Map<number, WeakRef<Pack | Effect>>();

/** @internal */
export function loadedAt<T extends Pack | Effect>(address: number): T {
  return loaded.get(address)?.deref() as T;
}

function freer(pack: number, effects: number[]): () => void {
  return () => {
    for (const address of [pack, ...effects]) loaded.delete(address);
    c.mfx_pack_free(pack);
  };
}

/** The effects and pictures of one file. It is freed when nothing refers to it or plays it. */
export class Pack {
  readonly effects: readonly Effect[];
  /** @internal */
  readonly address: number;
  /** Empty where nothing can be drawn, as in Node. @internal */
  atlases: Atlas[] = [];

  /** @internal */
  constructor(address: number) {
    const effects = listed((k) => c.mfx_pack_effect(address, k));
    this.address = address;
    this.effects = effects.map((each) => new Effect(this, each));
    for (const each of [this, ...this.effects]) loaded.set(each.address, new WeakRef(each));
    player.freeWith(this, freer(address, effects));
  }

  /** The name may be left out if there is just one. */
  effect(name?: string): Effect {
    const names = this.effects.map((each) => each.name);
    if (name === undefined && names.length > 1) {
      throw new RangeError(`The pack has several effects. Name one of: ${names.join(", ")}.`);
    }
    return this.effects[name === undefined ? 0 : placeOf(name, names, "effect", "The pack")]!;
  }
}

function listed(addressOf: (index: number) => number): number[] {
  const addresses = [];
  for (let address; (address = addressOf(addresses.length));) addresses.push(address);
  return addresses;
}

/** Decodes an `mfx_image`, whose colors are premultiplied already. */
async function atlasAt(address: number): Promise<Atlas> {
  const start = intAt(address);
  const png = new Blob([player.bytes().subarray(start, start + intAt(address + 4))]);
  const smooth = boolAt(address + 16);
  const untouched = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
  return { bitmap: await createImageBitmap(png, untouched), smooth };
}

async function read(source: Source): Promise<ArrayBufferView> {
  if (ArrayBuffer.isView(source)) return source;
  if (typeof source !== "string" && !(source instanceof URL)) return new Uint8Array(source);
  // Unlike an import of node:fs, this is nothing that a bundler would try to follow.
  const files = (globalThis as Partial<typeof globalThis>).process?.getBuiltinModule?.("node:fs");
  const isInNode = files && typeof document === "undefined";
  if (isInNode && !/^(https?|data|blob):/.test(String(source))) {
    return files.promises.readFile(/^file:/.test(String(source)) ? new URL(source) : source);
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function loadPack(source: Source): Promise<Pack> {
  try {
    const [data] = await Promise.all([read(source), player.startPlayer()]);
    player.withCopyOf(data, (address) =>
      player.check(c.mfx_pack_load(c.mfx_web_host(), address, data.byteLength, out)),
    );
    const pack = new Pack(intAt(out));
    if (typeof createImageBitmap === "function") {
      const images = listed((k) => c.mfx_pack_image(pack.address, k));
      pack.atlases = await Promise.all(images.map(atlasAt));
    }
    return pack;
  } catch (cause) {
    const isUrl = typeof source === "string" || source instanceof URL;
    const what = isUrl ? String(source).slice(0, 200) : "the pack";
    throw new Error(`Cannot load ${what}: ${(cause as Error).message}`, { cause });
  }
}

/** Loads a pack, and gives its only effect or the one of that name. */
export async function loadEffect(source: Source, name?: string): Promise<Effect> {
  return (await loadPack(source)).effect(name);
}
