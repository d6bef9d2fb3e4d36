"""The texture that OpenGL draws a composite's batches into."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import moderngl
import numpy as np

from ..arrays import round_up
from .gl_driver import DRAW_FRAMEBUFFER, Driver
from .gl_state import OFF_SCREEN, UPLOADING, HostState

_COLOR, _COLOR_ATTACHMENT0 = 0x1800, 0x8CE0
_CLEAR = np.zeros(4, np.float32)
_STEP = 256
"""Its sides grow by multiples of this, so that it is seldom made again."""


class PictureBuffer:
    """An off-screen texture and its framebuffer. Each composite in turn uses a corner of it."""

    def __init__(self, context: moderngl.Context, driver: Driver) -> None:
        self._context, self._driver = context, driver
        self.texture: Any = None
        self._size = 0, 0
        self._framebuffer = np.zeros(1, np.uint32)
        driver.call_with_memory("glGenFramebuffers", 1, memory=self._framebuffer.ctypes.data)

    @contextmanager
    def as_target(self, width: int, height: int) -> Iterator[None]:
        """Clears it and has drawing go to it, then puts the host's framebuffer back."""
        with HostState(self._driver).overridden(OFF_SCREEN):
            self._driver.call("glBindFramebuffer", DRAW_FRAMEBUFFER, self._framebuffer.item())
            if width > self._size[0] or height > self._size[1]:
                self._grow(max(width, self._size[0]), max(height, self._size[1]))
            self._driver.call("glViewport", 0, 0, width, height)
            self._driver.call_with_memory("glClearBufferfv", _COLOR, 0, memory=_CLEAR.ctypes.data)
            yield

    def release(self) -> None:
        self._driver.call_with_memory(
            "glDeleteFramebuffers", 1, memory=self._framebuffer.ctypes.data
        )
        if self.texture:
            self.texture.release()

    def _grow(self, width: int, height: int) -> None:
        if self.texture:
            self.texture.release()
        self._size = round_up(width, _STEP), round_up(height, _STEP)
        with HostState(self._driver).overridden(UPLOADING):
            self.texture = self._context.texture_array((*self._size, 1), 4)
        self.texture.filter = moderngl.NEAREST, moderngl.NEAREST
        self.texture.repeat_x = self.texture.repeat_y = False
        attachment = DRAW_FRAMEBUFFER, _COLOR_ATTACHMENT0, self.texture.glo, 0, 0
        self._driver.call("glFramebufferTextureLayer", *attachment)
