/** A clock, and the copies of effects that play by it. */
import { Copy } from "./copy.js";
import { Level } from "./level.js";
import { Effect, Pack } from "./pack.js";
import * as player from "./player.js";
import { c, check, doubleAt, floatAt, intAt, out, textAt } from "./player.js";
import { checkedLayer, whole, type Color, type Point } from "./values.js";

const ANY_SEED = -1;
const FINISHED = 2;

export interface PlayOptions extends Partial<Point> {
  /** Without it, an effect's first copy has the effect's own seed, and later ones differ. */
  seed?: number;
  /** Lower layers are drawn first, and a renderer can draw just one. */
  layer?: number;
  rotation?: number;
  scale?: number;
  speed?: number;
  tint?: Color;
  flipX?: boolean;
  flipY?: boolean;
  parameters?: Readonly<Record<string, number | Color>>;
  target?: Point | null;
  /** With false, the copy waits for `emit` or `burst`. */
  emit?: boolean;
}

/** A marker that was reached, or a birth, death or collision that an emitter reports. */
export interface EffectEvent extends Point {
  name: string;
  copy: Copy;
  /** "" for a marker. */
  emitter: string;
  /** On the clock of `world.time`. */
  time: number;
  /** The particle's, just before a collision; or for a marker, the copy's. */
  velocity: Point;
  /** Straight out of the surface that was struck, or zero. */
  normal: Point;
}

export interface Listeners {
  event: (event: EffectEvent) => void;
  finished: (copy: Copy) => void;
}

/** A world's address, which is 0 once it is freed. Finalizers share it without holding the world. */
class Handle {
  address = player.allocated(c.mfx_world_new(c.mfx_web_host()));

  free(): void {
    c.mfx_world_free(this.address);
    this.address = 0;
  }

  release(id: number): void {
    if (this.address) c.mfx_copy_release(this.address, id);
  }
}

export class World {
  /** The copies that have not finished, by id. Holding them holds their packs too. @internal */
  readonly playing = new Map<number, Copy>();
  readonly #handle = new Handle();
  /** A finished copy refers only to its old pack, but would be revived with the new one. */
  readonly #replacements = new WeakMap<Pack, Pack[]>();
  readonly #listeners = { event: new Set<unknown>(), finished: new Set<unknown>() };
  #events: EffectEvent[] = [];
  #level: Level | null = null;
  #quality = 1;

