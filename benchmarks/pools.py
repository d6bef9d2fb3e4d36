"""Times fountains and one-shots of every size, and measures their memory."""

import tracemalloc
from statistics import median
from typing import Any

from motefx.engine import World

from .timing import Turns, frames_for, median_milliseconds, milliseconds
from .workloads import STEP, effect, fountain, one_shot, steady


def fountains(
    count: int,
    copies: int = 1,
    variants: int = 1,
    blend: str = "add",
    storm: bool = False,
    dt: float = STEP,
    **options: Any,
) -> Turns:
    """`frame` is `update` and `batches()`. The options are the World's."""
    effects = [fountain(count, blend, variant, storm) for variant in range(variants)]
    world, total = steady(effects * copies, **options), count * copies * variants

    def frame() -> None:
        world.update(dt)
        world.batches()

    while True:
        update = median_milliseconds(lambda: world.update(dt), frames_for(total))
        whole = median_milliseconds(frame, frames_for(total))
        yield {"update": update, "frame": whole, "live": world.count, "stated": total}


def one_shots() -> Turns:
    """Plays 20 five-layer effects in each frame, while as many finish."""
    world, shot = World(), one_shot()

    def frame() -> None:
        for index in range(20):
            world.play(shot, x=index * 40, y=300)
        world.update(STEP)
        world.batches()

    while True:
        yield {"frame": median_milliseconds(frame, 90), "live": world.count}


def small_sprites(blend: str, **look: object) -> Turns:
    """Draws a fountain of 5,000 sprites of 16 px on a pygame Surface."""
    import pygame

    from motefx.engine.render import Camera, PygameRenderer

    layer = fountain(5000, blend).to_dict()["emitters"][0]
    world = steady([effect(layer | {"look": layer["look"] | look})])
    screen, camera = pygame.Surface((1280, 720), 0, 32), Camera(-640, -110)
    renderer = PygameRenderer()

    def frame() -> float:
        world.update(STEP)
        screen.fill("#101820")
        return milliseconds(renderer.draw, screen, world.batches(), camera)

    while True:
        yield {"draw": median(frame() for _ in range(30)), "live": world.count}


def memory(count: int) -> Turns:
    """The peak of bytes a particle. tracemalloc sees numpy's arrays and the player's blocks."""
    tracemalloc.start()
    world = steady([fountain(count)])
    while True:
        tracemalloc.reset_peak()
        for _ in range(5):
            world.update(STEP)
            world.batches()
        yield {"bytes": tracemalloc.get_traced_memory()[1] / world.count, "live": world.count}
