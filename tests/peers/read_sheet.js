// Parses an atlas with PixiJS and prints each animation's textures as JSON.
const { readFileSync } = require("node:fs");
const { BaseTexture, BufferResource } = require("@pixi/core");
const { Spritesheet } = require("@pixi/spritesheet");

const [atlas, width, height] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];
const pixels = new BufferResource(new Uint8Array(width * height * 4), { width, height });
const sheet = new Spritesheet(new BaseTexture(pixels), JSON.parse(readFileSync(atlas, "utf8")));

const describe = ({ frame, orig, defaultAnchor, rotate }) => ({
  frame: [frame.x, frame.y, frame.width, frame.height],
  size: [orig.width, orig.height],
  anchor: [defaultAnchor.x, defaultAnchor.y],
  rotate,
});

sheet.parse().then(() => {
  const animations = Object.entries(sheet.animations).map(([name, all]) => [name, all.map(describe)]);
  console.log(JSON.stringify(Object.fromEntries(animations)));
});
