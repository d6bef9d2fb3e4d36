"""Finds a layer's handles and guides, from the names and units of its parts' fields."""

import contextlib
from dataclasses import replace

import numpy as np

from ...engine import Effect, Emitter, Zone
from ...engine.counters import Pixels
from ...engine.effects.locating import located_layer
from ...engine.model.describe import describe
from ...engine.model.directing import Target
from ...engine.particles.frame import LEAST_SCALE, tweened_pose
from ...engine.zones import Level, Point
from ..preview.stage import uses_target
from . import arrows, shapes, sprites
from .base import Overlay, OverlayBuilder, toward


def layer_overlay(
    effect: Effect, index: int, zoom: float, origin: complex = 0j, time: float | None = None
) -> Overlay:
    """A layer's handles and guides, with the effect at `origin`.

    With a `time`, the layer is where its tweens put it then.
    """
    layer, overlay = located_layer(effect, effect.emitters[index]), Overlay(zoom)
    whole = OverlayBuilder(overlay, layer, ("emitters", index), "", "layer", origin)
    shapes.place(whole)
    _add_tweens(whole, layer)
    tweens = () if time is None else layer.tweens
    x, y, rotation, scale, _ = tweened_pose(layer.x, layer.y, tweens, np.array([time or 0]))[:, 0]
    turn = toward(rotation) * max(float(scale), LEAST_SCALE)
    local = replace(whole, role="birth", origin=origin + complex(x, y), turn=turn)

    known = len(overlay.guides)
    _add_part(replace(local, model=layer.zone, path=(*local.path, "zone"), name="zone"))
    apex = _center(layer.zone)
    if layer.aim == "outward":  # at the zone's right edge, outward is 0°
        edges = [(guide.points - local.origin) / turn for guide in overlay.guides[known:]]
        apex = complex(max((edge.real.max() for edge in edges), default=apex.real), apex.imag)
    arrows.cone(local.moved(apex), layer)
    look = replace(local, model=layer.look, path=(*local.path, "look"), name="sprite", role="look")
    sprites.pivot(look.moved(_center(layer.zone)), layer)

    for name, role in (("counters", "birth"), ("behaviors", "behavior")):
        for place, part in enumerate(getattr(layer, name)):
            if part.enabled:
                path = (*local.path, name, place)
                builder = replace(local, model=part, path=path, name=part.type, role=role)
                is_pinned = part.fields().get("pinned")
                _add_part(replace(builder, origin=0j, turn=1 + 0j) if is_pinned else builder)
                if isinstance(part, Pixels):
                    sprites.image_outline(builder.moved(_center(part.zone or layer.zone)), part)
    return overlay


def _center(zone: Zone) -> complex:
    return complex(zone.x, zone.y)


def add_target(overlay: Overlay, effect: Effect, origin: complex) -> None:
    """Adds the target's handle, if the effect has a target or a layer that would use one."""
    if effect.target or any(map(uses_target, effect.emitters)):
        target = effect.target or Target()
        label = "target" if effect.target else "drag to give the effect a target"
        shapes.place(
            OverlayBuilder(overlay, target, ("target",), "", "target", origin), label=label
        )
        if not effect.target:
            overlay.handles[-1] = replace(overlay.handles[-1], shape="add")


def tween_ends(layer: Emitter) -> dict[int, complex]:
    """Where each tween that moves the layer takes it, by the tween's index, in order of time."""
    ends, point = {}, complex(layer.x, layer.y)
    for place, tween in sorted(enumerate(layer.tweens), key=lambda entry: entry[1].time):
        if tween.x is not None or tween.y is not None:
            x = point.real if tween.x is None else tween.x
            y = point.imag if tween.y is None else tween.y
            ends[place] = point = complex(x, y)
    return ends


def _add_tweens(whole: OverlayBuilder, layer: Emitter) -> None:
    """Adds a handle at the end of each tween that moves the layer, and a line through them."""
    ends = tween_ends(layer)
    for place, end in ends.items():
        path = (*whole.path, "tweens", place)
        filled = layer.tweens[place].changed(x=end.real, y=end.imag)
        shapes.place(replace(whole, model=filled, path=path, name=f"tween {place + 1}"))
    if ends:
        whole.guide([complex(layer.x, layer.y), *ends.values()], "dashes")


def _add_part(builder: OverlayBuilder, is_member: bool = False) -> None:
    """Adds the handles of a part and of the zones in it. `is_member` is for a zone in a zone."""
    model = builder.model
    is_zone = isinstance(model, Zone)
    if isinstance(model, Level):  # it has no shape of its own
        if model.stand_in:
            path, inner = (*builder.path, "stand_in"), builder.moved(complex(model.x, model.y))
            _add_part(replace(inner, model=model.stand_in, path=path), is_member)
        return
    places = shapes.pairs(builder, "px")
    center = complex(builder.number("x"), builder.number("y")) if ("x", "y") in places else 0j
    centered = builder.moved(center)
    # The layer's own handle already moves a zone that sits on it.
    is_on_layer = len(builder.path) == 3 and not center
    for x, y in places:
        if x != "x" or not is_on_layer:
            shapes.place(centered if x == "dx" else builder, x, y)
    for x, y in shapes.pairs(builder, *arrows.SCALES):
        arrows.force(replace(builder, turn=abs(builder.turn) + 0j), x, y)
    shapes.rings(centered)
    if is_zone:
        shapes.box(centered)
        # A plug-in that fails here fails in the preview too, which is where it is reported.
        with contextlib.suppress(Exception):
            shapes.scaling(centered, model)
            if not is_member and not isinstance(model, Point):
                shapes.outline(builder, model)
    for name, spec in describe(type(model)).items():
        value = getattr(model, name)
        if spec.kind == "points":
            shapes.corners(centered, name)
        for place, item in enumerate(value or ()) if spec.many else [(None, value)]:
            if isinstance(item, Zone):
                path = (*builder.path, name) if place is None else (*builder.path, name, place)
                label = f"{builder.name} {name if place is None else place + 1}"
                parent = centered if is_zone else builder
                _add_part(replace(parent, model=item, path=path, name=label), is_member=is_zone)
