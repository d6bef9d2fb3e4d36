// Decodes animations in Chromium, whose path is the argument. Each line of input is
// {type, base64, withPixels}, and gets a line of {durations, pixels} or {error}.
const { createInterface } = require("node:readline");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

async function decode({ type, base64, withPixels }) {
  const data = await (await fetch(`data:${type};base64,${base64}`)).arrayBuffer();
  const decoder = new ImageDecoder({ type, data });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const durations = [];
  const pixels = [];
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    durations.push(image.duration / 1000);
    if (withPixels) {
      const [width, height] = [image.displayWidth, image.displayHeight];
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(image, 0, 0);
      pixels.push([...context.getImageData(0, 0, width, height).data]);
    }
    image.close();
  }
  decoder.close();
  return { durations, pixels };
}

async function main() {
  const browser = await chromium.launch({ executablePath: process.argv[2] });
  const page = await browser.newPage();
  await page.goto(pathToFileURL(__filename).href); // ImageDecoder needs a secure context
  for await (const line of createInterface({ input: process.stdin })) {
    const result = await page.evaluate(decode, JSON.parse(line)).catch(({ message }) => ({ error: message }));
    console.log(JSON.stringify(result));
  }
  await browser.close();
}

main();
