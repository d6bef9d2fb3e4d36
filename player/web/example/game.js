// Hold the pointer to charge a spell, and let go to throw it at a bat.
import { createWorld, loadPack, Tiles } from "motefx";
import { MoteFXView } from "motefx/pixi";
import { Application, Graphics, Text } from "pixi.js";

const [WIDTH, HEIGHT, TILE] = [800, 480, 40];
const ROWS = [...Array(8).fill(""), "...........#####", "", "", "#".repeat(20)];
const [BEHIND, IN_FRONT] = [0, 1];
const WAND = { x: 150, y: 350 };
const PURSE = { x: 30, y: 30 };
const SPELL_SPEED = 600;

function drawScenery() {
  const scenery = new Graphics();
  ROWS.forEach((row, y) =>
    [...row].forEach((cell, x) => {
      if (cell === "#") scenery.roundRect(x * TILE + 1, y * TILE + 1, TILE - 2, TILE - 2, 4);
    }),
  );
  scenery.fill("#3b3754");
  scenery.rect(316, 300, 8, 140).rect(716, 300, 8, 140).fill("#5a4030");
  scenery.moveTo(118, 400).lineTo(WAND.x, WAND.y).stroke({ color: "#b08850", width: 4 });
  scenery.poly([75, 440, 105, 375, 135, 440]).fill("#4a5ad0").circle(105, 376, 13).fill("#f0c8a0");
  scenery.poly([82, 370, 100, 325, 128, 370]).fill("#5c6cf0");
  return scenery.circle(PURSE.x, PURSE.y, 12).fill("#ffc93c");
}

function drawBat() {
  const wings = [-34, -12, -8, -6, 8, -6, 34, -12, 22, 8, 14, 2, 0, 14, -14, 2, -22, 8];
  const bat = new Graphics().poly(wings).circle(0, -4, 10).fill("#8a74b8");
  return bat.circle(-4, -5, 2).circle(4, -5, 2).fill("#ffef70");
}

async function main() {
  const app = new Application();
  await app.init({ width: WIDTH, height: HEIGHT, background: "#191726", antialias: true });
  document.body.append(app.canvas);

  const world = await createWorld();
  const pack = await loadPack(new URL("./effects.mfx", import.meta.url));
  const play = (name, options) => world.play(pack.effect(name), { layer: IN_FRONT, ...options });
  world.level = new Tiles(ROWS, { size: TILE });
  play("fireflies", { x: 400, y: 220, layer: BEHIND });
  for (const x of [320, 720]) play("torch", { x, y: 300, scale: 0.6 });

  const bat = drawBat();
  const style = { fill: "#ffffff", fontSize: 18 };
  const score = new Text({ text: "0", x: 50, y: 20, style });
  const help = new Text({ text: "Hold to charge, let go to throw", x: 780, y: 20, style });
  help.anchor.x = 1;
  const [behind, inFront] = [BEHIND, IN_FRONT].map((layer) => new MoteFXView(world, { layer }));
  app.stage.addChild(behind, drawScenery(), bat, inFront, score, help);

  world.on("event", ({ name }) => {
    if (name !== "coin") return;
    score.text = Number(score.text) + 1;
    document.title = `${score.text} coins`;
  });

  let charging = null;
  const flying = new Set();
  app.canvas.onpointerdown = (event) => {
    app.canvas.setPointerCapture(event.pointerId);
    charging ??= { spell: play("spell", { ...WAND, scale: 0.6 }), since: world.time };
  };
  app.canvas.onpointerup = ({ offsetX, offsetY }) => {
    if (!charging) return;
    const { spell } = charging;
    spell.rotation = (Math.atan2(offsetY - WAND.y, offsetX - WAND.x) * 180) / Math.PI;
    flying.add(spell.trigger("launch"));
    charging = null;
  };

  function fly(spell, dt) {
    const [angle, way] = [(spell.rotation * Math.PI) / 180, SPELL_SPEED * dt];
    spell.moveTo(spell.x + Math.cos(angle) * way, spell.y + Math.sin(angle) * way);
    const { x, y } = spell;
    const hitsBat = Math.hypot(x - bat.x, y - bat.y) < 50;
    const hitsTile = ROWS[Math.floor(y / TILE)]?.[Math.floor(x / TILE)] === "#";
    if (hitsBat) play("coins_to_hud", { x, y, target: PURSE });
    if (hitsBat || hitsTile || x < 0 || x > WIDTH || y < 0) flying.delete(spell.trigger("hit"));
  }

  app.ticker.add(({ deltaMS }) => {
    const dt = deltaMS / 1000;
    bat.position.set(560 + 60 * Math.sin(world.time), 170 + 25 * Math.sin(2.3 * world.time));
    bat.scale.y = 1 + 0.2 * Math.sin(14 * world.time);
    charging?.spell.set("power", world.time - charging.since);
    for (const spell of flying) fly(spell, dt);
    world.update(dt);
  });
}

main();
