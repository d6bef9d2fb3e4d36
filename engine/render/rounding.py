"""Rounds quads to a limited set of looks, so that many particles can share one ready sprite."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import TINY, Amount, Array
from .artwork import Artwork
from .sprites import Looks

COARSEST = 3
_COLOR_BITS = (8, 6, 5, 4)
_MIXERS = np.array([0xD6E8FEB86659FD93, 0xA0761D6478BD642F], np.uint64)


@dataclass(slots=True)
class Quads:
    """A batch in the target's pixels. Every array has a column per quad."""

    center: Array
    size: Array
    rotation: Array
    color: Array
    """Straight RGBA bytes, as one number."""
    frame: Array | None
    glow: Array | None

    def __len__(self) -> int:
        return len(self.color)

    def looks(self) -> Looks:
        """Unrounded, and placed from the target's corner."""
        frame = np.zeros(len(self), np.intp) if self.frame is None else self.frame
        tint = _tint(self.color, 0 if self.glow is None else self.glow)
        return Looks(frame, self.center, self.size, self.rotation, tint)

    def part(self, index: Array) -> Self:
        rows = self.center, self.size, self.rotation, self.color, self.frame, self.glow
        return type(self)(*(None if row is None else row.take(index, axis=-1) for row in rows))  # pyright: ignore[reportArgumentType]


class Rounded:
    """Each quad's sprite, named by a 64-bit hash, and the whole pixel to blit it about.

    Level 0 keeps colors exact. Each level up to `COARSEST` has several times fewer looks.
    """

    def __init__(self, quads: Quads, artwork: Artwork, level: int, salt: int) -> None:
        self._quads = quads
        self._size = _rounded_size(quads.size, artwork, level)
        self._color = _rounded_color(quads.color, level)
        self._turn = _rounded_turn(quads.rotation, self._size, artwork, level)
        self._glow = None if quads.glow is None else _rounded_glow(quads.glow, level)

        # The corner is what is rounded, so that an unturned sprite lies on the pixel grid.
        corner = np.abs(self._size)
        halves = artwork.smooth and level < 2 and not (artwork.is_soft and corner.max() > 32)
        corner *= -0.5
        corner += quads.center
        if halves:
            corner *= 2
        corner += 0.499
        corner = np.floor(corner, out=corner).astype(np.int32)
        self._phase = corner & 1 if halves else None
        self.anchor = corner >> 1 if halves else corner

        details = 0 if self._phase is None else self._phase[0] + 2 * self._phase[1]
        for shift, row in ((2, self._turn), (12, quads.frame), (21, self._glow)):
            if row is not None:
                details |= row.astype(np.int32, copy=False) << shift
        words = np.empty((2, len(quads), 2), np.uint32)
        words[0, :, 0], words[0, :, 1] = self._size.view(np.uint32)
        words[1, :, 0], words[1, :, 1] = self._color, details
        size, rest = words.view(np.uint64)[..., 0]
        size ^= size >> np.uint64(41)  # rounded floats end in zeros, which would waste the hash
        size *= _MIXERS[0]
        size += np.uint64(salt)
        size ^= size >> np.uint64(32)
        size *= _MIXERS[1]
        self.keys = size + rest

    def looks(self, index: Array) -> Looks:
        size, zeros = self._size[:, index], np.zeros(len(index), np.intp)
        center = (np.abs(size) + (0 if self._phase is None else self._phase[:, index])) / 2
        frame = zeros if self._quads.frame is None else self._quads.frame[index]
        angle = zeros if self._turn is None else self._turn[index] * (360 / 1024)
        glow = 0 if self._glow is None else self._glow[index] / 64
        return Looks(frame, center, size, angle, _tint(self._color[index], glow))


def _tint(color: Array, glow: Amount) -> Array:
    tint = color.view(np.uint8).reshape(-1, 4).T / 255
    tint[:3] *= tint[3]
    tint[3] *= 1 - glow
    return tint


def _rounded_size(size: Array, artwork: Artwork, level: int) -> Array:
    """Steps grow with size: the leading bits of (size + base) are kept, as a float."""
    bits, base = (5, 16) if artwork.is_soft else (6, 16) if artwork.smooth else (12, 4096)
    dropped = 23 - bits + (max(level - 1, 0) if artwork.smooth else 0)
    rounded = np.abs(size)
    rounded += base
    pattern = rounded.view(np.int32)
    pattern += 1 << dropped - 1
    pattern &= -1 << dropped
    rounded -= base
    if not artwork.smooth:
        np.maximum(rounded, size != 0, out=rounded)
    return rounded if artwork.is_mirrored else np.copysign(rounded, size, out=rounded)


def _rounded_turn(rotation: Array, size: Array, artwork: Artwork, level: int) -> Array | None:
    """In 1024ths of a circle, with steps that move a quad's tip by less than the eye notices."""
    is_oval = size[0] != size[1] if artwork.is_round else None
    if (is_oval is not None and not is_oval.any()) or not rotation.any():
        return None
    sides = np.abs(size)
    blur = np.maximum(np.minimum(*sides) * (0.015 if artwork.is_soft else 0.005), 0.5)
    # A step is a power of two: the float's exponent gives the largest that is fine enough.
    step = blur * (2 ** max(level - 1, 0) * 1024 / 1.5) / (np.maximum(*sides) + TINY)
    shift = np.clip(step.view(np.int32) >> 23, 127, 134) - 127
    circles = rotation * np.float32(1 / 360)
    circles -= np.floor(circles)
    turn = ((circles * 2048).astype(np.int32) >> shift) + 1 >> 1 << shift
    turn &= 511 if artwork.is_mirrored else 1023
    return turn if is_oval is None else turn * is_oval


def _rounded_color(color: Array, level: int) -> Array:
    bits = _COLOR_BITS[level]
    if bits == 8:
        return color
    # Repeating the top bits in the dropped ones keeps black and white exact.
    kept = color & np.uint32((0xFF00 >> bits & 0xFF) * 0x010101)
    kept |= kept >> np.uint32(bits) & np.uint32((0xFF >> bits) * 0x010101)
    kept |= _ALPHAS[level].take(color.view(np.uint8)[3::4])
    return kept


def _rounded_glow(glow: Array, level: int) -> Array:
    """In 64ths."""
    return np.rint(glow * (64 >> level)).astype(np.int32) << level


def _alpha_table(bits: int) -> Array:
    """Finer toward 0, where faint sprites pile up and an error would be multiplied."""
    steps = 2**bits - 1
    root = np.rint(np.sqrt(np.arange(256) / 255) * steps) / steps
    return np.rint(root**2 * 255).astype(np.uint32) << 24


_ALPHAS = [_alpha_table(bits) for bits in (8, 7, 5, 4)]
