"""Lets a game hand an effect the image that its `pixels` counters cut up."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from .. import limits
from ..arrays import Array
from ..counters import Pixels
from ..effects.effect import Effect
from ..effects.emitter import Emitter
from ..errors import EffectError, brief
from ..images import embed_image, read_image


def image_source(effect: Effect, image: Any) -> str:
    """A game's image as an absolute path or a `data:` text. Equal pixels give equal text."""
    if not any(isinstance(each, Pixels) for layer in effect.emitters for each in layer.counters):
        raise EffectError('this effect has no "pixels" counter to use it', ("image",))
    if not isinstance(image, str | os.PathLike):
        pixels = _pixels_of(image)
        return _embedded(pixels.tobytes(), pixels.shape)
    source = Path(image).absolute().as_posix()
    if problem := read_image(source).problem:
        raise EffectError(problem, ("image",))
    return source


@lru_cache(maxsize=256)
def with_image(located: Effect, source: str) -> Effect:
    """The effect with this image in its `pixels` counters.

    It is cached, so that copies with equal images find their group at once.
    """

    def given(layer: Emitter) -> Emitter:
        counters = (c.changed(image=source) if isinstance(c, Pixels) else c for c in layer.counters)
        return layer.model_copy(update={"counters": tuple(counters)})

    return located.model_copy(update={"emitters": tuple(map(given, located.emitters))})


def _pixels_of(image: Any) -> Array:
    """A Surface, a Pillow image or an array, as rows of RGB or RGBA bytes."""
    if hasattr(image, "get_colorkey"):  # a Surface, so pygame is there to import
        import pygame

        shown = pygame.Surface(image.get_size(), pygame.SRCALPHA)
        shown.blit(image, (0, 0))  # which applies its color key and its alpha
        image = np.dstack([pygame.surfarray.array3d(shown), pygame.surfarray.array_alpha(shown)])
        image = image.swapaxes(0, 1)
    try:
        pixels = np.asarray(image.convert("RGBA") if hasattr(image, "convert") else image)
    except ValueError:  # rows of unequal length
        pixels = np.empty((0, 0, 0))
    if pixels.dtype != np.uint8 or pixels.shape[2:] not in ((3,), (4,)) or not pixels.size:
        wanted = "a path, a Surface, a Pillow image, or rows of RGB or RGBA bytes"
        raise EffectError(f"{brief(image)} is not allowed: it should be {wanted}", ("image",))
    height, width, _ = pixels.shape
    if max(height, width) > limits.IMAGE_SIDE or height * width > limits.IMAGE_PIXELS:
        most = f"{limits.IMAGE_PIXELS} pixels, and {limits.IMAGE_SIDE} on a side"
        raise EffectError(f"{width}×{height} is not allowed: the most is {most}", ("image",))
    return pixels


@lru_cache(maxsize=256)
def _embedded(data: bytes, shape: tuple[int, ...]) -> str:
    return embed_image(np.frombuffer(data, np.uint8).reshape(shape))
