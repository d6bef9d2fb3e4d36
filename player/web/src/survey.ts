/** Plays an effect unseen, to learn how a page should show it. */
import type { Effect } from "./pack.js";
import type { Point, Rectangle } from "./values.js";
import type { World } from "./world.js";

const STEP = 1 / 20;
const STEPS = 60;
const EMPTY = { x: -200, y: -200, width: 400, height: 400 };

export interface Survey {
  /** Around all that it drew. */
  frame: Rectangle;
  /** Whether it shows little unless it moves, as a trail does. */
  needsMotion: boolean;
}

export function circlingAt(time: number): Point {
  return { x: 140 * Math.cos(3 * time), y: 90 * Math.sin(3 * time) };
}

function union(a: Rectangle, b: Rectangle): Rectangle {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

/** Triggers are fired in turn over the second half, so that what they start is framed too. */
function trial(world: World, effect: Effect, placeAt: (time: number) => Point) {
  const copy = world.play(effect, placeAt(0));
  const triggers = [...effect.triggers];
  let [frame, count]: [Rectangle | null, number] = [null, 0];
  for (let step = 1; step <= STEPS; step++) {
    const { x, y } = placeAt(step * STEP);
    const trigger = step >= STEPS / 2 && step % 5 === 0 && triggers.shift();
    if (trigger) copy.trigger(trigger);
    copy.moveTo(x, y);
    world.skip(STEP);
    const { bounds } = copy;
    if (bounds) frame = union(frame ?? bounds, bounds);
    count += copy.count;
  }
  world.clear();
  return { frame, count };
}

export function survey(world: World, effect: Effect): Survey {
  const still = trial(world, effect, () => ({ x: 0, y: 0 }));
  const moving = trial(world, effect, circlingAt);
  const needsMotion = moving.count > 1.5 * still.count || !still.frame;
  return { frame: (needsMotion ? moving : still).frame ?? EMPTY, needsMotion };
}
