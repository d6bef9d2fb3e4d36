/** What a classic script tag gives, as `motefx`. */
import { source } from "./player.js";

export * from "./index.js";
export * from "./webgl.js";

// A classic script from another origin cannot import by a relative path.
const wasm = new URL("wasm.js", (document.currentScript as HTMLScriptElement).src).href;
source.load = () => import(wasm) as ReturnType<typeof source.load>;

/* eslint-disable @typescript-eslint/no-require-imports -- they run only once their engine is used */
export const pixi = {
  get MoteFXView() {
    return (require("./pixi.js") as typeof import("./pixi.js")).MoteFXView;
  },
};
export const phaser = {
  get MoteFXView() {
    return (require("./phaser.js") as typeof import("./phaser.js")).MoteFXView;
  },
  get webgl2Canvas() {
    return (require("./phaser.js") as typeof import("./phaser.js")).webgl2Canvas;
  },
};
