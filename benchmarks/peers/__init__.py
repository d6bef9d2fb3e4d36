"""Runs the fountain in other runtimes. A peer that is not installed gives `None`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from ..timing import Timing, frames_for
from ..workloads import WARM_UP_STEPS

_HERE = Path(__file__).parent
_NODE_MODULES = _HERE.parent.parent / "tests" / "peers" / "node_modules"


def love(count: int, systems: int = 1, varied: bool = False, driver: str = "") -> Timing | None:
    """With the name of the OpenGL driver that it must be using, it draws too."""
    if not shutil.which("love"):
        return None
    settings = {"SDL_VIDEODRIVER": "offscreen", "SYSTEMS": str(systems), "VARIED": str(int(varied))}
    settings["DRIVER"] = driver
    return _run(["love", str(_HERE / "love")], count, count * systems, settings)


def pixi(count: int) -> Timing | None:
    if not (shutil.which("node") and (_NODE_MODULES / "@pixi" / "particle-emitter").is_dir()):
        return None
    return _run(["node", str(_HERE / "pixi.cjs")], count, count, {"NODE_PATH": str(_NODE_MODULES)})


def particlefx(count: int) -> Timing | None:
    """It runs in the Python that PARTICLEFX_PYTHON names, since numba pins its own numpy."""
    python = os.environ.get("PARTICLEFX_PYTHON", sys.executable)
    probe = subprocess.run([python, "-c", "import particlefx, numba"], capture_output=True)
    if probe.returncode:
        return None
    return _run([python, str(_HERE / "particlefx_fountain.py")], count, count, {})


def _run(command: list[str], count: int, total: int, settings: dict[str, str]) -> Timing:
    work = {"COUNT": count, "WARM_UP": WARM_UP_STEPS, "FRAMES": frames_for(total)}
    environment = os.environ | settings | {name: str(value) for name, value in work.items()}
    output = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    return Timing(*map(float, output.stdout.split()[-2:]))
