"""Advice about an effect that is valid but probably not what its author meant."""

from collections.abc import Iterator

import numpy as np

from ...engine import Counter, Effect, Emitter
from ...engine.behaviors import AlongBeam, Report
from ...engine.behaviors.hunting import Health, Hunt
from ...engine.counters import Burst, Maintain, Pixels, Rate
from ...engine.errors import FieldPath, brief
from ...engine.images import read_image
from ...engine.model.colors import Between, Channels, Gradient, Paint, Palette, rgba
from ...engine.model.traversal import walk
from ...engine.model.values import Value, value_band
from .advice import Advice
from .demand import Demand, can_die_early, cycles_on, demands
from .directing import directing_advice
from .looks import look_advice
from .prewarm import slow_prewarm

_TOLERANCE = 1.02
"""Demand is an estimate, and a pool that is just full loses nothing that shows."""
_RUNAWAY_RATIO = 5
_RUNAWAY_PARTICLES = 200_000
_LIFE = np.linspace(0, 1, 257)


def lint(effect: Effect) -> list[Advice]:
    """All the advice about an effect, in layer order. It simulates nothing, so it is quick."""
    advice, demand = [], demands(effect)
    if reason := slow_prewarm(effect, demand):
        advice.append(Advice(("prewarm",), f"the effect is slow to start: {reason}"))
    for index, layer in enumerate(effect.emitters):
        path = ("emitters", index)
        advice += _missing_images(effect, layer, path)
        if layer.enabled:
            advice += _never_emits(effect, layer, path)
            advice += invisibility(effect, layer, path)
            over_capacity = list(_over_capacity(layer, demand[layer.name], path))
            advice += over_capacity or _piling_up(effect, layer, path)
            advice += _broken_links(effect, layer, path)
            advice += look_advice(effect, layer, demand[layer.name], path)
    return [*advice, *directing_advice(effect)]


def _missing_images(effect: Effect, layer: Emitter, path: FieldPath) -> Iterator[Advice]:
    for place, spec, image in walk(layer, path):
        if spec.kind == "image" and (problem := read_image(effect.locate(image)).problem):
            yield Advice(place, problem)


def _never_emits(effect: Effect, layer: Emitter, path: FieldPath) -> Iterator[Advice]:
    name, is_child = brief(layer.name), layer.name in effect.sub_emitters()
    counters = {place: counter for place, counter in enumerate(layer.counters) if counter.enabled}
    start, end = layer.window(effect.duration)
    streams_only = not any(isinstance(c, Burst | Maintain | Pixels) for c in counters.values())
    if not counters or all(map(_is_zero, counters.values())):
        if not is_child:
            reason = "no counter or sub-emitter makes its particles, so it waits for the game"
            yield Advice((*path, "counters"), f"{name} is never seen by itself: {reason}")
    elif start > effect.duration or (start == effect.duration and streams_only):
        reason = f"its delay of {start:g} s outlasts the cycle of {effect.duration:g} s"
        yield Advice((*path, "delay"), f"{name} never starts: {reason}")
    elif start == end and streams_only:
        yield Advice((*path, "length"), f"{name} never emits: its length is 0")
    elif all(isinstance(c, Rate) for c in counters.values()) and _peak(layer.rate_curve) <= 0:
        yield Advice((*path, "rate_curve"), f"{name} never emits: its rate curve stays at 0")
    else:
        for place, counter in counters.items():
            if isinstance(counter, Burst) and start + counter.time > end + 1e-9:
                reason = f"it is due at {start + counter.time:g} s, and the layer ends at {end:g} s"
                message = f"a burst of {name} never fires: {reason}"
                yield Advice((*path, "counters", place, "time"), message)


def _is_zero(counter: Counter) -> bool:
    if isinstance(counter, Rate):
        return counter.per_second == 0
    return isinstance(counter, Burst | Maintain) and counter.count == 0


def invisibility(effect: Effect, layer: Emitter, path: FieldPath) -> Iterator[Advice]:
    """Why the layer's particles can never be seen, if they cannot."""
    look, colors = layer.look, np.array([rgba(color) for color in _colors(layer.look.color)])
    faults = {"alpha": "its alpha stays at 0"} if _peak(look.alpha) <= 0 else {}
    if not colors[:, 3].any():
        faults["color"] = "its color is fully transparent"
    elif look.blend in ("add", "screen") and not (colors[:, :3].any() or look.erode or look.merge):
        faults["color"] = f"black adds no light in the {look.blend} blend"  # an edge has its own
    is_eroded = look.erode and value_band(look.erode.amount, _LIFE)[0].min() >= 1
    # These are drawn whatever the sprite's scale, though they take on its alpha.
    if not (look.ribbon or look.heading_line or look.health_bar or look.reach_disc):
        if is_eroded and not look.beam:
            faults["erode"] = "it is wholly eroded from birth"
        # A beam's width follows `scale` alone, so `scale_y` is the way to hide its sprite.
        for field, value in (
            ("scale", look.scale),
            ("scale_y", None if look.beam else look.scale_y),
        ):
            is_stretched = field == "scale" and look.stretch and look.scale_y is not None
            if value is not None and not is_stretched and not np.any(value_band(value, _LIFE)):
                faults[field] = "its scale stays at 0"
    if faults and _works_unseen(effect, layer):  # asked last, since it looks at every layer
        return
    for field, reason in faults.items():
        yield Advice((*path, "look", field), f"{brief(layer.name)} can never be seen: {reason}")


