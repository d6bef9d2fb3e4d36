"""Handles for what a layer draws: the sprite's pivot, and the image of a `pixels` counter."""

import numpy as np

from ...engine import Emitter
from ...engine.counters import Pixels
from ...engine.drawing.textures import sprite_texture
from ...engine.images import read_image
from ...engine.model.values import Value, ends
from ...engine.particles.tables import mean_value
from ..values.snapping import snapped
from .base import Changes, DragSteps, OverlayBuilder, toward

_LIFE = np.linspace(0, 1, 33)
_CENTER = 0.5 + 0.5j


def pivot(builder: OverlayBuilder, layer: Emitter) -> None:
    """Adds the sprite's outline at its largest, and a handle that moves it about the particle.

    A centered sprite has neither, since its handle would only crowd the layer's own.
    """
    look, place = layer.look, complex(*layer.look.pivot)
    if place == _CENTER:
        return
    width, height = sprite_texture(look.sprite)[1]
    width *= _largest(look.scale)
    height *= _largest(look.scale if look.scale_y is None else look.scale_y)
    if not (width and height):
        return
    is_aligned = look.follows_motion or look.align == "launch"
    turn = toward((sum(ends(layer.rotation)) + sum(ends(layer.angle)) * is_aligned) / 2)

    def rule(point: complex, steps: DragSteps) -> Changes:
        offset, step = point / turn, 0.25 if steps.is_snapping else 0.01
        shares = 0.5 - offset.real / width, 0.5 - offset.imag / height
        return {"pivot": tuple(snapped(share, step) for share in shares)}

    offset = _CENTER - place
    middle = complex(offset.real * width, offset.imag * height)
    builder.guide((middle + _rectangle(width, height)) * turn, "dashes")
    builder.handle("pivot", "place", middle * turn, rule)


def image_outline(builder: OverlayBuilder, pixels: Pixels) -> None:
    """Adds the image's outline, and a corner handle that sets its scale."""
    height, width, _ = read_image(pixels.image).pixels.shape
    corner = complex(width, height) / 2

    def rule(point: complex, steps: DragSteps) -> Changes:
        return {"scale": max(snapped((point / corner).real, steps.rate / 10), steps.rate / 10)}

    builder.guide(_rectangle(width, height) * pixels.scale)
    builder.handle("scale", "size", corner * pixels.scale, rule)


def _largest(scale: Value) -> float:
    return float(max(np.atleast_1d(mean_value(scale, _LIFE)), key=abs))


def _rectangle(width: float, height: float) -> np.ndarray:
    return (np.array([-1, 1, 1, -1, -1]) * width + np.array([-1j, -1j, 1j, 1j, -1j]) * height) / 2
