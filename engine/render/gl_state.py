"""Borrows a game's OpenGL context, and hands it back as it was.

moderngl can set this state but not read it, so these calls go straight to the driver.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from .gl_driver import Driver

_BLEND, _DEPTH_TEST, _CULL_FACE = 0x0BE2, 0x0B71, 0x0B44
_PRIMITIVE_RESTART, _PRIMITIVE_RESTART_FIXED_INDEX, _CUBE_MAP_SEAMLESS = 0x8F9D, 0x8D69, 0x884F
_VIEWPORT, _MAJOR_VERSION, _MINOR_VERSION = 0x0BA2, 0x821B, 0x821C
_ACTIVE_TEXTURE, _TEXTURE0, _FUNC_ADD = 0x84E0, 0x84C0, 0x8006
_PIXEL_UNPACK_BUFFER, _FRAMEBUFFER = 0x88EC, 0x8D40
_UNPACK_LAYOUT = (0x0CF2, 0x0CF3, 0x0CF4, 0x806D, 0x806E)
"""Row length, skipped rows, pixels and images, and image height. Uploads need them all at 0."""

_Setting = tuple[str, tuple[int, ...], tuple[int, ...]]
"""The function that sets it, its fixed arguments, and the queries that give the rest."""
_SETTINGS: tuple[_Setting, ...] = (
    ("glUseProgram", (), (0x8B8D,)),
    ("glBindVertexArray", (), (0x85B5,)),
    ("glBindBuffer", (0x8892,), (0x8894,)),  # ARRAY_BUFFER
    ("glBindBuffer", (_PIXEL_UNPACK_BUFFER,), (0x88EF,)),
    ("glBindTexture", (0x8C1A,), (0x8C1D,)),  # TEXTURE_2D_ARRAY
    ("glBindSampler", (0,), (0x8919,)),
    ("glBlendFuncSeparate", (), (0x80C9, 0x80C8, 0x80CB, 0x80CA)),
    ("glBlendEquationSeparate", (), (0x8009, 0x883D)),
    # The last two are the pack and unpack alignments.
    *(("glPixelStorei", (name,), (name,)) for name in (*_UNPACK_LAYOUT, 0x0D05, 0x0CF5)),
)
_START_UP_SETTINGS: tuple[_Setting, ...] = (
    ("glBindFramebuffer", (0x8CA9,), (0x8CA6,)),  # DRAW_FRAMEBUFFER
    ("glBindFramebuffer", (0x8CA8,), (0x8CAA,)),  # READ_FRAMEBUFFER
    ("glPrimitiveRestartIndex", (), (0x8F9E,)),
)


class HostState:
    def __init__(self, driver: Driver) -> None:
        self._call, self._get = driver.call, driver.get

    @property
    def version(self) -> tuple[int, int]:
        """Zeros before OpenGL 3, or if no context is current."""
        return self._get(_MAJOR_VERSION), self._get(_MINOR_VERSION)

    @property
    def viewport_size(self) -> tuple[int, int]:
        return self._get(_VIEWPORT, 2), self._get(_VIEWPORT, 3)

    @contextmanager
    def borrowed(self, starting: bool = False) -> Iterator[None]:
        """Sets the context up for drawing sprites on texture unit 0.

        The framebuffer, viewport, scissor and stencil stay the game's, and so apply to us.
        `starting` also covers what moderngl changes when it first meets a context.
        """
        switches, settings = [_BLEND, _DEPTH_TEST, _CULL_FACE], _SETTINGS
        if starting:
            switches += [_PRIMITIVE_RESTART, _CUBE_MAP_SEAMLESS]
            switches += [_PRIMITIVE_RESTART_FIXED_INDEX] if self.version >= (4, 3) else []
            settings += _START_UP_SETTINGS
        unit = self._get(_ACTIVE_TEXTURE)
        self._call("glActiveTexture", _TEXTURE0)
        undo = [(name, *fixed, *map(self._get, queries)) for name, fixed, queries in settings]
        undo += [("glEnable" if self._get(name) else "glDisable", name) for name in switches]
        try:
            self._prepare()
            if starting:  # moderngl would inspect the game's own, and bind its attachments
                self._call("glBindFramebuffer", _FRAMEBUFFER, 0)
            yield
        finally:
            self._call("glActiveTexture", _TEXTURE0)
            for call in undo:
                self._call(*call)
            self._call("glActiveTexture", unit)

    def _prepare(self) -> None:
        self._call("glEnable", _BLEND)
        self._call("glDisable", _DEPTH_TEST)
        self._call("glDisable", _CULL_FACE)
        self._call("glBlendEquationSeparate", _FUNC_ADD, _FUNC_ADD)
        self._call("glBindSampler", 0, 0)
        self._call("glBindBuffer", _PIXEL_UNPACK_BUFFER, 0)
        for name in _UNPACK_LAYOUT:
            self._call("glPixelStorei", name, 0)
