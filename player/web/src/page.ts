/** The page that `motefx pack -o NAME.html` writes. Its markup is editor/packs/page.html. */
import type { Copy } from "./copy.js";
import { loadPack, type Effect, type Parameter } from "./pack.js";
import { fromBase64 } from "./player.js";
import { circlingAt, survey } from "./survey.js";
import type { Point, Rectangle } from "./values.js";
import { WebGLRenderer } from "./webgl.js";
import { createWorld, type World } from "./world.js";

/** Seconds between the end of a one-shot and its next playing. */
const REST = 0.6;
const LARGEST_ZOOM = 2;

const byId = <T extends HTMLElement = HTMLInputElement>(id: string) =>
  document.getElementById(id) as T;

/** Names are the user's text, so they are only ever put in as text nodes. */
function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function parameterRow(parameter: Parameter, set: (value: number | string) => void): HTMLElement {
  const { name, min, max, default: initial } = parameter;
  if (typeof initial === "string") {
    const input = element("input", { type: "color", value: initial.slice(0, 7) });
    input.oninput = () => set(input.value + initial.slice(7)); // the input has no alpha
    return element("label", {}, element("span", {}, name), input);
  }
  const range = { min: String(min), max: String(max), step: "any", value: String(initial) };
  const input = element("input", { type: "range", ...range });
  const output = element("span", { className: "value" }, String(initial));
  input.oninput = () => {
    output.textContent = String(Number(input.valueAsNumber.toPrecision(3)));
    set(input.valueAsNumber);
  };
  return element("label", {}, element("span", {}, name), output, input);
}

class Viewer {
  readonly #canvas = byId<HTMLCanvasElement>("stage");
  readonly #renderer = new WebGLRenderer(this.#canvas);
  readonly #world: World;
  readonly #surveyed: World;
  #copy!: Copy;
  #frame!: Rectangle;
  #place: Point = { x: 0, y: 0 };
  #camera = { x: 0, y: 0, zoom: 1 };
  #rested = 0;

  constructor(world: World, surveyed: World) {
    this.#world = world;
    this.#surveyed = surveyed;
    byId("restart").onclick = () => this.#copy.restart();
    byId("stop").onclick = () => this.#copy.stop();
    this.#canvas.onpointerdown = (event) => {
      this.#canvas.setPointerCapture(event.pointerId);
      this.#drag(event, true);
    };
    this.#canvas.onpointermove = (event) => event.buttons && this.#drag(event, false);
  }

  show(effect: Effect): void {
    const { frame, needsMotion } = survey(this.#surveyed, effect);
    this.#frame = frame;
    byId("circle").checked = needsMotion;
    this.#world.clear();
    this.#place = { x: 0, y: 0 };
    const copy = (this.#copy = this.#world.play(effect, this.#whereNow()));
    const rows = effect.parameters.map((each) =>
      parameterRow(each, (value) => copy.set(each.name, value)),
    );
    const buttons = effect.triggers.map((name) =>
      element("button", { onclick: () => copy.trigger(name) }, name),
    );
    byId("parameters").replaceChildren(...rows);
    byId("triggers").replaceChildren(...buttons);
  }

  frame(seconds: number): void {
    if (!byId("pause").checked) this.#advance(seconds);
    this.#fit();
    this.#renderer.clear(byId("background").value);
    this.#renderer.draw(this.#world, { camera: this.#camera });
    byId("count").textContent = `${this.#world.count} particles`;
  }

  #advance(seconds: number): void {
    const { x, y } = this.#whereNow();
    this.#copy.moveTo(x, y);
    this.#world.update(seconds);
    this.#rested = this.#copy.finished ? this.#rested + seconds : 0;
    if (this.#rested > REST && byId("repeat").checked) this.#copy.restart();
  }

  #whereNow(): Point {
    return byId("circle").checked ? circlingAt(this.#world.time) : this.#place;
  }

  #fit(): void {
    const canvas = this.#canvas;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const frame = this.#frame;
    const fitting = 0.9 * Math.min(width / frame.width, height / frame.height);
    const zoom = Math.min(fitting, LARGEST_ZOOM * devicePixelRatio);
    const x = frame.x + (frame.width - width / zoom) / 2;
    this.#camera = { x, y: frame.y + (frame.height - height / zoom) / 2, zoom };
  }

  #drag(event: PointerEvent, isPress: boolean): void {
    const { x, y, zoom } = this.#camera;
    const scale = devicePixelRatio / zoom;
    const point = { x: x + event.offsetX * scale, y: y + event.offsetY * scale };
    if (event.shiftKey) {
      this.#copy.target = point;
    } else {
      byId("circle").checked = false;
      this.#place = point;
      this.#copy.moveTo(point.x, point.y, { teleport: isPress });
    }
  }
}

async function start(): Promise<void> {
  const pack = await loadPack(fromBase64(byId("pack").textContent));
  const viewer = new Viewer(await createWorld(), await createWorld());
  const list = byId<HTMLSelectElement>("effects");
  list.append(...pack.effects.map(({ name }) => new Option(name, name)));
  list.hidden = pack.effects.length < 2;
  list.onchange = () => viewer.show(pack.effect(list.value));
  viewer.show(pack.effect(list.value));
  byId("message").hidden = true;

  let before: number | undefined;
  requestAnimationFrame(function tick(now) {
    requestAnimationFrame(tick);
    viewer.frame((now - (before ?? now)) / 1000);
    before = now;
  });
}

start().catch((error: Error) => {
  byId("message").textContent = error.message;
});
