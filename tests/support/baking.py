"""Short ways to bake effects and to look at the result."""

import numpy as np
from effects import burst, effect_of, rate
from PIL import Image

from motefx.editor.baking import bake
from motefx.engine import World
from motefx.engine.model.bake import Bake
from motefx.engine.render import open_renderer


def baked(effect, renderer="auto", **settings):
    return bake(effect, Bake.model_validate(settings), renderer)


def square(size=8, **look):
    """A layer with one still square."""
    sprite = {"shape": "pixel", "size": size}
    return {"counters": burst(1, once=True), "lifetime": 10, "look": {"sprite": sprite} | look}


def spray(per_second=37, look=None, **fields):
    """A layer of random, fading particles that stay within about 30 px of the origin."""
    look = {"sprite": {"shape": "soft_circle", "size": 10}, "fade_out": 0.5} | (look or {})
    birth = {"lifetime": [0.4, 0.9], "speed": [10, 28], "angle": [0, 360]}
    return {"counters": rate(per_second), "look": look} | birth | fields


def live_frames(effect, times, size, background=None, camera=None):
    """What a game shows at each time, each from a world of its own."""
    frames = []
    with open_renderer() as renderer:
        for time in times:
            world = World()
            world.play(effect)
            world.skip(time)
            frames.append(renderer.render(world.batches(exact=True), size, camera, background))
    return np.array(frames, float)


def over(frames, background, premultiplied=False):
    """The RGB that a game shows when it draws baked frames on a color."""
    alpha = frames[..., 3:] / 255
    color = frames[..., :3] * (1 if premultiplied else alpha)
    return np.minimum(color + np.array(background) * (1 - alpha), 255)


def read_pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def read_animation(path):
    """Each stored frame with its milliseconds."""
    frames = []
    with Image.open(path) as image:
        for index in range(image.n_frames):
            image.seek(index)
            frames.append((np.asarray(image.convert("RGBA")), image.info["duration"]))
    return frames


def sheet_for_engines(**settings):
    """Two seeds of three clips, in solid pixels, with the pivot off center."""
    layer = spray(look={"color": {"between": ["#ff4000", "#20a0ff"]}}, x=9, y=-14)
    usual = {"clips": True, "seeds": 2, "fps": 7, "frames": 3, "alpha_threshold": 0.3}
    return baked(effect_of(layer), "software", extrude=1, padding=1, **usual | settings)


def staged_frame(result, frame):
    """What an engine's 400 px stage shows of a frame whose pivot is at its center."""
    stage, (width, height) = np.full((400, 400, 3), (32, 32, 48)), result.size
    x, y = np.subtract(200, result.pivot).astype(int)
    stage[y : y + height, x : x + width] = over(result.frames[frame], (32, 32, 48))
    return stage