  /** @internal */
  constructor() {
    player.freeWith(this, this.#handle.free.bind(this.#handle));
  }

  /** @internal */
  get address(): number {
    if (!this.#handle.address) throw new Error("This world has been destroyed.");
    return this.#handle.address;
  }

  play(effect: Effect, options: PlayOptions = {}): Copy {
    if (!(effect instanceof Effect)) throw new TypeError("play needs `await loadEffect(...)`");
    const { x = 0, y = 0, seed, layer = 0, flipX, flipY, parameters = {}, emit = true } = options;
    const { rotation = 0, scale = 1, speed = 1, tint, target } = options;
    const id = c.mfx_copy_new(
      this.address,
      effect.pack.address,
      effect.pack.effects.indexOf(effect),
      BigInt(seed === undefined ? ANY_SEED : whole("A seed", seed, 0, Number.MAX_SAFE_INTEGER)),
      checkedLayer(layer),
    );
    const copy = new Copy(this, effect, player.allocated(id), layer);
    player.freeWith(copy, this.#handle.release.bind(this.#handle, id));
    Object.assign(copy, { rotation, scale, speed }, tint !== undefined && { tint });
    copy.flip(flipX, flipY).moveTo(x, y, { teleport: true });
    if (target) copy.target = target;
    for (const [name, value] of Object.entries(parameters)) copy.set(name, value);
    return emit ? copy.emit() : copy;
  }

  /** Plays `dt` seconds, up to 0.25, so that a stall builds no backlog. */
  update(dt: number): void {
    if (typeof dt !== "number") throw new TypeError("update needs the seconds since the last one");
    const status = c.mfx_world_update(this.address, dt);
    this.#deliverEvents();
    check(status);
  }

  /** The same for a longer time, dropping nothing. */
  skip(seconds: number): void {
    if (!(seconds >= 0 && seconds <= 600)) throw new RangeError("skip takes from 0 to 600 seconds");
    const status = c.mfx_world_skip(this.address, seconds);
    this.#deliverEvents();
    check(status);
  }

  /** Those of the last update or skip, in order of time. There are at most 1,000. */
  get events(): readonly EffectEvent[] {
    return this.#events;
  }

  /** Listeners are called at the end of an update or skip. This gives a function that removes it. */
  on<Type extends keyof Listeners>(type: Type, listener: Listeners[Type]): () => void {
    const listeners = this.#listeners[type];
    if (!listeners) throw new RangeError(`A world tells of "event" and "finished", not "${type}".`);
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  get time(): number {
    return c.mfx_world_time(this.address);
  }

  /** Live particles, over all copies. */
  get count(): number {
    return c.mfx_world_count(this.address);
  }

  /** The copies that have not finished. */
  get copies(): Copy[] {
    return [...this.playing.values()];
  }

  /** The share of their particles that crowded emitters make. */
  get quality(): number {
    return this.#quality;
  }
  set quality(quality: number) {
    check(c.mfx_world_set_quality(this.address, quality), "quality must be from 0 to 1");
    this.#quality = quality;
  }

  get level(): Level | null {
    return this.#level;
  }
  set level(level: Level | null) {
    if (level && !(level instanceof Level)) throw new TypeError("A level is Tiles or Polygons.");
    c.mfx_world_set_level(this.address, level?.address ?? 0);
    this.#level = level;
  }

  /**
   * For a pack that has been loaded again: each copy of one of the old pack's effects goes on as
   * the new pack's effect of that name, with its particles and parameters.
   */
  replace(old: Effect | Pack, changed: Effect | Pack): void {
    const [from, to] = [packOf(old), packOf(changed)];
    this.#replacements.set(from, [...(this.#replacements.get(from) ?? []), to]);
    const status = c.mfx_world_replace(this.address, from.address, to.address);
    for (const copy of this.playing.values()) void copy.effect; // which lets go of the old one
    check(status);
  }

  /** Ends every copy at once, without events. */
  clear(): void {
    c.mfx_world_clear(this.address);
    this.playing.clear();
    this.#events = [];
  }

  /** Frees its memory without waiting for the garbage collector. Using it then is an error. */
  destroy(): void {
    this.#handle.free();
    this.playing.clear();
  }

  get destroyed(): boolean {
    return !this.#handle.address;
  }

  /** Reads every `mfx_event` before any listener runs, since a listener may use the world. */
  #deliverEvents(): void {
    const count = c.mfx_world_events(this.address, out);
    const events: EffectEvent[] = (this.#events = []);
    const finished: Copy[] = [];
    for (let k = 0, at = intAt(out); k < count; k++, at += 48) {
      const id = intAt(at + 16);
      const copy = this.playing.get(id);
      if (!copy) continue; // the game has ended it
      if (intAt(at + 20) === FINISHED) {
        this.playing.delete(id);
        finished.push(copy);
      } else {
        events.push(eventAt(at, copy));
      }
    }
    for (const event of events) this.#tell("event", event);
    for (const copy of finished) this.#tell("finished", copy);
  }

  #tell(type: keyof Listeners, news: EffectEvent | Copy): void {
    for (const listener of [...this.#listeners[type]]) (listener as (news: unknown) => void)(news);
  }
}

function packOf(loaded: Effect | Pack): Pack {
  if (loaded instanceof Effect) return loaded.pack;
  if (loaded instanceof Pack) return loaded;
  throw new TypeError("replace needs two effects or packs that have loaded");
}

const pointAt = (address: number): Point => ({ x: floatAt(address), y: floatAt(address + 4) });

function eventAt(address: number, copy: Copy): EffectEvent {
  return {
    name: textAt(intAt(address + 8)),
    emitter: textAt(intAt(address + 12)),
    copy,
    time: doubleAt(address),
    x: floatAt(address + 24),
    y: floatAt(address + 28),
    velocity: pointAt(address + 32),
    normal: pointAt(address + 40),
  };
}

export async function createWorld(): Promise<World> {
  await player.startPlayer();
  return new World();
}
