"""A benchmark's rows: two figures, their ratio, and whether it meets its target."""

import math
from dataclasses import dataclass

from .sides import Figures, Side

HEADER = "| Work | motefx | Beside | Ratio | Target | Holds |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Target:
    words: str
    most: float
    """The most that our figure may be, as a multiple of the other."""


def faster(times: float) -> Target:
    return Target(f"{times}× faster", 1 / times)


def within(times: float) -> Target:
    return Target(f"within {times}×", times)


AHEAD, NO_WORSE, NO_TARGET = Target("ahead", 1), Target("no worse", 1), Target("", math.inf)


@dataclass(frozen=True)
class Row:
    work: str
    """What is measured. `{live}` stands for the number of particles, `{peak}` for a time."""
    figure: str
    target: Target
    beside: str = "released"
    """The other side, or a name for another of our own figures."""
    their_figure: str = ""
    """Which of that side's figures, if not the same one."""

    def compare(self, sides: dict[str, Figures]) -> tuple[str, bool]:
        """The row in Markdown, and whether its target holds."""
        ours = sides["motefx"][self.figure]
        theirs = sides.get(self.beside, sides["motefx"])[self.their_figure or self.figure]
        unit, less, more = ("bytes", "smaller", "larger") if self.figure == "bytes" else _TIME
        ratio = f"{theirs / ours:.3g}× {less}" if ours <= theirs else f"{ours / theirs:.3g}× {more}"
        holds = ours <= theirs * self.target.most
        live, peak = round(sides["motefx"].get("live", 0), -1), sides["motefx"].get("peak", 0)
        cells = [
            self.work.format(live=f"{live:,.0f}", peak=_rounded(peak)),
            f"{_rounded(ours)} {unit}",
            f"{self.beside}, {_rounded(theirs)} {unit}",
            ratio,
            self.target.words,
            ("yes" if holds else "**no**") if self.target.words else "",
        ]
        return f"| {' | '.join(cells)} |", holds


@dataclass(frozen=True)
class Case:
    """Work that is measured once, and the rows that it gives."""

    sides: dict[str, Side]
    rows: list[Row]
    turns: int = 7

    def compare(self, sides: dict[str, Figures]) -> list[tuple[str, bool]]:
        """Refuses sides that did not do the same work, or not the work that is stated."""
        live = {name: figures.get("live", 0) for name, figures in sides.items()}
        live["stated"] = sides["motefx"].get("stated", live["motefx"])
        if max(live.values()) > min(live.values()) * 1.05:
            raise SystemExit(f"The sides hold different numbers of particles: {live}")
        return [row.compare(sides) for row in self.rows]


_TIME = "ms", "faster", "slower"


def _rounded(figure: float) -> str:
    return f"{figure:.3g}" if figure < 100 else f"{figure:,.0f}"
