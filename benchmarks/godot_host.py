"""Times whole frames of Godot on Linux, with motefx's add-on or with its own particles."""

import runpy
from pathlib import Path
from subprocess import Popen

from motefx.editor.packs.writing import pack_bytes

from .release import ROOT
from .sides import Side
from .timing import Turns, frames_for
from .workloads import WARM_UP_STEPS, fountain

GODOT = [
    *("xvfb-run", "--auto-servernum", "godot", "--audio-driver", "Dummy", "--fixed-fps", "60"),
    *("--rendering-method", "gl_compatibility", "--disable-vsync", "--no-header"),
    *("-s", str(ROOT / "benchmarks" / "godot" / "fountains.gd")),
]
# Mesa draws nothing, and does the rest of its work on the thread that is timed.
DRIVER = {"GALLIUM_NOOP": 1, "GALLIUM_THREAD": 0}


def _end_of_turn(game: Popen[str]) -> tuple[float, int]:
    """The milliseconds of CPU time that Godot's main thread has used, and its particles."""
    assert game.stdout
    _, process, live = next(line for line in game.stdout if line.startswith("turn")).split()
    return int(Path(f"/proc/{process}/schedstat").read_text("ascii").split()[0]) / 1e6, int(live)


def frames(is_motefx: bool, count: int, variants: int = 1) -> Turns:
    settings = {"COUNT": count, "VARIANTS": variants, "WARM_UP": WARM_UP_STEPS} | DRIVER
    length = min(frames_for(count * variants), 60)
    build = runpy.run_path(str(ROOT / "scripts" / "dist.py"))["build"]
    project = build("godot", ROOT / "build" / ("ours" if is_motefx else "theirs"), here_only=True)
    (project / "project.godot").write_text("config_version=5\n", "utf-8")
    if is_motefx:
        effects = {str(number): fountain(count, variant=number) for number in range(variants)}
        (project / "fountains.mfx").write_bytes(pack_bytes(effects))
    environment = {key: str(value) for key, value in settings.items()}
    with Side([*GODOT, "--path", str(project)], environment).start() as game:
        after, _ = _end_of_turn(game)
        while True:
            print(length, file=game.stdin, flush=True)
            before, (after, live) = after, _end_of_turn(game)
            yield {"frame": (after - before) / length, "live": live, "stated": count * variants}
