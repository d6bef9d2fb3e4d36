// One way to use each engine, for the tests. A stage is 400 pixels square, and draws when asked.
// What is added later is in front. The camera is the manual's: a top left corner, zoom and degrees.
const [SIZE, BACKGROUND] = [400, 0x202030];
const radians = (degrees) => (degrees * Math.PI) / 180;

async function plain() {
  const { WebGLRenderer } = await import("motefx/webgl");
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const renderer = new WebGLRenderer(canvas);
  const { gl } = renderer;
  let [steps, camera] = [[], {}];
  return {
    gl,
    reset: () => ([steps, camera] = [[], {}]),
    addView: (world, layer) => steps.push(() => renderer.draw(world, { camera, layer })),
    addSquare: (x, y, side, color) =>
      steps.push(() => {
        gl.enable(gl.SCISSOR_TEST);
        gl.scissor(x, SIZE - y - side, side, side);
        renderer.clear(color);
        gl.disable(gl.SCISSOR_TEST);
      }),
    look: (wanted) => (camera = wanted),
    render() {
      renderer.clear(BACKGROUND);
      for (const step of steps) step();
    },
  };
}

async function pixi() {
  const { Application, Container, Sprite, Texture } = await import("pixi.js");
  const { MoteFXView } = await import("motefx/pixi");
  const app = new Application();
  await app.init({ width: SIZE, height: SIZE, background: BACKGROUND, autoStart: false });
  let scene;
  return {
    app,
    gl: app.renderer.gl,
    reset() {
      scene?.destroy({ children: true });
      scene = app.stage.addChild(new Container());
    },
    addView: (world, layer) => scene.addChild(new MoteFXView(world, { layer })),
    addSquare: (x, y, side, tint) =>
      scene.addChild(new Sprite({ texture: Texture.WHITE, x, y, width: side, height: side, tint })),
    look({ x, y, zoom, rotation }) {
      scene.pivot.set(x, y);
      scene.scale.set(zoom);
      scene.angle = -rotation;
    },
    render: () => app.render(),
  };
}

async function phaser() {
  const Phaser = await import("phaser");
  const { MoteFXView, webgl2Canvas } = await import("motefx/phaser");
  const scene = await new Promise((resolve) => {
    new Phaser.Game({
      ...{ width: SIZE, height: SIZE, backgroundColor: BACKGROUND, audio: { noAudio: true } },
      ...{ type: Phaser.WEBGL, canvas: webgl2Canvas(), banner: false, antialiasGL: false },
      scene: {
        create() {
          resolve(this);
        },
      },
    });
  });
  const { game } = scene;
  game.loop.stop();
  let time = 0;
  const stage = {
    scene,
    gl: game.renderer.gl,
    reset() {
      for (const child of [...scene.children.list]) child.destroy();
      stage.look({ x: 0, y: 0, zoom: 1, rotation: 0 });
    },
    addView: (world, layer) =>
      scene.add.existing(new MoteFXView(scene, world, { layer, autoUpdate: false })),
    addSquare: (x, y, side, color) =>
      scene.add.image(x, y, "__WHITE").setOrigin(0).setDisplaySize(side, side).setTint(color),
    look({ x, y, zoom, rotation }) {
      const [cos, sin] = [Math.cos(radians(rotation)), Math.sin(radians(rotation))];
      const half = SIZE / 2 / zoom;
      const camera = scene.cameras.main.setZoom(zoom).setAngle(-rotation);
      camera.centerOn(x + half * (cos - sin), y + half * (sin + cos));
    },
    render: (delta = 0) => game.step((time += delta + 1), delta),
  };
  return stage;
}

export async function openStage(engine) {
  const stage = await { plain, pixi, phaser, phaser3: phaser }[engine]();
  /** Draws, and gives the pixels in base64, from the bottom row up. */
  stage.picture = () => {
    const [{ gl }, pixels] = [stage, new Uint8Array(4 * SIZE * SIZE)];
    stage.render();
    gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels.toBase64();
  };
  return stage;
}
