"""Saves and restores a game's OpenGL state around our drawing.

moderngl can set this state but not read it, so these calls go straight to the driver.
"""

import ctypes
from collections.abc import Callable
from typing import NamedTuple

from .gl_driver import (
    ARRAY_BUFFER,
    DRAW_FRAMEBUFFER,
    TEXTURE0,
    TEXTURE_2D,
    TEXTURE_2D_ARRAY,
    TEXTURE_BUFFER,
    Driver,
)

_BLEND, _DEPTH_TEST, _CULL_FACE, _SCISSOR_TEST = 0x0BE2, 0x0B71, 0x0B44, 0x0C11
_PRIMITIVE_RESTART, _PRIMITIVE_RESTART_FIXED_INDEX, _CUBE_MAP_SEAMLESS = 0x8F9D, 0x8D69, 0x884F
_VIEWPORT, _MAJOR_VERSION, _MINOR_VERSION = 0x0BA2, 0x821B, 0x821C
_FUNC_ADD = 0x8006
_UNPACK_LAYOUT = (0x0CF2, 0x0CF3, 0x0CF4, 0x806D, 0x806E)
"""Row length, skipped rows, pixels and images, and image height."""
_PACK_ALIGNMENT, _UNPACK_ALIGNMENT = 0x0D05, 0x0CF5
_SWITCH = "glEnable or glDisable"


class _StateItem(NamedTuple):
    """One piece of OpenGL state: the function that sets it, and how to read it."""

    function: str
    fixed: tuple[int, ...]
    """The function's first arguments."""
    queries: tuple[int, ...]
    """What to ask the driver for the others."""
    ours: tuple[int, ...] | None = None
    """The values that we need, or None if they change as we draw and need only be restored."""
    answers: int = 1
    """How many numbers its query gives, if it has only one."""


def _switch(name: int, ours: int | None = None) -> _StateItem:
    return _StateItem(_SWITCH, (name,), (name,), None if ours is None else (ours,))


def _texture_unit(number: int) -> _StateItem:
    return _StateItem("glActiveTexture", (), (0x84E0,), (TEXTURE0 + number,))


StateItems = tuple[_StateItem, ...]
"""They are put back in the opposite order. Drawing ends on texture unit 0, as it begins."""
DRAWING: StateItems = (
    _texture_unit(1),
    _StateItem("glBindTexture", (TEXTURE_BUFFER,), (0x8C2C,)),
    _texture_unit(0),
    _StateItem("glBindTexture", (TEXTURE_2D_ARRAY,), (0x8C1D,)),
    _StateItem("glBindSampler", (0,), (0x8919,), (0,)),
    _StateItem("glUseProgram", (), (0x8B8D,)),
    _StateItem("glBindVertexArray", (), (0x85B5,)),
    _StateItem("glBindBuffer", (ARRAY_BUFFER,), (0x8894,)),
    _StateItem("glBlendFuncSeparate", (), (0x80C9, 0x80C8, 0x80CB, 0x80CA)),
    _StateItem("glBlendEquationSeparate", (), (0x8009, 0x883D), (_FUNC_ADD, _FUNC_ADD)),
    _switch(_BLEND, 1),
    _switch(_DEPTH_TEST, 0),
    _switch(_CULL_FACE, 0),
    _switch(_PRIMITIVE_RESTART, 0),
)
UPLOADING: StateItems = (
    _StateItem("glBindBuffer", (0x88EC,), (0x88EF,), (0,)),  # PIXEL_UNPACK_BUFFER
    *(_StateItem("glPixelStorei", (name,), (name,), (0,)) for name in _UNPACK_LAYOUT),
    *(
        _StateItem("glPixelStorei", (name,), (name,))
        for name in (_PACK_ALIGNMENT, _UNPACK_ALIGNMENT)
    ),
)
SHADING: StateItems = (
    *(
        setting
        for unit in (2, 3)
        for setting in (
            _texture_unit(unit),
            _StateItem("glBindTexture", (TEXTURE_2D,), (0x8069,)),
            _StateItem("glBindSampler", (unit,), (0x8919,), (0,)),
        )
    ),
    _texture_unit(0),
    _StateItem("glBindTexture", (TEXTURE_2D,), (0x8069,)),
)
"""What materials need besides `DRAWING`."""
OFF_SCREEN: StateItems = (
    _StateItem("glBindFramebuffer", (DRAW_FRAMEBUFFER,), (0x8CA6,)),
    _StateItem("glViewport", (), (_VIEWPORT,), answers=4),
    _StateItem("glColorMask", (), (0x0C23,), (1, 1, 1, 1), answers=4),
    _switch(_SCISSOR_TEST, 0),
)
_STARTING: StateItems = (
    *DRAWING,
    *UPLOADING,
    # moderngl would inspect the game's own framebuffer, and bind its attachments.
    _StateItem("glBindFramebuffer", (DRAW_FRAMEBUFFER,), (0x8CA6,), (0,)),
    _StateItem("glBindFramebuffer", (0x8CA8,), (0x8CAA,), (0,)),  # READ_FRAMEBUFFER
    _StateItem("glPrimitiveRestartIndex", (), (0x8F9E,)),
    _switch(_CUBE_MAP_SEAMLESS),
)


class HostState:
    """Reads and overrides the state of a game's context.

    The framebuffer, viewport, scissor and stencil are left as the game has them, and so apply to
    us.
    """

    def __init__(self, driver: Driver) -> None:
        self._driver, self._get = driver, driver.get

    @property
    def version(self) -> tuple[int, int]:
        """OpenGL's major and minor version, or zeros before OpenGL 3."""
        return self._get(_MAJOR_VERSION), self._get(_MINOR_VERSION)

    @property
    def viewport_size(self) -> tuple[int, int]:
        return self._get(_VIEWPORT, 2), self._get(_VIEWPORT, 3)

    @property
    def starting(self) -> StateItems:
        """All that moderngl changes when it first meets a context."""
        if self.version < (4, 3):
            return _STARTING
        return *_STARTING, _switch(_PRIMITIVE_RESTART_FIXED_INDEX)

    def overridden(self, settings: StateItems) -> "StateOverride":
        """A context manager that sets this state and then restores it. It can be used again."""
        return StateOverride(self._driver, settings)


class StateOverride:
    """Sets some state within a `with` block, then restores it. It looks its calls up only once."""

    def __init__(self, driver: Driver, settings: StateItems) -> None:
        self._get = driver.function("glGetIntegerv")
        self._answers = (ctypes.c_uint * 4)()
        places = [ctypes.byref(self._answers, 4 * place) for place in range(4)]
        switches = driver.function("glDisable"), driver.function("glEnable")

        def set_switch(name: int, is_on: int) -> None:
            switches[is_on](name)

        self._steps = [
            (
                set_switch if each.function is _SWITCH else driver.function(each.function),
                each.fixed,
                list(zip(each.queries, places, strict=False)),
                max(each.answers, len(each.queries)),
                each.ours and list(each.ours),
            )
            for each in settings
        ]
        self._undo: list[tuple[Callable[..., None], tuple[int, ...], list[int]]] = []

    def __enter__(self) -> None:
        get, answers, undo = self._get, self._answers, self._undo
        for function, fixed, queries, count, ours in self._steps:
            answers[0] = 0  # which stays if the driver does not know the name
            for name, place in queries:
                get(name, place)
            if (theirs := answers[:count]) != ours:
                undo.append((function, fixed, theirs))
                if ours:
                    function(*fixed, *ours)

    def __exit__(self, *exception: object) -> None:
        while self._undo:
            function, fixed, theirs = self._undo.pop()
            function(*fixed, *theirs)
