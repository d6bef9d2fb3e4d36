/** One playing copy of an effect, and its controls. */
import { loadedAt, type Effect } from "./pack.js";
import { allocated, c, check, floatAt, floatsAt, intAt, out } from "./player.js";
import { placeOf, toRgba, whole, type Color, type Point, type Rectangle } from "./values.js";
import type { World } from "./world.js";

const EVERY_EMITTER = -1;
const FINITE = "x and y must be finite numbers";

export interface MoveOptions {
  /** Without it, particles are born all along the way. */
  teleport?: boolean;
  /** What particles inherit until the next move, in place of what the moves show. */
  velocity?: Point;
}

export interface BurstOptions extends Partial<Point> {
  /** Without it, each emitter makes that many, apart from those that something else starts. */
  emitter?: string;
}

/** Comes from `world.play`. A game need not keep it, and may revive it after it has finished. */
export class Copy {
  readonly world: World;
  readonly layer: number;
  readonly #id: number;
  #effect: Effect;
  #x = 0;
  #y = 0;
  #rotation = 0;
  #scale = 1;
  #speed = 1;
  #tint: Color = "#ffffff";
  #paused = false;
  #target: Point | null = null;

  /** @internal */
  constructor(world: World, effect: Effect, id: number, layer: number) {
    this.world = world;
    this.layer = layer;
    this.#effect = effect;
    this.#id = id;
  }

