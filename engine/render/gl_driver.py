"""The few OpenGL calls that moderngl does not offer. Other threads run while they do."""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any

ARRAY_BUFFER, TEXTURE0, TEXTURE_2D_ARRAY, TEXTURE_BUFFER = 0x8892, 0x84C0, 0x8C1A, 0x8C2A
TEXTURE_2D, DRAW_FRAMEBUFFER = 0x0DE1, 0x8CA9
_WRITE_AND_DISCARD = 0x2 | 0x8
_Memory = ctypes.c_char * 2**40
"""Of any length, since ctypes would make a class for each."""


class Driver:
    """Calls OpenGL functions by name. Its context must be current in every call."""

    def __init__(self, find_function: Callable[[str], int]) -> None:
        @cache
        def function(name: str) -> Callable[..., Any]:
            result = (
                ctypes.c_void_p if name in ("glMapBufferRange", "CGLGetCurrentContext") else None
            )
            return ctypes.CFUNCTYPE(result)(find_function(name))

        self.function = function
        """Finds a function by name. It passes numbers as 32 bits, so wrap an address in ctypes."""
        self._answer = (ctypes.c_uint * 4)()

    def call(self, name: str, *numbers: int) -> None:
        self.function(name)(*numbers)

    def call_with_memory(self, name: str, *numbers: int, memory: int) -> None:
        self.function(name)(*numbers, ctypes.c_void_p(memory))

    def map(self, target: int, size: int) -> Any:
        """Maps the bound buffer's first bytes for writing, without waiting for earlier frames."""
        whole = ctypes.c_ssize_t(0), ctypes.c_ssize_t(size)
        if not (address := self.function("glMapBufferRange")(target, *whole, _WRITE_AND_DISCARD)):
            raise MemoryError(f"OpenGL has no room for {size} bytes of sprites")
        return _Memory.from_address(address)

    def get(self, name: int, index: int = 0) -> int:
        """Reads an integer of state. It is 0 for an unknown name, or with no current context."""
        self._answer[index] = 0
        self.function("glGetIntegerv")(name, self._answer)
        return self._answer[index]
