"""The few OpenGL calls that moderngl does not offer. Other threads run while they do."""

import ctypes
import sys
from collections.abc import Callable
from functools import cache

_PROTOTYPE = ctypes.WINFUNCTYPE if sys.platform == "win32" else ctypes.CFUNCTYPE


class Driver:
    """Its context must be current in every call."""

    def __init__(self, find_function: Callable[[str], int]) -> None:
        self._function = cache(lambda name, *types: _PROTOTYPE(None, *types)(find_function(name)))
        self._answer = (ctypes.c_uint * 4)()

    def call(self, name: str, *numbers: int) -> None:
        self._function(name, *[ctypes.c_uint] * len(numbers))(*numbers)

    def call_with_memory(self, name: str, *numbers: int, memory: object) -> None:
        self._function(name, *[ctypes.c_uint] * len(numbers), ctypes.c_void_p)(*numbers, memory)

    def get(self, name: int, index: int = 0) -> int:
        """Zero if the driver does not know the name, or if no context is current."""
        self._answer[index] = 0
        self.call_with_memory("glGetIntegerv", name, memory=self._answer)
        return self._answer[index]
