// Gives each contender a tab, and a turn for each line of input. The arguments are Chromium's path,
// the built package with fountains.mfx in it, the particles in a fountain, and how many fountains.
const { join } = require("node:path");
const { createInterface } = require("node:readline");

const TOOLS = join(__dirname, "../../player/web/node_modules");
const { chromium } = require(join(TOOLS, "playwright-core"));
const [executablePath, built] = process.argv.slice(2);
const [count, variants] = process.argv.slice(4).map(Number);
const FRAMES = Math.max(2, Math.min(30, 200_000 / (count * variants)));
const SCRIPTS = {
  inPixi: ["pixi.js/dist/pixi.min.js"],
  pixiEmitter: ["pixi7/dist/pixi.min.js", "@pixi/particle-emitter/dist/particle-emitter.min.js"],
  inPhaser: ["phaser/dist/phaser.min.js"],
  phaserEmitter: ["phaser/dist/phaser.min.js"],
};

/** Gives a function that plays a turn, and says what CPU time a frame took the page's thread. */
async function open(browser, name) {
  const page = await browser.newPage();
  await page.route("**/*", (route) => {
    const file = new URL(route.request().url()).pathname.slice(1);
    return route.fulfill(
      file ? { path: join(built, file) } : { body: "", contentType: "text/html" },
    );
  });
  await page.goto("http://localhost/"); // which the route above answers, with no server
  await page.addScriptTag({ url: "motefx.min.js" });
  const scripts = [...SCRIPTS[name].map((file) => join(TOOLS, file)), `${__dirname}/contenders.js`];
  for (const path of scripts) await page.addScriptTag({ path });
  await page.evaluate(`start("${name}", ${count}, ${variants})`);

  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find((each) => each.name === "ThreadTime").value * 1000;
  };
  return async () => {
    const start = await busy();
    await page.evaluate(`play(${FRAMES})`);
    const frame = ((await busy()) - start) / FRAMES;
    const live = await page.evaluate("finish()");
    if (Math.abs(live / (count * variants) - 1) > 0.05) throw new Error(`${name} holds ${live}`);
    return frame;
  };
}

async function main() {
  const browser = await chromium.launch({ executablePath });
  const turns = {};
  for (const name in SCRIPTS) turns[name] = await open(browser, name);
  for await (const _ of createInterface({ input: process.stdin })) {
    const figures = {};
    for (const name in turns) figures[name] = await turns[name]();
    console.log(JSON.stringify(figures));
  }
  await browser.close();
}

main();
