// The fountain in @pixi/particle-emitter. Only its update is timed.
const { Texture } = require("@pixi/core");
const { Container } = require("@pixi/display");
const { Emitter } = require("@pixi/particle-emitter");

const [count, warmUp, frames] = ["COUNT", "WARM_UP", "FRAMES"].map((name) => +process.env[name]);
const overLife = (first, last) => ({ list: [{ time: 0, value: first }, { time: 1, value: last }] });
const behaviors = {
  alpha: { alpha: overLife(1, 0) },
  scale: { scale: overLife(1, 0) },
  color: { color: overLife("ffff00", "ff0000") },
  moveAcceleration: { minStart: 100, maxStart: 200, accel: { x: 0, y: 200 }, rotate: false },
  rotation: { minStart: 240, maxStart: 300, minSpeed: -57, maxSpeed: 57, accel: 0 },
  blendMode: { blendMode: "add" },
  textureSingle: { texture: Texture.EMPTY },
};
const emitter = new Emitter(new Container(), {
  lifetime: { min: 1, max: 3 },
  frequency: 2 / count,
  maxParticles: count * 1.5,
  pos: { x: 0, y: 0 },
  behaviors: Object.entries(behaviors).map(([type, config]) => ({ type, config })),
});

const times = [];
for (let frame = -warmUp; frame < frames; frame++) {
  const start = performance.now();
  emitter.update(1 / 60);
  if (frame >= 0) times.push(performance.now() - start);
}
times.sort((a, b) => a - b);
console.log(times[times.length >> 1], emitter.particleCount);
