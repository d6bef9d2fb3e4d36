"""Times a game's whole OpenGL frame, simulated and drawn, beside LÖVE's on the same driver."""

import os
import sys
from functools import partial
from statistics import median

import moderngl
import numpy as np

from motefx import presets
from motefx.engine import Effect, World, load
from motefx.engine.render import Camera, GLRenderer

from . import peers
from .simulation import row
from .timing import Timing, frames_for, median_milliseconds
from .workloads import STEP, fountain, steady

SIZE = 1280, 720
CAMERA = Camera(-640, -110)


class Game:
    def __init__(self) -> None:
        is_headless = sys.platform == "linux" and not os.environ.get("DISPLAY")
        context = moderngl.create_context(330, True, **{"backend": "egl"} if is_headless else {})
        self.screen = context.simple_framebuffer(SIZE)
        self.screen.use()
        self.renderer = GLRenderer()

    def frame(self, world: World, camera: Camera = CAMERA) -> None:
        """Reading a pixel back makes the time include the drawing itself."""
        world.update(STEP)
        self.screen.clear()
        self.renderer.draw(world.batches(), camera)
        self.screen.read((1, 1))

    def timed(self, effects: list[Effect], total: int) -> Timing:
        world = steady(effects)
        time = median_milliseconds(partial(self.frame, world), frames_for(total))
        assert np.frombuffer(self.screen.read(), np.uint8).any(), "nothing was drawn"
        return Timing(time, world.count)


def main() -> None:
    game = Game()
    print(
        f"{game.renderer.name}\n\n| Work | motefx | Beside (our time over theirs) |\n|---|---|---|"
    )
    has_gpu = "llvmpipe" not in game.renderer.name
    scenes = {
        f"Fountain, {count:,}": ([fountain(count)], count, False)
        for count in ((1000, 10_000, 100_000, 1_000_000) if has_gpu else (1000,))
    }
    if has_gpu:
        scenes["Crowd, 500 copies of 100"] = [fountain(100)] * 500, 100, False
        scenes["Mixed, 50 emitters of 100"] = (
            [fountain(100, variant=n) for n in range(50)],
            100,
            True,
        )
    for name, (effects, count, varied) in scenes.items():
        total = count * len(effects)
        love = partial(peers.love, count, len(effects), varied, game.renderer.name)
        row(name, total, {"motefx": partial(game.timed, effects, total), "LÖVE": love})

    times = {}
    for name in presets.names():
        world = World()
        world.play(load(presets.path(name)))
        times[name] = median_milliseconds(partial(game.frame, world, Camera.centered(SIZE)), 30)
    slowest = max(times, key=times.__getitem__)
    print(f"\nA preset's first half second: {median(times.values()):.2f} ms a frame for the median")
    print(f"preset, and {times[slowest]:.2f} ms for the slowest, {slowest}.")
