"""Runs scripts that open a game's window, each in a process of its own.

Run as a script, it plays an unchanged example and saves some of its frames:
`hosting.py EXAMPLE FRAMES.npz FRAME,FRAME [KEY ...]`. A KEY such as `300,200` is a click there.
"""

import importlib
import os
import runpy
import shutil
import subprocess
import sys

import numpy as np


def has_opengl():
    from motefx.engine.render import open_renderer

    with open_renderer() as renderer:
        return renderer.name.startswith("OpenGL")


def run_hosted(*arguments, display="headless", python=sys.executable, **variables):
    """On Linux, `headless` is EGL with no display and `x11` is GLX. Elsewhere windows are real."""
    import pytest

    command = [python, *map(str, arguments)]
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    if display == "x11":
        if not shutil.which("Xvfb"):
            pytest.skip("Xvfb is not installed")
        # The server picks a free display itself, so parallel tests cannot clash.
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        with server:
            try:
                environment["DISPLAY"] = f":{server.stdout.readline().strip()}"
                return _run(command, environment | {"SDL_VIDEODRIVER": "x11"} | variables)
            finally:
                server.terminate()
    if sys.platform == "linux":
        environment |= {"SDL_VIDEODRIVER": "offscreen", "PYGLET_HEADLESS": "True"}
    return _run(command, environment | variables)


def _run(command, environment):
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done


def _film_pygame(frames, wanted, keys):
    import pygame

    class SteadyClock:
        def tick(self, rate):
            return 1000 / rate

    flip, set_mode = pygame.display.flip, pygame.display.set_mode
    shown, uses_opengl = 0, False

    def open_window(size, flags=0):
        # The screen's own flags cannot tell: SDL may show a plain Surface through OpenGL too.
        nonlocal uses_opengl
        uses_opengl = bool(flags & pygame.OPENGL)
        return set_mode(size, flags)

    def film():
        nonlocal shown
        shown += 1
        screen = pygame.display.get_surface()
        if shown in wanted and uses_opengl:
            import moderngl

            pixels = np.frombuffer(moderngl.get_context().screen.read(), np.uint8)
            frames.append(pixels.reshape(screen.height, screen.width, 3)[::-1])
        elif shown in wanted:
            frames.append(pygame.surfarray.array3d(screen).swapaxes(0, 1))
        for key in keys if shown == 1 else ():
            if "," in key:
                place = [int(number) for number in key.split(",")]
                pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=place, button=1))
            else:
                pygame.event.post(pygame.Event(pygame.KEYDOWN, key=getattr(pygame, key)))
        if shown == max(wanted):
            pygame.event.post(pygame.Event(pygame.QUIT))
        flip()

    pygame.Clock, pygame.display.flip, pygame.display.set_mode = SteadyClock, film, open_window


def _film_pyglet(frames, wanted, library):
    import pyglet

    kind = importlib.import_module(library).Window
    shown, draw = 0, kind.draw

    def film(window, dt):
        nonlocal shown
        shown += 1
        flip = window.flip

        def read_and_flip():
            if shown in wanted:
                image = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data()
                pixels = np.frombuffer(bytes(image.get_bytes()), np.uint8)
                frames.append(pixels.reshape(image.height, image.width, 4)[::-1, :, :3])
            flip()

        window.flip = read_and_flip
        draw(window, dt)
        window.flip = flip
        if shown == max(wanted):
            pyglet.app.exit()

    kind.draw = film


if __name__ == "__main__":
    example, output, numbers, *keys = sys.argv[1:]
    frames, wanted = [], [int(number) for number in numbers.split(",")]
    if example.endswith(("pyglet.py", "arcade.py")):
        _film_pyglet(frames, wanted, "arcade" if example.endswith("arcade.py") else "pyglet.window")
    else:
        _film_pygame(frames, wanted, keys)
    sys.argv = [example]
    try:
        runpy.run_path(example, run_name="__main__")
    finally:
        np.savez(output, *frames)
