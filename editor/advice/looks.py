"""Advice about ribbons, beams, erosion, merging, sheets and images that fall apart."""

from collections.abc import Iterator

import numpy as np

from ...engine import Effect, Emitter
from ...engine.behaviors import AlongBeam
from ...engine.counters import Maintain, Pixels
from ...engine.drawing.textures import sprite_texture
from ...engine.effects.locating import located_layer
from ...engine.effects.ribbons import stays_behind
from ...engine.errors import FieldPath, brief
from ...engine.model.sprite import Sprite
from ...engine.model.strips import Ribbon
from ..files.sheets import grid_of
from .advice import Advice
from .demand import Demand

_MOST_ON_ONE_BEAM = 4
"""A few may overlap on purpose, to flicker or to fade into each other."""
_SOFT_SHAPES = (None, "soft_circle", "soft_diamond", "puff")
_LEAST_GRADED = 0.1
"""The share of a sprite that must be partly clear. Antialiased edges come to less."""


def look_advice(
    effect: Effect, layer: Emitter, demand: Demand, path: FieldPath
) -> Iterator[Advice]:
    layer = located_layer(effect, layer)
    yield from _idle_ribbon(effect, layer, path)
    yield from _beams(effect, layer, demand, path)
    yield from _hard_sprite(layer, path)
    yield from _enlarged_cells(layer, path)
    yield from _padded_sheet(layer, path)


def _idle_ribbon(effect: Effect, layer: Emitter, path: FieldPath) -> Iterator[Advice]:
    # A parent may hand its particles a speed.
    if not layer.look.ribbon or layer.name in effect.sub_emitters() or not _stands_still(layer):
        return
    subject = f"the ribbon of {brief(layer.name)} draws nothing: its particles never move"
    if layer.space == "world":
        remedy = "Give them a speed, or use local space for a trail behind the copy"
        yield Advice((*path, "space"), f"{subject}. {remedy}")
    elif not stays_behind(layer):
        message = f"{subject} within the layer. Switch on its Stays behind"
        yield Advice((*path, "look", "ribbon", "stays_behind"), message)


def _stands_still(layer: Emitter) -> bool:
    """Whether its particles never move, by the test that the engine uses for ribbons."""
    return stays_behind(layer.changed(space="local", look=layer.look.changed(ribbon=Ribbon())))


def _beams(effect: Effect, layer: Emitter, demand: Demand, path: FieldPath) -> Iterator[Advice]:
    name = brief(layer.name)
    kept = sum(c.count for c in layer.counters if isinstance(c, Maintain) and c.enabled)
    alive = min(demand.peak + kept, layer.max_particles)
    if layer.look.beam and alive > _MOST_ON_ONE_BEAM:
        reason = f"each of about {alive:,.0f} particles draws it again, and one is enough"
        yield Advice((*path, "counters"), f"the beam of {name} is overdrawn: {reason}")
    for place, behavior in enumerate(layer.behaviors):
        is_linked = isinstance(behavior, AlongBeam) and behavior.enabled and behavior.layer
        if is_linked and not effect.emitter(is_linked).look.beam:
            message = f"{name} is born along a straight line: {brief(is_linked)} has no beam"
            yield Advice((*path, "behaviors", place, "layer"), message)


def _hard_sprite(layer: Emitter, path: FieldPath) -> Iterator[Advice]:
    """Warns of erosion or merging on a solid sprite, since both need a range of alpha."""
    look, name = layer.look, brief(layer.name)
    erodes = look.erode and not (look.erode.noise or look.erode.edge_width)  # which can flash
    # Merging hard shapes is a way to make them see-through as one.
    merges = look.merge and look.merge.opacity == 1 and not (look.ribbon or look.beam)
    if not (erodes or merges) or not _is_hard(look.sprite):
        return
    if erodes:
        reason = "its sprite is evenly solid. Raise the noise, or use a soft sprite"
        message = f"{name} vanishes all at once instead of eroding: {reason}"
        yield Advice((*path, "look", "erode", "noise"), message)
    if merges:
        reason = "its sprite has a hard edge. Use a soft one, such as the soft circle"
        yield Advice((*path, "look", "sprite"), f"the particles of {name} do not fuse: {reason}")


def _is_hard(sprite: Sprite) -> bool:
    if not (sprite.image or sprite.images):
        return sprite.shape not in _SOFT_SHAPES
    texture, _ = sprite_texture(sprite)
    alpha = texture.frames[..., 3]
    seen, solid = np.count_nonzero(alpha), np.count_nonzero(alpha >= 0.97 * alpha.max())
    return not texture.problems and bool(seen - solid < _LEAST_GRADED * seen)


def _enlarged_cells(layer: Emitter, path: FieldPath) -> Iterator[Advice]:
    """Warns that a `pixels` counter uses larger cells than were set, to fit its pool."""
    for counter in layer.counters:
        if isinstance(counter, Pixels) and counter.enabled and counter.image:
            cell = round(counter.grid(layer.max_particles).size / counter.scale)
            if cell > counter.cell:
                subject = f"the image of {brief(layer.name)} is cut into cells of {cell} pixels"
                reason = f"there is room for only {layer.max_particles:,} particles"
                yield Advice((*path, "max_particles"), f"{subject}, not {counter.cell}: {reason}")


def _padded_sheet(layer: Emitter, path: FieldPath) -> Iterator[Advice]:
    sprite = layer.look.sprite
    if sprite.image and sprite.flipbook and (grid := grid_of(sprite.image)) and grid.padding:
        reason = "a flipbook has no gaps between its frames. Bake the sheet with no padding"
        message = f"the frames of {brief(layer.name)} drift: {reason}"
        yield Advice((*path, "look", "sprite", "image"), message)
