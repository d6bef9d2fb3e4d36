// Plays configs in @pixi/particle-emitter, with no DOM, and prints the particles that are alive.
// Input: [{config, steps, runs}]. Output, for each: {error}, or {moments: [[x, y, scale, alpha]]}.
const { Texture } = require("@pixi/core");
const { Container } = require("@pixi/display");

Texture.from = () => Texture.EMPTY;
console.error = (message) => {
  throw new Error(message);
};
const { Emitter, upgradeConfig } = require("@pixi/particle-emitter");

let state = 1;
Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;

function play({ config, steps, runs }) {
  state = 20240229;
  const moments = steps.map(() => []);
  for (let run = 0; run < runs; run++) {
    const stage = new Container();
    const emitter = new Emitter(stage, upgradeConfig(config, [Texture.EMPTY]));
    emitter.emit = true;
    for (let step = 1; step <= steps[steps.length - 1]; step++) {
      emitter.update(1 / 60);
      const moment = moments[steps.indexOf(step)];
      if (moment) for (const p of stage.children) moment.push([p.x, p.y, p.scale.x, p.alpha]);
    }
    emitter.destroy();
  }
  return { moments };
}

const results = JSON.parse(require("fs").readFileSync(0, "utf8")).map((job) => {
  try {
    return play(job);
  } catch (error) {
    return { error: String(error) };
  }
});
process.stdout.write(JSON.stringify(results));
