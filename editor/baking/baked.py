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
    """The pixel difference, up to 255, between a loop's first frame and the one after its last."""

    mean: float
    worst: int


class Clip(NamedTuple):
    """A run of frames that a game plays as one animation."""

    seed: int | None
    """Which seed it shows, counted from 1, or `None` if the bake has only one."""
    part: str
    """Either intro, loop or outro, or empty if the bake is not split into those."""
    frames: range
    loops: bool

    @property
    def name(self) -> str:
        """Such as "2", "loop" or "2_loop". It is empty if the bake has only one clip."""
        return f"{self.seed or ''}_{self.part}".strip("_")

    @property
    def label(self) -> str:
        return (f"seed {self.seed} {self.part}" if self.seed else self.part).strip().capitalize()

    def title(self, stem: str) -> str:
        """Its name in exported files. It has the stem, since Phaser's names are global."""
        return f"{stem}_{self.name}" if self.name else stem


@dataclass(frozen=True, eq=False)
class Baked:
    """The frames of a baked effect, with what is needed to describe and to write them."""

    settings: Bake
    """The settings that were really used, without those that the format rules out."""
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
    """The frames that loop, counted within one seed's frames."""
    group: str | None = None
    """In a bake by group, the group's name. It is "" for the layers that are in none."""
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
        """The animations that the frames make up, in order."""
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


def combined_remarks(
    bakes: Sequence[Baked], remarks: Callable[[Baked], Sequence[str]]
) -> list[str]:
    """The notes or warnings of several groups' bakes, as one list without repeats.

    A line that they do not all have starts with its group's name.
    """
    lines = (
        line if all(line in remarks(b) for b in bakes) else f"{group_label(baked.group)}: {line}"
        for baked in bakes
        for line in remarks(baked)
    )
    return list(dict.fromkeys(lines))


def frame_name(title: str, frame: int) -> str:
    """A frame's file name, such as fire_0007.png.

    These sort in playing order. Bare numbers would not do as JSON keys: JavaScript reorders them.
    """
    return f"{title}_{frame:04}.png"
