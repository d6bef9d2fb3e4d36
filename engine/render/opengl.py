"""The OpenGL renderers: one for a game's own context, and one with a context to itself."""

import os
import sys
from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import Any, TypeVar

import numpy as np

from ..arrays import Array
from .base import (
    Background,
    Batches,
    Camera,
    MissingLibraryError,
    Renderer,
    RendererError,
    premultiplied_color,
)

try:
    import glcontext
    import moderngl
    from _moderngl import DefaultLoader
except ImportError as error:
    raise MissingLibraryError(
        f"OpenGL needs moderngl ({error}). Draw in software, or run `pip install moderngl`, which "
        "needs a C++ compiler on an Intel Mac and on Linux or Windows for ARM"
    ) from error

from .gl_driver import Driver
from .gl_painter import GLPainter
from .gl_state import DRAWING, HostState
from .gl_thread import ContextThread

_Result = TypeVar("_Result")
_CONTEXT_LOCK = Lock()
"""Making and freeing contexts touches process-wide state, in moderngl and in Xlib."""


class GLRenderer:
    """Draws into the game's own OpenGL 3.3 context, and leaves its state as it was.

    Make it, use it and close it while that context is current.
    """

    def __init__(self) -> None:
        try:
            loader = DefaultLoader()
        except (RuntimeError, OSError) as error:
            raise RendererError(f"no OpenGL context is current: {error}") from None
        driver = Driver(loader.load_opengl_function)
        # Elsewhere the loader has checked. On macOS, a call with no context may crash.
        if sys.platform == "darwin" and not driver.function("CGLGetCurrentContext")():
            raise RendererError("no OpenGL context is current: open a window before the renderer")
        self._host = HostState(driver)
        if self._host.version < (3, 3):
            raise RendererError("open a window with OpenGL 3.3 or later before the renderer")
        with self._host.overridden(self._host.starting):
            self._painter: GLPainter | None = GLPainter(_create_context(context=loader), driver)
        self._drawing = self._host.overridden(DRAWING)
        self.name = self._painter.name

    def draw(
        self, batches: Batches, camera: Camera | None = None, size: tuple[int, int] | None = None
    ) -> None:
        """Draws over the bound framebuffer. Without a camera, the origin is at the top left.

        `size` is the viewport in the game's own units, if those are not its pixels.
        """
        if self._painter is None:
            raise RendererError("the renderer is closed")
        camera = camera or Camera()
        width, height = size or self._host.viewport_size
        if width > 0 and height > 0:  # a minimized window has no size
            with self._drawing:
                self._painter.draw(batches, camera, width, -height)

    def close(self) -> None:
        if self._painter:
            self._painter.release()
            self._painter = None


class OffScreenGLRenderer(Renderer):
    """Draws with a context of its own, on its own thread, so it never displaces a game's."""

    def __init__(self) -> None:
        self._thread: ContextThread | None = ContextThread()
        self._context: Any = None
        self._target: Any = None
        try:
            self._run(self._open)
        except RendererError:
            self._thread.close()
            raise

    def render(
        self,
        batches: Batches,
        size: tuple[int, int],
        camera: Camera | None = None,
        background: Background = None,
    ) -> Array:
        drawn = list(batches)
        return self._run(lambda: self._render(drawn, size, camera, background))

    def close(self) -> None:
        if self._thread:
            self._run(self._release)
            self._thread.close()
            self._thread = None

    def _run(self, work: Callable[[], _Result]) -> _Result:
        if self._thread is None:
            raise RendererError("the renderer is closed")
        return self._thread.run(work)

    def _open(self) -> None:
        failures = []
        for backend in _backends():
            try:
                with _CONTEXT_LOCK:
                    native: Any = backend()(mode="standalone", glversion=330)
                self._context = _create_context(standalone=True, context=native)
                self._context.enable_only(moderngl.BLEND)
                self._driver = Driver(native.load_opengl_function)
                self._painter = GLPainter(self._context, self._driver)
            except Exception as error:  # moderngl raises plain Exception
                failures.append(str(error))
                self._release_context()
            else:
                self.name = self._painter.name
                return
        raise RendererError(f"OpenGL 3.3 is not available: {'; '.join(failures)}")

    def _render(
        self,
        batches: Batches,
        size: tuple[int, int],
        camera: Camera | None,
        background: Background,
    ) -> Array:
        width, height = size
        camera = camera or Camera.centered(size)
        pixels = np.empty((height, width, 4), np.uint8)
        if not pixels.size:
            return pixels
        self._use_target(width, height)
        if isinstance(background, np.ndarray):
            self._target.color_attachments[0].write(np.ascontiguousarray(background))
        else:
            self._target.clear(*premultiplied_color(background))
        # Drawn upside down, since OpenGL reads the bottom row first.
        self._painter.draw(batches, camera, width, height)
        self._driver.call("glFinish")  # moderngl would wait too, but hold up every other thread
        self._target.read_into(pixels, components=4)
        return pixels

    def _use_target(self, width: int, height: int) -> None:
        if self._target is None or self._target.size != (width, height):
            largest = self._context.info["GL_MAX_TEXTURE_SIZE"]
            if max(width, height) > largest:
                raise RendererError(f"{self.name} draws at most {largest} pixels on a side")
            self._release_target()
            self._target = self._context.framebuffer(self._context.texture((width, height), 4))
        self._target.use()

    def _release(self) -> None:
        self._release_target()
        self._painter.release()
        self._release_context()

    def _release_target(self) -> None:
        if self._target:
            self._target.color_attachments[0].release()
            self._target.release()
            self._target = None

    def _release_context(self) -> None:
        if self._context:
            with _CONTEXT_LOCK:
                with self._context:  # EGL frees a context only once it is no longer current
                    pass
                self._context.release()
            self._context = None


def _backends() -> list[Callable[[], Any]]:
    """The kinds of context to try: the platform's usual one, then EGL, which needs no display.

    On Linux with no `DISPLAY`, the usual one would connect to any X server on display 0, and Xlib
    would end our process when that server stops.
    """
    egl = partial(glcontext.get_backend_by_name, "egl")
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        return [egl]
    return [glcontext.default_backend, egl]


def _create_context(**options: Any) -> moderngl.Context:
    """Makes a moderngl context without making it the default, which a game may be relying on."""
    store = moderngl._store  # pyright: ignore[reportAttributeAccessIssue]
    with _CONTEXT_LOCK:
        default = store.default_context
        try:
            return moderngl.create_context(330, **options)
        finally:
            store.default_context = default
