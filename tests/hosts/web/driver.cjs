// Drives Chromium. The arguments are the folder that has Playwright, and Chromium's path.
// Each line of input is {tab, code, values}, and gets a line of {result, errors}.
const { createInterface } = require("node:readline");
const { chromium } = require(`${process.argv[2]}/playwright-core`);

const AsyncFunction = (async () => {}).constructor;
// The pictures that ours are compared with come from the system's OpenGL, so Chromium uses it too.
const MESA = ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"];
const errors = [];

async function open(browser) {
  const page = await browser.newPage({ viewport: { width: 800, height: 480 } });
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => {
    const text = message.text();
    const isFault = message.type() === "error" || /GL_INVALID|WebGL: INVALID/.test(text);
    if (isFault && !text.includes("status of 404")) errors.push(text);
  });
  return page;
}

async function main() {
  const browser = await chromium.launch({ executablePath: process.argv[3], args: MESA });
  const tabs = {};
  for await (const line of createInterface({ input: process.stdin })) {
    const { tab, code, values } = JSON.parse(line);
    if (!tabs[tab] || tabs[tab].isClosed()) tabs[tab] = await open(browser);
    const run = new AsyncFunction("page", ...Object.keys(values), code);
    const result = await run(tabs[tab], ...Object.values(values)).catch((error) => {
      errors.push(error.stack);
    });
    console.log(JSON.stringify({ result, errors: errors.splice(0) }));
  }
  await browser.close();
}

main();
