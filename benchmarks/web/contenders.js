// The fountains of workloads.py, as each contender plays them. The canvas is small and the scene is
// shrunk into it, since filling pixels is not timed.
const [SIZE, ZOOM, PLACE, STEP] = [64, 0.05, 600, 1 / 60];
let contender;

async function motefxWorld() {
  const world = await motefx.createWorld();
  const pack = await motefx.loadPack("fountains.mfx");
  for (const effect of pack.effects) world.play(effect, { x: PLACE, y: PLACE });
  return world;
}

async function phaserScene() {
  const scene = await new Promise((resolve) => {
    new Phaser.Game({
      ...{ type: Phaser.WEBGL, canvas: motefx.phaser.webgl2Canvas(), audio: { noAudio: true } },
      ...{ width: SIZE, height: SIZE, antialiasGL: false },
      scene: {
        create() {
          resolve(this);
        },
      },
    });
  });
  const { game } = scene;
  game.loop.stop();
  scene.cameras.main.setZoom(ZOOM).centerOn(PLACE, PLACE);
  let time = 0;
  return {
    scene,
    gl: game.renderer.gl,
    update: (dt) => game.headlessStep((time += 1000 * dt), 1000 * dt),
    frame: () => game.step((time += 1000 * STEP), 1000 * STEP),
  };
}

function inPixiApp(app, update, live) {
  app.stage.scale.set(ZOOM);
  return { gl: app.renderer.gl, update, live, frame: () => (update(STEP), app.render()) };
}

function pixiConfig(count, variant) {
  const ramp = (...values) => ({ list: values.map((value, time) => ({ value, time })) });
  const behaviors = {
    alpha: { alpha: ramp(1, 0) },
    scale: { scale: ramp(1, 0), minMult: 1 },
    color: { color: ramp(`ffff${variant.toString(16).padStart(2, "0")}`, "ff0000") },
    moveAcceleration: {
      ...{ accel: { x: 0, y: 200 + variant }, rotate: false },
      ...{ minStart: 100 + variant, maxStart: 200 + variant },
    },
    rotation: { minStart: -120, maxStart: -60, minSpeed: -57, maxSpeed: 57, accel: 0 },
    blendMode: { blendMode: "add" },
    textureSingle: { texture: PIXI.Texture.WHITE },
  };
  return {
    ...{ lifetime: { min: 1, max: 3 }, frequency: 2 / count, maxParticles: 1.5 * count },
    ...{ pos: { x: PLACE, y: PLACE }, emit: true },
    behaviors: Object.entries(behaviors).map(([type, config]) => ({ type, config })),
  };
}

const sum = (items, size) => items.reduce((total, item) => total + size(item), 0);

const CONTENDERS = {
  async inPixi() {
    const [app, world] = [new PIXI.Application(), await motefxWorld()];
    await app.init({ width: SIZE, height: SIZE, autoStart: false });
    app.stage.addChild(new motefx.pixi.MoteFXView(world));
    return inPixiApp(
      app,
      (dt) => world.update(dt),
      () => world.count,
    );
  },

  /** It needs PixiJS 7. One large fountain gets a ParticleContainer, and many small ones batch. */
  pixiEmitter(count, variants) {
    const app = new PIXI.Application({ width: SIZE, height: SIZE, autoStart: false });
    const changing = { vertices: true, position: true, rotation: true, tint: true };
    const emitters = Array.from({ length: variants }, (_, variant) => {
      const parent = app.stage.addChild(
        variants > 1 ? new PIXI.Container() : new PIXI.ParticleContainer(1.5 * count, changing),
      );
      parent.blendMode = PIXI.BLEND_MODES.ADD;
      return new PIXI.particles.Emitter(parent, pixiConfig(count, variant));
    });
    const update = (dt) => emitters.forEach((each) => each.update(dt));
    return inPixiApp(app, update, () => sum(emitters, (each) => each.particleCount));
  },

  async inPhaser() {
    const [game, world] = [await phaserScene(), await motefxWorld()];
    game.scene.add.existing(new motefx.phaser.MoteFXView(game.scene, world));
    return { ...game, live: () => world.count };
  },

  async phaserEmitter(count, variants) {
    const game = await phaserScene();
    const emitters = Array.from({ length: variants }, (_, variant) =>
      game.scene.add.particles(PLACE, PLACE, "__WHITE", {
        ...{ frequency: 20, quantity: count / 100, lifespan: { min: 1000, max: 3000 } },
        ...{ speed: { min: 100 + variant, max: 200 + variant }, angle: { min: -120, max: -60 } },
        ...{ gravityY: 200 + variant, rotate: { start: 0, end: 57 }, blendMode: "ADD" },
        ...{ scale: { start: 1, end: 0 }, alpha: { start: 1, end: 0 } },
        color: [0xffff00 + variant, 0xff0000],
      }),
    );
    return { ...game, live: () => sum(emitters, (each) => each.getAliveParticleCount()) };
  },
};

async function start(name, count, variants) {
  contender = await CONTENDERS[name](count, variants);
  for (let step = 0; step < 75; step++) contender.update(0.04);
}

function play(frames) {
  for (let frame = 0; frame < frames; frame++) contender.frame();
}

/** Waits for the drawing, checks that there was some, and gives the number of particles. */
function finish() {
  const [{ gl }, pixels] = [contender, new Uint8Array(4 * SIZE * SIZE)];
  contender.frame();
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  if (!pixels.some((byte, k) => k % 4 === 0 && byte > 0)) throw new Error("nothing was drawn");
  return contender.live();
}
