"""The thread that an off-screen OpenGL context lives on."""

import ctypes
import sys
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event, Thread
from typing import TypeVar

_Result = TypeVar("_Result")
_PUMP_SECONDS = 0.05


class ContextThread:
    """Runs work in order, on one thread.

    On Windows a context has a hidden window. Another program that broadcasts a message waits for
    every window to answer, so this thread also handles its messages between pieces of work.
    """

    def __init__(self) -> None:
        self._executor = ThreadPoolExecutor(1, "motefx-opengl")
        ended = Event()
        self._stop_pumping = weakref.finalize(self, ended.set)
        if sys.platform == "win32":
            arguments = self._executor, ended
            Thread(None, _keep_pumping, "motefx-messages", arguments, daemon=True).start()

    def run(self, work: Callable[[], _Result]) -> _Result:
        return self._executor.submit(work).result()

    def close(self) -> None:
        self._stop_pumping()
        self._executor.shutdown()


def _keep_pumping(executor: ThreadPoolExecutor, ended: Event) -> None:
    with suppress(RuntimeError):  # the executor has shut down
        while not ended.wait(_PUMP_SECONDS):
            executor.submit(_pump_messages).result()


def _pump_messages() -> None:
    from ctypes.wintypes import MSG

    user32, remove = ctypes.windll.user32, 1  # pyright: ignore[reportAttributeAccessIssue]
    message = ctypes.byref(MSG())
    while user32.PeekMessageW(message, None, 0, 0, remove):
        user32.DispatchMessageW(message)