def _works_unseen(effect: Effect, layer: Emitter) -> bool:
    """Whether the layer reports events, acts on another, or is one that another depends on."""
    if any(isinstance(behavior, Report) and behavior.enabled for behavior in layer.behaviors):
        return True
    return any(
        (other is layer and not isinstance(behavior, AlongBeam))
        or (name == layer.name and name not in behavior.children())
        for other in effect.emitters
        for behavior in other.behaviors
        for _, spec, name in walk(behavior)
        if spec.kind == "layer" and name and behavior.enabled
    )


def _peak(value: Value) -> float:
    return value_band(value, _LIFE)[1].max()


def _colors(paint: Paint) -> list[str]:
    if isinstance(paint, Gradient):
        return [stop.color for stop in paint.stops]
    if isinstance(paint, Between):
        return [color for shade in paint.between for color in _colors(shade)]
    if isinstance(paint, Channels):
        return ["#fff" if max(map(_peak, (paint.red, paint.green, paint.blue))) > 0 else "#000"]
    return list(paint.palette) if isinstance(paint, Palette) else [paint]


def _over_capacity(layer: Emitter, demand: Demand, path: FieldPath) -> Iterator[Advice]:
    """Warns of a layer that asks for more particles than its `max_particles`."""
    name, room = brief(layer.name), layer.max_particles
    counters = [counter for counter in layer.counters if counter.enabled]
    kept = max((c.count for c in counters if isinstance(c, Maintain)), default=0)
    one_full_burst = len(counters) == 1 and isinstance(counters[0], Burst) and not demand.source
    if one_full_burst and counters[0].fields()["count"] == room:
        return
    if demand.spawned >= min(room * _RUNAWAY_RATIO, _RUNAWAY_PARTICLES):
        wanted = f"about {demand.spawned:,.0f} particles of {name} at once"
        message = f"runaway sub-emitter: it asks for {wanted}, and there is room for {room:,}"
        yield Advice((*demand.source, "count"), message)
    elif demand.peak > room * _TOLERANCE or kept > room:
        wanted = f"it asks for about {max(demand.peak, kept):,.0f} particles at once"
        if layer.lifetime is None and any(isinstance(counter, Rate) for counter in counters):
            wanted = "its particles never die"
        message = f"{name} is starved: {wanted}, and births stop at {room:,}"
        yield Advice((*path, "max_particles"), message)


def _piling_up(effect: Effect, layer: Emitter, path: FieldPath) -> Iterator[Advice]:
    """Warns of a burst that adds endless particles in every cycle.

    One that fills the pool at once is let through, since that is a usual way to keep a crowd.
    """
    if layer.lifetime is not None or can_die_early(layer) or not cycles_on(layer, effect):
        return
    bursts = {
        place: counter
        for place, counter in enumerate(layer.counters)
        if isinstance(counter, Burst) and counter.enabled and counter.count
    }
    first_cycle = sum(each.count * (each.repeat or 1) for each in bursts.values())
    for place, counter in bursts.items():
        if not counter.once and first_cycle < layer.max_particles:
            reason = "its particles never die, and this burst adds more in each cycle"
            message = f"{brief(layer.name)} piles up: {reason}. Switch on its Once"
            yield Advice((*path, "counters", place, "once"), message)


def _broken_links(effect: Effect, layer: Emitter, path: FieldPath) -> Iterator[Advice]:
    """Warns of a behavior that names no layer, or that hunts prey with no health."""
    for place, behavior in enumerate(layer.behaviors):
        if not behavior.enabled or isinstance(behavior, AlongBeam):  # which may name no layer
            continue
        here, kind = (*path, "behaviors", place), behavior.type.replace("_", " ")
        for link, spec, name in walk(behavior, here):
            if spec.kind == "layer" and not name:
                message = f"the {kind} of {brief(layer.name)} does nothing: no layer is chosen"
                yield Advice(link, message)
        if isinstance(behavior, Hunt) and behavior.prey and behavior.damage_per_second:
            prey = effect.emitter(behavior.prey)
            if not any(isinstance(part, Health) and part.enabled for part in prey.behaviors):
                remedy = "give it the health behavior, or set the damage to 0"
                yield Advice((*here, "prey"), f"{brief(prey.name)} cannot be hurt: {remedy}")
