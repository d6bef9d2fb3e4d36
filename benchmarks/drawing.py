"""Times both renderers: beside bare blits, by draw calls, and in the editor's own window."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from statistics import median
from time import perf_counter
from unittest.mock import patch

import moderngl
import numpy as np

from motefx import presets
from motefx.engine import Batch, Effect, World, load
from motefx.engine.render import Camera, PygameRenderer, RendererError, open_renderer

from .timing import median_milliseconds
from .workloads import STEP, effect, fountain, steady

SIZE = 1280, 720
SPRITES = 5000
FRAMES = 240
BACKGROUND = "#101820"


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def import_time() -> None:
    script = "import time; t = time.perf_counter(); import {}; print(time.perf_counter() - t)"
    modules = "numpy, pydantic.main", "motefx.engine", "motefx.engine.render.software"
    commands = [[sys.executable, "-c", script.format(module)] for module in modules]
    rounds = [[float(subprocess.check_output(command)) for command in commands] for _ in range(7)]
    for module, time in zip(modules, np.median(rounds, axis=0), strict=True):
        print(f"import {module}: {time:.2f} s")
    print()


def restyled(blend: str, **look: object) -> Effect:
    layer = fountain(SPRITES, blend).to_dict()["emitters"][0]
    return effect(layer | {"look": layer["look"] | look})


def beside_fblits() -> None:
    """The bare blits get one ready 16 px sprite and a ready list of the same places."""
    import pygame

    print("| 5,000 sprites of 16 px | motefx | First frame | Bare `fblits` | Ratio |")
    print("|---|---|---|---|---|")
    star = {"shape": "star", "size": 16}
    scenes = {
        "fountain, add": restyled("add"),
        "fountain, normal": restyled("normal"),
        "never shrinking, add": restyled("add", scale=1),
        "never shrinking, normal": restyled("normal", scale=1),
        "spinning stars, add": restyled("add", sprite=star),
        "spinning stars, normal": restyled("normal", sprite=star),
    }
    screen, camera = pygame.Surface(SIZE, 0, 32), Camera(-640, -110)
    for name, scene in scenes.items():
        world, renderer, ours, bare = steady([scene]), PygameRenderer(), [], []
        for _ in range(FRAMES):
            world.update(STEP)
            (batch,) = world.batches()
            assert isinstance(batch, Batch) and abs(len(batch) / SPRITES - 1) < 0.05
            sprite = pygame.image.frombytes(batch.texture.frames.tobytes(), (16, 16), "BGRA")
            corners = (batch.position - (camera.x + 8, camera.y + 8)).astype(int)
            assert (corners < SIZE).all(axis=1).mean() > 0.99, "too many are off screen"
            ready = [(sprite, (x, y)) for x, y in corners.tolist()]
            flags = pygame.BLEND_RGB_ADD if batch.blend == "add" else pygame.BLEND_PREMULTIPLIED
            screen.fill(BACKGROUND)
            ours.append(seconds(renderer.draw, screen, [batch], camera) * 1000)
            screen.fill(BACKGROUND)
            bare.append(seconds(screen.fblits, ready, flags) * 1000)
        times = f"{median(ours):.2f} ms | {ours[0]:.1f} ms | {median(bare):.2f} ms"
        print(f"| {name} | {times} | ×{median(ours) / median(bare):.2f} |")


def presets_in_a_game() -> None:
    """Each preset alone on a pygame Surface, from a cold cache. One-shots are played again."""
    import pygame

    print("\n| On a pygame Surface | Median | Slowest | Difference from OpenGL, of 255 |")
    print("|---|---|---|---|")
    screen, camera = pygame.Surface(SIZE, 0, 32), Camera.centered(SIZE)
    with open_renderer() as peer:
        for name in presets.names():
            world, renderer, scene, times = World(), PygameRenderer(), load(presets.path(name)), []
            gap = "no OpenGL"
            for frame in range(120):
                if not world.copies:
                    world.play(scene)
                world.update(STEP)
                batches = world.batches()
                screen.fill(BACKGROUND)
                times.append(seconds(renderer.draw, screen, batches, camera) * 1000)
                if frame == 8 and not isinstance(peer, PygameRenderer):
                    ours = pygame.surfarray.array3d(screen).swapaxes(0, 1).astype(int)
                    theirs = peer.render(batches, SIZE, camera, BACKGROUND)[..., :3]
                    empty = pygame.Color(BACKGROUND)[:3]
                    covered = ((ours != empty) | (theirs != empty)).any(axis=-1)
                    gaps = abs(ours - theirs)[covered].max(axis=-1)
                    gap = f"{gaps.mean():.1f}" if len(gaps) else "nothing drawn"
            print(f"| {name} | {median(times):.1f} ms | {max(times):.0f} ms | {gap} |")


def opengl() -> None:
    try:
        renderer = open_renderer("gl")
    except RendererError as error:
        print(f"\nOpenGL skipped: {error}")
        return
    with renderer:
        world = World()
        for name in presets.names():
            world.play(load(presets.path(name)))
        world.skip(0.1)
        batches, draw = (
            [batch for batch in world.batches() if len(batch)],
            moderngl.VertexArray.render,
        )
        with patch.object(moderngl.VertexArray, "render", autospec=True, side_effect=draw) as calls:
            renderer.render(batches, SIZE)
        print(f"\n{renderer.name}, all presets: {len(batches)} batches, {calls.call_count} calls")
        for count in (100_000, 300_000, 1_000_000):
            batches = steady([fountain(count)]).batches()
            time = median_milliseconds(lambda b=batches: renderer.render(b, SIZE), 3)
            each = time * 1e6 / sum(map(len, batches))
            print(f"Fountain of {count:,}: {time:.0f} ms, {each:.0f} ns a particle")


def editor_frames() -> None:
    """One frame is a step of playback, the drawing, and the canvas painted with its handles."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from motefx.ui.application import start_application
    from motefx.ui.window.main_window import MainWindow

    application = start_application()
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    application.processEvents()
    canvas, columns = window.preview.canvas, {}

    def frame() -> None:
        window.playback.advance(STEP)
        canvas.finish_drawing()
        canvas.repaint()

    for kind in ("auto", "software"):
        canvas.use_renderer(kind)
        times = []
        for name in presets.names():
            window.document.open(load(presets.path(name)))
            window.playback.finish_seeking()
            window.playback.play()
            times.append(np.array([seconds(frame) for _ in range(60)]) * 1000)
        columns[canvas.easel.drawer.renderer.name] = times
    print(f"\nEditor frame, {canvas.width()}×{canvas.height()} canvas: median (slowest) of 60\n")
    print(f"| Preset | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name, *row in zip(presets.names(), *columns.values(), strict=True):
        print(f"| {name} | {' | '.join(f'{median(t):.1f} ms ({max(t):.0f})' for t in row)} |")
    window.close()


def main() -> None:
    import_time()
    beside_fblits()
    presets_in_a_game()
    opengl()
    with tempfile.TemporaryDirectory() as home:
        os.environ["MOTEFX_HOME"] = home  # so that the user's own settings are left alone
        editor_frames()
