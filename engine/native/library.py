"""Loads the player. Its functions are reached through two handles:

- `keeping_gil`, for short calls, since taking the GIL back from a busy thread costs milliseconds;
- `releasing_gil`, for long ones, so that other threads run meanwhile.

Each handle has its own function objects, so set `argtypes` and `restype` on the one that you call.
The environment variable MOTEFX_PLAYER names another build to load, such as a sanitized one.
"""

import ctypes
import os
import sys
from pathlib import Path

_NAME = {"win32": "motefx.dll", "darwin": "libmotefx.dylib"}.get(sys.platform, "libmotefx.so")
PATH = Path(os.environ.get("MOTEFX_PLAYER") or Path(__file__).with_name(_NAME)).absolute()

try:
    keeping_gil = ctypes.PyDLL(str(PATH))
    releasing_gil = ctypes.CDLL(str(PATH))
except OSError as error:
    raise ImportError(
        f"motefx cannot load its player, {PATH}: {error}. Install motefx again with pip or, in a "
        "checkout, build it with `python player/build.py`."
    ) from error
