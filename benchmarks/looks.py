"""Times a stylized preset beside `fire`, from its update to its pixels."""

import math
from statistics import mean
from time import process_time

import pygame

from motefx import presets
from motefx.engine import Effect, World, load
from motefx.engine.render import Camera, PygameRenderer

from .scenes import BACKGROUND, SIZE
from .timing import Turns
from .workloads import STEP

MOST_FRAMES = 180


def _visible_frames(
    effect: Effect, screen: pygame.Surface, renderer: PygameRenderer
) -> list[float]:
    """The CPU time, on all threads, of each frame that has something to draw.

    The effect's cues are fired, and a trail is led along a figure of eight.
    """
    world, camera, times = World(), Camera.centered(SIZE), []
    copy = world.play(effect)
    for frame in range(MOST_FRAMES):
        screen.fill(BACKGROUND)
        if "trail" in effect.tags:
            turn = math.tau * frame / 90
            copy.move_to(200 * math.sin(turn), 80 * math.sin(2 * turn))
        start = process_time()
        for cue in effect.rehearsal:
            if round(cue.time / STEP) == frame:
                copy.trigger(cue.trigger)
        world.update(STEP)
        batches = world.batches()
        renderer.draw(screen, batches, camera)
        if batches:
            times.append((process_time() - start) * 1000)
    return times


def beside_fire(name: str) -> Turns:
    screen, renderer = pygame.Surface(SIZE), PygameRenderer()
    effects = [load(presets.path(each)) for each in (name, "fire")]
    while True:
        ours, fire = (_visible_frames(effect, screen, renderer) for effect in effects)
        yield {"frame": mean(ours), "peak": max(ours), "fire": mean(fire)}
