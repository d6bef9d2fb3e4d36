"""Works out each particle's scale and color from its age and the look that it was born with.

This serves snapshots, and children that inherit. For drawing, the player's `looks.c` does the same.
"""

from __future__ import annotations

from copy import copy
from typing import NamedTuple

import numpy as np

from ..arrays import Amount, Array
from ..model.colors import Paint
from ..model.look import Look
from ..model.values import Value
from .attributes import Attributes
from .tables import Table, paint_table, value_table

_FEW_LOOKS = 16


class BirthLook(NamedTuple):
    """The parts of a look that a particle keeps from its birth."""

    scale: Value
    scale_y: Value | None
    alpha: Value
    color: Paint

    @classmethod
    def of(cls, look: Look) -> BirthLook:
        return cls(look.scale, look.scale_y, look.alpha, look.color)

    def tables(self) -> tuple[Table, Table | None, Table, Table]:
        """Width, height if it has its own, alpha and color."""
        height = None if self.scale_y is None else value_table(self.scale_y, "scale_y")
        width, alpha = value_table(self.scale, "scale"), value_table(self.alpha, "alpha")
        return width, height, alpha, paint_table(self.color)


class Looks:
    """Numbers the looks that a layer's particles were born with. Number 0 is the layer's own.

    There are others once a game changes a color or a scale while it plays. Each particle keeps its
    number in the "look" column.
    """

    def __init__(self, look: Look) -> None:
        self.look = look
        self.variants = [BirthLook.of(look)]
        self._numbers = {self.variants[0]: 0}
        self._free: list[int] = []
        self._prune_at = _FEW_LOOKS

    def __deepcopy__(self, memo: object) -> Looks:
        twin = copy(self)
        twin.variants, twin._free = self.variants.copy(), self._free.copy()
        twin._numbers = self._numbers.copy()
        return twin

    @property
    def needs_pruning(self) -> bool:
        """Whether enough looks have been added that it is time for `keep_only`."""
        return len(self._numbers) >= self._prune_at

    def number(self, variant: BirthLook) -> int:
        """The look's number, which it is given if it has none."""
        number = self._numbers.get(variant)
        if number is None:
            number = self._numbers[variant] = self._free.pop() if self._free else len(self.variants)
            self.variants[number : number + 1] = [variant]
        return number

    def renumber(self, numbers: Array, others: Looks) -> Array:
        """Translates look numbers from `others` into ours. Number 0 stays 0, so takes our look."""
        used, place = np.unique(numbers, return_inverse=True)
        ours = [number and self.number(others.variants[number]) for number in used.tolist()]
        return np.array(ours, np.int32)[place]

    def keep_only(self, used: list[bool]) -> None:
        """Frees for reuse each number whose flag is not set."""
        self._numbers = {look: n for look, n in self._numbers.items() if used[n] or not n}
        self._free = [n for n in range(len(self.variants) - 1, 0, -1) if not used[n]]
        for number in self._free:
            self.variants[number] = self.variants[0]
        self._prune_at = 2 * len(self._numbers) + _FEW_LOOKS

    def appearance(self, particles: Attributes) -> tuple[Array, Array]:
        """Scale (two rows) and color (four rows) as of the last step."""
        if not particles.has("look"):
            return self._appearance(self.variants[0], particles)
        scale, color = (np.empty((count, len(particles)), np.float32) for count in (2, 4))
        numbers = particles.read("look")
        for number in np.unique(numbers):
            index = np.flatnonzero(numbers == number)
            some = Attributes(particles.storage.subset(index + particles.span.start))
            scale[:, index], color[:, index] = self._appearance(self.variants[number], some)
        return scale, color

    def _appearance(self, variant: BirthLook, particles: Attributes) -> tuple[Array, Array]:
        def read(table: Table) -> Array:
            return table.read(particles.ids, particles.progress)

        width, height, alpha, paint = variant.tables()
        scale, color = (np.empty((count, len(particles)), np.float32) for count in (2, 4))
        scale[:] = read(width)
        if height:
            scale[1] = read(height)[0]
        scale *= particles.read("scale")
        color[:] = read(paint)
        color[:3] *= particles.read("tint")
        color[3] *= read(alpha)[0].clip(0, 1) * self._fade(particles) * particles.read("alpha")
        return scale, np.fmin(np.fmax(color, 0, out=color), 1, out=color)

    def _fade(self, particles: Attributes) -> Amount:
        """What the fade-in and the fade-out multiply each particle's alpha by."""
        fade_in, fade_out = self.look.fade_in, self.look.fade_out
        if not (fade_in or fade_out):
            return 1.0
        t = particles.progress()
        shown = np.minimum(t / max(fade_in, 1e-9), 1) if fade_in else 1
        if fade_out:
            shown = shown * np.minimum((1 - t) / max(fade_out, 1e-9), 1)
        return np.where(np.isinf(particles.lifetime), 1, shown)
