// Bundles src into the folder that is the argument. wasm.js and shader.js are there already.
import { rm } from "node:fs/promises";
import { resolve } from "node:path";
import { argv } from "node:process";
import { build } from "esbuild";

const outdir = resolve(argv[2]);
const shader = resolve(outdir, "shader.js");
const ENGINE_GLOBALS = { "pixi.js": "PIXI", phaser: "Phaser" };

/** The shader is bundled. The .wasm stays apart, so that both builds share one copy. */
const generated = {
  name: "generated",
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/shader\.js$/ }, () => ({ path: shader }));
    onResolve({ filter: /^\.\/wasm\.js$/ }, ({ path }) => ({ path, external: true }));
  },
};

/** With script tags, an engine is a global. */
const engineGlobals = {
  name: "engine-globals",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(pixi\.js|phaser)$/ }, ({ path }) => ({ path, namespace: "global" }));
    onLoad({ filter: /./, namespace: "global" }, ({ path }) => ({
      contents: `module.exports = ${ENGINE_GLOBALS[path]};`,
    }));
  },
};

const shared = { bundle: true, minify: true, target: "es2022", absWorkingDir: import.meta.dirname };
await build({
  ...shared,
  entryPoints: ["index", "webgl", "pixi", "phaser"].map((name) => `src/${name}.ts`),
  format: "esm",
  splitting: true,
  external: Object.keys(ENGINE_GLOBALS),
  plugins: [generated],
  outdir,
});
await build({
  ...shared,
  entryPoints: ["src/global.ts"],
  format: "iife",
  globalName: "motefx",
  plugins: [generated, engineGlobals],
  outfile: resolve(outdir, "motefx.min.js"),
});
await rm(shader);
