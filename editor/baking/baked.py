"""The result of a bake."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...engine.arrays import Array
from ...engine.errors import brief
from ...engine.model.bake import Bake
from .framing import Framing
from .grid import Grid


class Seam(NamedTuple):
    """How far the frame after a loop's last is from its first, in 255ths."""

    mean: float
    worst: int


class Clip(NamedTuple):
    """A run of frames that a game plays as one animation."""

    seed: int | None
    """Counted from 1, if there are several."""
    part: str
    """One of intro, loop and outro, or nothing."""
    frames: range
    loops: bool

    @property
    def name(self) -> str:
        """Such as "2", "loop" or "2_loop". An only clip has none."""
        return f"{self.seed or ''}_{self.part}".strip("_")

    @property
    def label(self) -> str:
        return (f"seed {self.seed} {self.part}" if self.seed else self.part).strip().capitalize()

    def title(self, stem: str) -> str:
        """Its name in files. Engines such as Phaser keep all animations in one list."""
        return f"{stem}_{self.name}" if self.name else stem


@dataclass(frozen=True, eq=False)
class Baked:
    settings: Bake
    """As they took effect, once those that the format rules out were set aside."""
    frames: Array
    """(frame, row, column, RGBA) bytes, with the alpha that the settings name."""
    pivot: tuple[float, float]
    """Where the effect's origin is in every frame, in pixels from the top left."""
    seam: Seam | None = None
    notes: tuple[str, ...] = ()
    """What was adjusted or measured."""
    warnings: tuple[str, ...] = ()
    """How the pictures fall short of the live effect."""
    sources: tuple[Path, ...] = ()
    """The images that the effect reads, which writing must not replace."""
    zoom: float = 1.0
    loop: range | None = None
    """Those of each seed's frames that repeat."""
    group: str | None = None
    """In a bake by group, the one that is shown. It is "" for the layers that are in none."""
    delay: float = 0.0
    """The seconds of empty frames that were left out before a group's first."""

    @property
    def size(self) -> tuple[int, int]:
        return self.frames.shape[2], self.frames.shape[1]

    @property
    def framing(self) -> Framing:
        return Framing(self.size, self.pivot, self.zoom)

    @property
    def grid(self) -> Grid:
        return Grid.of(len(self.frames), self.size, self.settings)

    @property
    def clips(self) -> list[Clip]:
        """In the order of their frames."""
        seeds, loop = self.settings.seeds, self.loop
        count = len(self.frames) // seeds
        parts = {"": range(count)}
        if self.settings.clips and loop:
            parts = {"intro": range(loop.start), "loop": loop, "outro": range(loop.stop, count)}
        return [
            Clip(
                seed + 1 if seeds > 1 else None,
                name,
                range(seed * count + part.start, seed * count + part.stop),
                loops=part == loop,
            )
            for seed in range(seeds)
            for name, part in parts.items()
        ]

    def frame_names(self, stem: str) -> list[str]:
        clips = self.clips
        return [
            frame_name(clip.title(stem), at) for clip in clips for at in range(len(clip.frames))
        ]

    @property
    def summary(self) -> str:
        seeds, fps, (width, height) = self.settings.seeds, self.settings.fps, self.size
        count = len(self.frames) // seeds
        frames = f"{seeds} seeds of " * (seeds > 1) + f"{count} frame{'s' * (count != 1)}"
        if self.settings.clips and (loop := self.loop):
            frames += f" (intro {loop.start}, loop {len(loop)}, outro {count - loop.stop})"
        return f"{frames} of {width}x{height}, {count / fps:.3g} s at {fps:g} fps"


def group_label(group: str | None) -> str:
    return f"group {brief(group)}" if group else "what is in no group"


def merged(bakes: Sequence[Baked], remarks: Callable[[Baked], Sequence[str]]) -> list[str]:
    """The notes or warnings of several groups. One that they do not all share names its group."""
    lines = (
        line if all(line in remarks(b) for b in bakes) else f"{group_label(baked.group)}: {line}"
        for baked in bakes
        for line in remarks(baked)
    )
    return list(dict.fromkeys(lines))


def frame_name(title: str, frame: int) -> str:
    """Such names sort in playing order, and are no bare numbers, which JavaScript would reorder."""
    return f"{title}_{frame:04}.png"
