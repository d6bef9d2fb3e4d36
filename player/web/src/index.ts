/** Plays particle effects. To draw them, see motefx/webgl, motefx/pixi and motefx/phaser. */
export { createWorld } from "./world.js";
export { loadEffect, loadPack } from "./pack.js";
export { Polygons, Tiles } from "./level.js";
export type { BurstOptions, Copy, MoveOptions } from "./copy.js";
export type { Level, TilesOptions } from "./level.js";
export type { Effect, Pack, Parameter, Source } from "./pack.js";
export type { Color, Point, Rectangle } from "./values.js";
export type { EffectEvent, Listeners, PlayOptions, World } from "./world.js";
