"""Times frames in which a game controls its copies, beside plain frames of the same scene.

`plain` is `update` and `batches()`, and `drawn` adds drawing with pygame.
"""

from collections.abc import Callable
from colorsys import hsv_to_rgb
from itertools import count
from statistics import median

import pygame

from motefx.engine import Copy, World
from motefx.engine.render import PygameRenderer

from .scenes import BACKGROUND, SIZE, preset
from .timing import Turns, median_milliseconds, milliseconds
from .workloads import STEP


def _frame(world: World) -> list:
    world.update(STEP)
    return world.batches()


def _plain_frames(world: World) -> dict[str, float]:
    screen, renderer = pygame.Surface(SIZE), PygameRenderer()
    plain = median_milliseconds(lambda: _frame(world), 15)

    def drawn() -> float:
        screen.fill(BACKGROUND)
        return milliseconds(lambda: renderer.draw(screen, _frame(world)))

    return {"plain": plain, "drawn": median(drawn() for _ in range(7)), "live": world.count}


def pausing() -> Turns:
    """The frame in which 1,000 torches are paused, and the one in which they are resumed."""
    world, torch = World(), preset("torch")
    copies = [
        world.play(torch, 16 + n % 40 * 32, 40 + n // 40 * 27, scale=0.2) for n in range(1000)
    ]

    def frame(call: Callable[[Copy], object]) -> None:
        for copy in copies:
            call(copy)
        _frame(world)

    while True:
        figures = _plain_frames(world)
        figures["pause"] = milliseconds(frame, Copy.pause)
        assert all(copy.is_paused for copy in copies)
        yield figures | {"resume": milliseconds(frame, Copy.resume)}


def recoloring() -> Turns:
    """A frame in which every layer of the embers is configured with a color that it has not had."""
    world, frames = World(), count()
    embers = world.play(preset("embers"), 640, 360)

    def frame() -> None:
        channels = hsv_to_rgb(next(frames) / 997, 1, 255)
        embers.configure(color=f"#{bytes(map(round, channels)).hex()}")
        _frame(world)

    plain = World()
    plain.play(preset("embers"), 640, 360)
    while True:
        yield _plain_frames(plain) | {"recolor": median_milliseconds(frame, 40)}
