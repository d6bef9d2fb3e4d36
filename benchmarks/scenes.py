"""Times whole screens of a game, made of the release's presets as they are."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from statistics import median
from time import perf_counter, thread_time
from typing import Any

import pygame

from motefx.engine import Effect, World, load
from motefx.engine.render import PygameRenderer

from .release import PRESETS
from .timing import Turns, milliseconds
from .workloads import STEP

SIZE = 1280, 720
BACKGROUND = "#20242c"
TICKS = 0.016, 0.017, 0.017
"""What pygame's clock gives at 60 Hz, in turn."""
FRAMES_A_SHOT = 15
WARM_UP_FRAMES, FRAMES_A_TURN = 60, 20
OPENGL_STRIDE = 4


@dataclass(frozen=True)
class Scene:
    fixtures: dict[str, list[tuple[float, float, float]]]
    """The x, y and scale of each copy of the presets that play throughout."""
    shots: list[str]
    """The one-shots, which are played in turn."""


SCENES = {
    "level": Scene(
        {
            "torch": [(x, 330, 0.6) for x in range(100, 1280, 180)],
            "rain": [(640, 360, 1)],
            "campfire": [(250, 620, 0.7)],
            "fountain": [(1050, 640, 0.7)],
            "portal": [(640, 520, 0.7)],
            "fireflies": [(400, 200, 1)],
            "magic_projectile": [(900, 150, 0.7)],
        },
        ["muzzle_flash", "sparks", "dust_landing", "explosion", "coin_burst"],
    ),
    "arena": Scene(
        {
            "fog": [(640, 600, 1)],
            "snow": [(640, 360, 1)],
            "steam": [(x, 660, 0.6) for x in (340, 640, 940)],
            "fire": [(120, 620, 0.7), (1160, 620, 0.7)],
            "embers": [(640, 500, 1)],
            "poison_cloud": [(900, 520, 0.7)],
            "electric_orb": [(440, 180, 0.6), (840, 180, 0.6)],
            "shield_aura": [(400, 480, 0.7)],
            "fairy_trail": [(220, 260, 0.7)],
        },
        ["sword_slash", "shockwave", "debris", "heal", "water_splash"],
    ),
}


def preset(name: str) -> Effect:
    return load(PRESETS / f"{name}.json")


class Game:
    def __init__(self, scene: str, **options: Any) -> None:
        self.options = options
        self.fixtures = [(preset(name), at) for name, at in SCENES[scene].fixtures.items()]
        self.shots = [preset(name) for name in SCENES[scene].shots]
        self.start()

    def start(self) -> None:
        """Makes a new world, up to its first draw list. That runs the prewarms."""
        self.world, self.frames = World(**self.options), count()
        for effect, places in self.fixtures:
            for x, y, scale in places:
                self.world.play(effect, x, y, scale=scale)
        self.world.update(STEP)
        self.world.batches()

    def simulate(self) -> list:
        frame = next(self.frames)
        shot, since = divmod(frame, FRAMES_A_SHOT)
        if not since:
            x = 200 + frame * 53 % 880
            self.world.play(self.shots[shot % len(self.shots)], x, 450, scale=0.7)
        self.world.update(TICKS[frame % len(TICKS)])
        return self.world.batches()


def starting(scene: str) -> Turns:
    """The files are already loaded, and their images are in memory."""
    game = Game(scene)
    while True:
        yield {"start": milliseconds(game.start), "live": game.world.count}


def simulating(scene: str, **options: Any) -> Turns:
    """The options are the World's."""
    game = Game(scene, **options)
    return _in_turns(lambda: {"simulate": milliseconds(game.simulate), "live": game.world.count})


def with_pygame(scene: str) -> Turns:
    game, screen, renderer = Game(scene), pygame.Surface(SIZE), PygameRenderer()

    def frame() -> dict[str, float]:
        screen.fill(BACKGROUND)
        start = perf_counter()
        batches = game.simulate()
        simulate = (perf_counter() - start) * 1000
        draw = milliseconds(renderer.draw, screen, batches)
        return {"simulate": simulate, "draw": draw, "live": game.world.count}

    return _in_turns(frame)


def with_opengl(scene: str, draws: bool = True) -> Turns:
    """`submit` is this thread's CPU time in `draw`, which leaves out the filling of pixels.

    Only some frames are drawn, since without a GPU that filling takes long. Mesa's llvmpipe also
    shades vertices and sorts triangles on this thread. Without `draws`, Mesa drops each draw call
    where it would hand it to a GPU.
    """
    os.environ["GALLIUM_NOOP"] = str(not draws).lower()
    import moderngl

    from motefx.engine.render import GLRenderer

    backend = {"backend": "egl"} if sys.platform == "linux" else {}
    context = moderngl.create_context(330, True, **backend)
    screen = context.simple_framebuffer(SIZE)
    screen.use()
    game, renderer = Game(scene), GLRenderer()

    def frame() -> dict[str, float]:
        *_, batches = (game.simulate() for _ in range(OPENGL_STRIDE))
        screen.clear()
        start = thread_time()
        renderer.draw(batches)
        submit = (thread_time() - start) * 1000
        context.finish()
        return {"submit": submit, "live": game.world.count}

    for figures in _in_turns(frame, OPENGL_STRIDE):
        assert not draws or any(screen.read()), "nothing was drawn"
        yield figures


def _in_turns(frame: Callable[[], dict[str, float]], stride: int = 1) -> Turns:
    """Each call of `frame` plays `stride` frames."""
    length = WARM_UP_FRAMES
    while True:
        frames = [frame() for _ in range(length // stride)]
        yield {key: median(figures[key] for figures in frames) for key in frames[0]}
        length = FRAMES_A_TURN
