"""Runs every benchmark, or those named: `python -m benchmarks simulation drawing`."""

import platform
import subprocess
import sys
from importlib import import_module

import numpy as np

SECTIONS = ("simulation", "hunting", "drawing", "game_frames", "editor_speed")


def main() -> None:
    names = sys.argv[1:]
    if set(names) - set(SECTIONS):
        sys.exit(f"Choose from: {', '.join(SECTIONS)}")
    if len(names) == 1:
        import_module(f"benchmarks.{names[0]}").main()
        return
    print(f"{platform.platform()}, Python {platform.python_version()}, numpy {np.__version__}")
    for name in names or SECTIONS:
        print(f"\n## {name}\n", flush=True)
        # A process each, so that none inherits another's heap, OpenGL context or Qt application.
        subprocess.run([sys.executable, "-m", "benchmarks", name], check=True)


main()
