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
from ..errors import EffectError, brief
from ..images import embed_image
from ..model.traversal import rewrite


def with_image(effect: Effect, image: Any) -> Effect:
    """Equal pixels give the very same effect, so that their copies share a group."""
    if isinstance(image, str | os.PathLike):
        return _with_source(effect, effect.folder, Path(image).absolute().as_posix())
    pixels = _pixels_of(image)
    return _with_source(effect, effect.folder, _embedded(pixels.tobytes(), pixels.shape))


def _pixels_of(image: Any) -> Array:
    if hasattr(image, "get_colorkey"):  # a Surface, so pygame is there to import
        import pygame

        shown = pygame.Surface(image.get_size(), pygame.SRCALPHA)
        shown.blit(image)  # which applies its color key and its alpha
        image = np.dstack([pygame.surfarray.array3d(shown), pygame.surfarray.array_alpha(shown)])
        image = image.swapaxes(0, 1)
    pixels = np.asarray(image.convert("RGBA") if hasattr(image, "convert") else image)
    if pixels.dtype != np.uint8 or pixels.shape[2:] not in ((3,), (4,)) or not pixels.size:
        wanted = "a path, a Surface, a Pillow image, or rows of RGB or RGBA bytes"
        raise EffectError(f"{brief(image)} is not allowed: it should be {wanted}", ("image",))
    height, width, _ = pixels.shape
    if max(height, width) > limits.IMAGE_SIDE or height * width > limits.IMAGE_PIXELS:
        most = f"{limits.IMAGE_PIXELS} pixels, and {limits.IMAGE_SIDE} on a side"
        raise EffectError(f"{width}×{height} is not allowed: the most is {most}", ("image",))
    return pixels


@lru_cache(maxsize=64)
def _embedded(data: bytes, shape: tuple[int, ...]) -> str:
    return embed_image(np.frombuffer(data, np.uint8).reshape(shape))


@lru_cache(maxsize=64)
def _with_source(effect: Effect, folder: object, source: str) -> Effect:
    """`folder` tells apart equal effects whose images differ."""
    if not any(isinstance(each, Pixels) for layer in effect.emitters for each in layer.counters):
        raise EffectError('this effect has no "pixels" counter to use it', ("image",))
    return rewrite(effect, lambda _, v: v.changed(image=source) if isinstance(v, Pixels) else v)
