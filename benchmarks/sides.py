"""Runs the sides of a comparison, each in its own process. They take turns, so that a busy moment
slows all alike.
"""

import json
import os
import sys
from contextlib import ExitStack
from dataclasses import dataclass, field
from statistics import median
from subprocess import PIPE, Popen

from . import release
from .timing import frames_for
from .workloads import WARM_UP_STEPS

Figures = dict[str, float]


@dataclass(frozen=True)
class Side:
    """A program that answers each line of input with a turn's figures, as `worker` does."""

    command: list[str]
    environment: dict[str, str] = field(default_factory=dict)

    def start(self) -> Popen[str]:
        environment = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"} | self.environment
        return Popen(
            self.command, cwd=release.ROOT, env=environment, stdin=PIPE, stdout=PIPE, text=True
        )


def current(work: str, **arguments: object) -> Side:
    return Side([sys.executable, "-m", "benchmarks.worker", work, json.dumps(arguments)])


def released(work: str, **arguments: object) -> Side:
    """The same work under the release. `-E` keeps a PYTHONPATH from bringing today's code in."""
    return Side([str(release.PYTHON), "-E", *current(work, **arguments).command[1:]])


def love(count: int, copies: int = 1, variants: int = 1) -> Side:
    """What `pools.fountains` does with the same arguments, in LÖVE's ParticleSystem."""
    settings = {
        "SDL_VIDEODRIVER": "offscreen" if sys.platform == "linux" else "",
        "COUNT": count,
        "SYSTEMS": copies * variants,
        "VARIANTS": variants,
        "WARM_UP": WARM_UP_STEPS,
        "FRAMES": frames_for(count * copies * variants),
    }
    return Side(["love", "benchmarks/love"], {key: str(value) for key, value in settings.items()})


def measure(sides: dict[str, Side], turns: int) -> dict[str, Figures]:
    """Each side's figures, as medians over its turns."""
    with ExitStack() as stack:
        processes = {name: stack.enter_context(side.start()) for name, side in sides.items()}
        for process in processes.values():  # they warm up together, since that is not timed
            _ask(process)
        for process in processes.values():
            _answer(process)
        taken: dict[str, list[Figures]] = {name: [] for name in sides}
        for _ in range(turns):
            for name, process in processes.items():
                _ask(process)
                taken[name].append(_answer(process))
    return {
        name: {key: median(turn[key] for turn in figures) for key in figures[0]}
        for name, figures in taken.items()
    }


def _ask(process: Popen[str]) -> None:
    print(file=process.stdin, flush=True)


def _answer(process: Popen[str]) -> Figures:
    assert process.stdout
    if not (line := process.stdout.readline()):
        raise SystemExit(f"This ended without an answer: {process.args}")
    return json.loads(line)
