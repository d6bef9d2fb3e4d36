"""Quads that show a particle's state: its reach, its heading and its health."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Amount, Array, direction, heading, vector
from ..behaviors import Hunt
from ..model.colors import rgba
from ..particles.looks import pack
from ..particles.view import Particles
from .batch import Batch
from .textures import Texture, shape_texture

_SOLID = ("pixel", (1, 1))
_DISC = ("circle", (128, 128))


def markers_under(particles: Particles, sprites: Batch) -> Iterator[Batch]:
    emitter = particles.pool.emitter
    if disc := emitter.look.reach_disc:
        for hunt in emitter.behaviors:
            if isinstance(hunt, Hunt) and hunt.enabled:
                size = vector(2, 2) * hunt.radius * particles.zoom
                yield _quads(sprites, shape_texture(*_DISC), disc.color, vector(0, 0), size)


def markers_over(particles: Particles, sprites: Batch) -> Iterator[Batch]:
    look = particles.pool.emitter.look
    if line := look.heading_line:
        angle = heading(particles.motion)
        size = vector(line.length, line.width) * particles.zoom
        offset = direction(angle) * size[0] / 2
        yield _quads(sprites, shape_texture(*_SOLID), line.color, offset, size, angle)
    if bar := look.health_bar:
        left = particles.progress(("health", 0))
        offset, size = (
            vector(0, bar.offset) * particles.zoom,
            vector(bar.width, bar.height) * particles.zoom,
        )
        yield _quads(sprites, shape_texture(*_SOLID), bar.background, offset, size)
        lost = vector(1, 0) * size * (1 - left)
        yield _quads(sprites, shape_texture(*_SOLID), bar.color, offset - lost / 2, size - lost)


def _quads(
    sprites: Batch, texture: Texture, color: str, offset: Array, size: Array, angle: Amount = 0
) -> Batch:
    zeros = np.zeros(len(sprites), np.float32)
    colors = rgba(color)[:, None] + zeros
    colors[3] *= sprites.color[:, 3] / 255
    position, size = sprites.position + offset.T, (size + zeros).T
    layer, emitter = sprites.layer, sprites.emitter
    return Batch(texture, "normal", layer, emitter, position, size, zeros + angle, pack(colors))
