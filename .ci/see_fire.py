"""Starts the editor on a real display, and fails unless a moving fire appears in it."""

import os
import subprocess
import sys
import tempfile
import time

import numpy as np
from PIL import ImageGrab


def flames() -> np.ndarray:
    """Which pixels in the middle of the screen, where the preview is, have a flame's color."""
    screen = np.asarray(ImageGrab.grab().convert("RGB"), int)
    height, width, _ = screen.shape
    red, green, blue = screen[: height * 2 // 3, width // 3 : width * 2 // 3].transpose(2, 0, 1)
    return (red > 200) & (red >= green) & (red > blue + 80)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        private = {"MOTEFX_HOME": home, "XDG_CONFIG_HOME": home, "QT_QPA_PLATFORM": "xcb"}
        editor = subprocess.Popen(sys.argv[1:], env=os.environ | private)
        try:
            before, deadline = flames(), time.monotonic() + 60
            while time.monotonic() < deadline and editor.poll() is None:
                time.sleep(0.5)
                now = flames()
                if min(before.sum(), now.sum(), (before != now).sum()) > 300:
                    print(f"The window shows a moving fire ({now.sum()} pixels).")
                    return
                before = now
            sys.exit(f"No fire appeared. The editor's exit status: {editor.poll()}")
        finally:
            editor.kill()
            editor.wait()


main()
