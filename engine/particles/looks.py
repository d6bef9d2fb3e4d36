"""Works out each particle's scale and color from its age and the look that it was born with."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..arrays import STEP, STEPS_PER_SECOND, Amount, Array, constant
from ..model.colors import Paint
from ..model.look import Look
from ..model.values import Value
from . import storage as rows
from .storage import Storage
from .tables import BY_AGE, SIZE, TIMES, Drive, Table, paint_table, stack, value_table

if TYPE_CHECKING:
    from .view import Particles

_TO_ENTRY = constant(SIZE / STEPS_PER_SECOND)
_TO_HALF_ENTRY = constant(2 * SIZE / STEPS_PER_SECOND)


class BirthLook(NamedTuple):
    """The parts of a look that a particle keeps from its birth."""

    scale: Value
    scale_y: Value | None
    alpha: Value
    color: Paint

    @classmethod
    def of(cls, look: Look) -> BirthLook:
        return cls(look.scale, look.scale_y, look.alpha, look.color)


class Looks:
    """The tables of a pool's looks. Number 0 is the emitter's own."""

    def __init__(self, look: Look, variants: list[BirthLook]) -> None:
        self.variants = variants
        self._look = look
        self._natural = np.ones((2, 1))

    def __deepcopy__(self, memo: object) -> Looks:
        return self

    @cached_property
    def _width(self) -> Table:
        return stack([value_table(look.scale, "scale") for look in self.variants])

    @cached_property
    def _height(self) -> Table | None:
        if all(look.scale_y is None for look in self.variants):
            return None
        pairs = (
            (look.scale, "scale") if look.scale_y is None else (look.scale_y, "scale_y")
            for look in self.variants
        )
        return stack([value_table(*pair) for pair in pairs])

    @cached_property
    def _alpha(self) -> Table:
        return stack([value_table(look.alpha, "alpha") for look in self.variants])

    @cached_property
    def _color(self) -> Table:
        return stack([paint_table(look.color) for look in self.variants])

    @cached_property
    def _packed(self) -> Array | None:
        """Finished RGBA bytes by age, one word each, if nothing else affects the color."""
        if not (self._alpha.is_plain and self._color.is_plain):
            return None
        color = self._color.terms[0].clip(0, 1)
        color[3] *= self._alpha.terms[0, 0].clip(0, 1) * self._fade(TIMES)
        return pack(color).view(np.uint32)[:, 0]

    @cached_property
    def _by_age(self) -> Array | None:
        """Rows of width, height and packed color, if age alone decides them all.

        A row is four words, which numpy copies in one move. There are two rows to an entry, so
        that rounding a row's number down finds the nearest entry.
        """
        height = self._height or self._width
        if self._packed is None or not (self._width.is_plain and height.is_plain):
            return None
        table = np.zeros((SIZE + 1, 4), np.float32)
        table[:, :2] = np.concatenate([self._width.terms[0], height.terms[0]]).T * self._natural.T
        table.view(np.uint32)[:, 2] = self._packed
        return table.repeat(2, axis=0)[1:]

    def appearance(self, particles: Particles) -> tuple[Array, Array]:
        """Scale and color rows as of the last step, without the rounding of a table or a byte."""
        reader = _Reader(self, particles, 0, exact=True)
        scale = np.broadcast_to(self._scale(reader), (2, len(particles)))
        return scale, self._colors(reader)

    def drawn(
        self, particles: Particles, natural: Array, lag: Amount, tint: Array | None
    ) -> tuple[Array, Array]:
        """Sizes (n×2) and RGBA bytes (n×4), `lag` steps before the last step."""
        if natural is not self._natural:
            self._natural = natural
            self.__dict__.pop("_by_age", None)
        extras = particles.storage.extras
        is_packed = tint is None and "alpha" not in extras and "tint" not in extras
        if self._look.fade_in and np.maximum.reduce(particles.lifetime) == np.inf:
            is_packed = False  # the table would keep an endless particle faded out
        if is_packed and self._by_age is not None and "scale" not in extras:
            found = _look_up(self._by_age, particles.storage, lag)
            return found[:, :2], found.view(np.uint8)[:, 8:12]
        reader = _Reader(self, particles, lag, exact=False)
        if is_packed and self._packed is not None:
            color = self._packed.take(reader.entry, mode="clip").view(np.uint8).reshape(-1, 4)
        else:
            channels = self._colors(reader)
            color = pack(channels if tint is None else channels * tint)
        size = np.empty((2, len(particles)), np.float32)
        return np.multiply(self._scale(reader), natural, out=size).T, color

    def _scale(self, reader: _Reader) -> Array:
        scale = reader.read(self._width)
        if self._height:
            scale = np.concatenate(np.broadcast_arrays(scale, reader.read(self._height)))
        return scale * reader.particles.scale if reader.particles.has("scale") else scale

    def _colors(self, reader: _Reader) -> Array:
        particles = reader.particles
        color = np.empty((4, len(particles)), np.float32)
        color[:] = reader.read(self._color)
        opacity = np.minimum(np.maximum(reader.read(self._alpha)[0], 0), 1)
        if self._look.fade_in or self._look.fade_out:
            fade = self._fade(reader.progress(BY_AGE))
            opacity = opacity * np.where(np.isinf(particles.lifetime), 1, fade)
        color[3] *= opacity * particles.read("alpha")
        if particles.has("tint"):
            color[:3] *= particles.tint
        return np.fmin(np.fmax(color, 0, out=color), 1, out=color)

    def _fade(self, t: Array) -> Amount:
        fade_in, fade_out = self._look.fade_in, self._look.fade_out
        fade = np.minimum(t / max(fade_in, 1e-9), 1) if fade_in else 1
        return fade * np.minimum((1 - t) / max(fade_out, 1e-9), 1) if fade_out else fade


class _Reader:
    """Reads several tables for the same particles, working out their progress only once."""

    def __init__(self, looks: Looks, particles: Particles, lag: Amount, exact: bool) -> None:
        self.particles = particles
        self._lag = lag
        self._exact = exact
        self._known: dict[Drive, Array] = {}
        self._entry: Array | None = None
        self._variant = None
        if len(looks.variants) > 1:
            self._variant = particles.storage.optional("look")[particles.span]

    def progress(self, drive: Drive) -> Array:
        if drive not in self._known:
            self._known[drive] = self.particles.progress(drive, self._lag * STEP)
        return self._known[drive]

    @property
    def entry(self) -> Array:
        """The nearest table entry by age. Read it with clipping."""
        if self._entry is None:
            place = _life_lived(
                self.particles.storage.core, self.particles.span, self._lag, _TO_ENTRY
            )
            self._entry = np.rint(place, out=place).astype(np.intp)
        return self._entry

    def read(self, table: Table) -> Array:
        if not self._exact and table.drives == (BY_AGE,):
            return table.read_entries(self.particles.ids, self.entry)
        return table.read(self.particles.ids, self.progress, self._variant)


def _life_lived(core: Array, span: slice, lag: Amount, scale: Array) -> Array:
    age = core[rows.AGE, span]
    place = (age - lag if type(lag) is not float or lag else age) / core[rows.LIFETIME, span]
    place *= scale
    return place


def _look_up(table: Array, storage: Storage, lag: Amount) -> Array:
    core, count = storage.core, storage.count
    if count <= rows.BLOCK:
        place = _life_lived(core, slice(count), lag, _TO_HALF_ENTRY)
        return table.take(place.astype(np.intp), 0, None, "clip")
    found = np.empty((count, 4), np.float32)
    for start in range(0, count, rows.BLOCK):
        block = slice(start, min(start + rows.BLOCK, count))
        place = _life_lived(core, block, lag[block] if np.ndim(lag) else lag, _TO_HALF_ENTRY)
        table.take(place.astype(np.intp), 0, found[block], "clip")
    return found


def pack(color: Array) -> Array:
    """Four rows from 0 to 1, as RGBA bytes with a row per particle."""
    return np.ascontiguousarray((color * 255 + 0.5).astype(np.uint8).T)