  /** It changes when the world replaces its pack. */
  get effect(): Effect {
    const address = c.mfx_copy_effect(this.world.address, this.#id);
    if (address !== this.#effect.address) this.#effect = loadedAt<Effect>(address);
    return this.#effect;
  }

  /** Starts emission with a new cycle, unless it is running already. */
  emit(): this {
    return this.#started(c.mfx_copy_emit(this.world.address, this.#id));
  }

  /** Ends emission, fires the trigger "stop", and lets the living particles finish. */
  stop(): this {
    return this.#started(c.mfx_copy_stop(this.world.address, this.#id));
  }

  /** Plays again from the start, with the same seed. */
  restart(): this {
    return this.#started(c.mfx_copy_restart(this.world.address, this.#id));
  }

  /** Makes particles now, at the copy unless `x` and `y` are given. */
  burst(count: number, { emitter, x = this.#x, y = this.#y }: BurstOptions = {}): this {
    whole("A burst's count", count, 0, 2 ** 31 - 1);
    const place = emitter === undefined ? EVERY_EMITTER : this.#emitter(emitter);
    return this.#started(c.mfx_copy_burst(this.world.address, this.#id, count, place, x, y));
  }

  /** Clears, stops and starts the emitters that name this trigger. */
  trigger(name: string): this {
    const { triggers, name: owner } = this.effect;
    const place = placeOf(name, triggers, "trigger", owner);
    return this.#started(c.mfx_copy_trigger(this.world.address, this.#id, place));
  }

  /** Sets a parameter. A number is kept between its min and max. */
  set(name: string, value: number | Color): this {
    const { parameters, name: owner } = this.effect;
    const names = parameters.map((each) => each.name);
    const place = placeOf(name, names, "parameter", owner);
    if (typeof parameters[place]!.default === "string") {
      check(c.mfx_copy_set_color(this.world.address, this.#id, place, ...toRgba(value)));
    } else {
      const number = typeof value === "number" ? value : NaN;
      const status = c.mfx_copy_set_number(this.world.address, this.#id, place, number);
      check(status, `The parameter "${name}" must be a finite number`);
    }
    return this;
  }

  /** Removes the particles, without events. Emission goes on. */
  clear(): this {
    c.mfx_copy_clear(this.world.address, this.#id);
    return this;
  }

  /** Ends it at once, without events. */
  end(): this {
    c.mfx_copy_end(this.world.address, this.#id);
    this.world.playing.delete(this.#id);
    return this;
  }

  pause(): this {
    c.mfx_copy_set_paused(this.world.address, this.#id, (this.#paused = true));
    return this;
  }

  resume(): this {
    c.mfx_copy_set_paused(this.world.address, this.#id, (this.#paused = false));
    return this;
  }

  moveTo(x: number, y: number, { teleport = false, velocity }: MoveOptions = {}): this {
    check(c.mfx_copy_move_to(this.world.address, this.#id, x, y, teleport), FINITE);
    this.#x = x;
    this.#y = y;
    if (velocity) {
      check(c.mfx_copy_set_velocity(this.world.address, this.#id, velocity.x, velocity.y), FINITE);
    }
    return this;
  }

  flip(x = false, y = false): this {
    check(c.mfx_copy_set_flip(this.world.address, this.#id, Boolean(x), Boolean(y)));
    return this;
  }

  get x(): number {
    return this.#x;
  }
  set x(x: number) {
    this.moveTo(x, this.#y);
  }

  get y(): number {
    return this.#y;
  }
  set y(y: number) {
    this.moveTo(this.#x, y);
  }

  /** In degrees, clockwise. */
  get rotation(): number {
    return this.#rotation;
  }
  set rotation(degrees: number) {
    const status = c.mfx_copy_set_rotation(this.world.address, this.#id, degrees);
    check(status, "rotation must be a finite number");
    this.#rotation = degrees;
  }

  /** Enlarges the whole effect: zones, speeds, forces and sprites. */
  get scale(): number {
    return this.#scale;
  }
  set scale(scale: number) {
    const status = c.mfx_copy_set_scale(this.world.address, this.#id, scale);
    check(status, "scale must be from -10,000 to 10,000");
    this.#scale = scale;
  }

  /** How fast the copy's time runs. */
  get speed(): number {
    return this.#speed;
  }
  set speed(speed: number) {
    check(c.mfx_copy_set_speed(this.world.address, this.#id, speed), "speed must be from 0 to 100");
    this.#speed = speed;
  }

  /** Multiplies every particle's color. */
  get tint(): Color {
    return this.#tint;
  }
  set tint(color: Color) {
    check(c.mfx_copy_set_tint(this.world.address, this.#id, ...toRgba(color)));
    this.#tint = color;
  }

  /** What particles seek and aim at, and beams reach to. With null, the effect's own serves. */
  get target(): Readonly<Point> | null {
    return this.#target;
  }
  set target(target: Point | null) {
    if (!target) c.mfx_copy_clear_target(this.world.address, this.#id);
    else check(c.mfx_copy_set_target(this.world.address, this.#id, target.x, target.y), FINITE);
    this.#target = target && { x: target.x, y: target.y };
  }

  get isPaused(): boolean {
    return this.#paused;
  }

  get isEmitting(): boolean {
    return c.mfx_copy_is_emitting(this.world.address, this.#id) !== 0;
  }

  /** Whether it is empty, is not emitting, and waits for no trigger. */
  get finished(): boolean {
    return c.mfx_copy_is_finished(this.world.address, this.#id) !== 0;
  }

  get count(): number {
    return c.mfx_copy_count(this.world.address, this.#id);
  }

  /** What it covers as it is drawn, or null if it has no particles. */
  get bounds(): Rectangle | null {
    if (!c.mfx_copy_bounds(this.world.address, this.#id, out)) return null;
    const [x, y] = [floatAt(out), floatAt(out + 4)];
    return { x, y, width: floatAt(out + 8) - x, height: floatAt(out + 12) - y };
  }

  /** A new array with the x and y of each of an emitter's particles, oldest first. */
  positions(emitter: string): Float32Array {
    const count = c.mfx_copy_positions(this.world.address, this.#id, this.#emitter(emitter), out);
    allocated(count + 1);
    return floatsAt(intAt(out), 2 * count).slice();
  }

  #emitter(name: string): number {
    return placeOf(name, this.effect.emitters, "emitter", this.effect.name);
  }

  /** After a call that may have revived the copy, has the world hold it for its events. */
  #started(status: number): this {
    if (!this.finished) this.world.playing.set(this.#id, this);
    check(status, FINITE);
    return this;
  }
}
