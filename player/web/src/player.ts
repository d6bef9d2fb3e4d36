/** The one WebAssembly instance that all worlds and packs share, and access to its memory. */
import type { Functions } from "./functions.js";

const OUT_OF_MEMORY = 1;
const BAD_ARGUMENT = 5;

/** The player's functions. They exist once `startPlayer` has resolved. */
export let c: Functions;
/** The address of 64 bytes for a call's results. */
export let out: number;

/**
 * The .wasm is a module of text, which needs nothing of a bundler or a server. A classic script
 * has to find that module in another way.
 */
export const source = { load: () => import("./wasm.js") };

let starting: Promise<void> | undefined;

export function startPlayer(): Promise<void> {
  return (starting ??= instantiate().catch((error: unknown) => {
    starting = undefined; // the network may be back for the next call
    throw error;
  }));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  const result = new Uint8Array(letters.length);
  for (let k = 0; k < letters.length; k++) result[k] = letters.charCodeAt(k);
  return result;
}

async function instantiate(): Promise<void> {
  const deflated = new Blob([fromBase64((await source.load()).default)]).stream();
  const wasm = new Response(deflated.pipeThrough(new DecompressionStream("deflate")));
  const { instance } = await WebAssembly.instantiate(await wasm.arrayBuffer());
  c = instance.exports as unknown as Functions;
  out = c.mfx_web_allocate(64);
}

let heap = new Uint8Array(0);
let heapView = new DataView(heap.buffer);

/** All of the memory. Do not keep it over a call to the player: growing empties older views. */
export function bytes(): Uint8Array<ArrayBuffer> {
  if (!heap.length) {
    heap = new Uint8Array(c.memory.buffer);
    heapView = new DataView(heap.buffer);
  }
  return heap;
}

function view(): DataView {
  bytes();
  return heapView;
}

export const intAt = (address: number): number => view().getInt32(address, true);
export const floatAt = (address: number): number => view().getFloat32(address, true);
export const doubleAt = (address: number): number => view().getFloat64(address, true);
export const boolAt = (address: number): boolean => bytes()[address] !== 0;

export function floatsAt(address: number, count: number): Float32Array {
  return new Float32Array(bytes().buffer, address, count);
}

const decoder = new TextDecoder();

export function textAt(address: number): string {
  return decoder.decode(bytes().subarray(address, bytes().indexOf(0, address)));
}

/** Calls `use` with the address of a copy of the data, which lasts for that call. */
export function withCopyOf<T>(data: ArrayBufferView, use: (address: number) => T): T {
  const address = allocated(c.mfx_web_allocate(data.byteLength));
  try {
    bytes().set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
    return use(address);
  } finally {
    c.mfx_web_release(address);
  }
}

/** Throws unless the status is MFX_OK. `rule` says what the call's arguments must be. */
export function check(status: number, rule?: string): void {
  if (status === BAD_ARGUMENT && rule) throw new RangeError(rule);
  if (status) throw new Error(textAt(c.mfx_status_text(status)));
}

/** Throws if the player gave nothing for lack of memory. */
export function allocated(address: number): number {
  if (!address) check(OUT_OF_MEMORY);
  return address;
}

const registry = new FinalizationRegistry<() => void>((free) => free());

/** Calls `free` once `owner` has been collected, so `free` must not be a closure over it. */
export function freeWith(owner: object, free: () => void): void {
  registry.register(owner, free);
}
