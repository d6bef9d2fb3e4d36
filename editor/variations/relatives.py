"""Relatives of an effect to choose from: other seeds, or small changes within bounds."""

from collections.abc import Callable, Collection
from random import Random
from typing import Any, Literal, TypeAlias, get_args

from ...engine import Effect, Emitter
from ...engine.behaviors import Report
from ...engine.model.describe import FieldSpec
from ...engine.model.traversal import M, rewrite
from .transforms import fitted, map_numbers, with_sprite_sizes, with_turned_hue

Aspect: TypeAlias = Literal["color", "motion", "size", "timing"]
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)
_MOTION_UNITS = ("px/s", "px/s²", "°/s")
_HUE_DEGREES = 120
_LAYER_HUE_DEGREES = 15


def reseeded(effect: Effect, chance: Random) -> Effect:
    return effect.changed(seed=(effect.seed + chance.randrange(1, 100_000)) % 100_000)


def mutated(
    effect: Effect, chance: Random, strength: float, locks: Collection[Aspect] = ()
) -> Effect:
    """At strength 1, each number ends between half and twice what it was.

    Related numbers change together, so a ring stays a ring. Colliders and cues stay in place.
    Of what a game sets or hears, only the defaults of color parameters change.
    """
    hue = chance.uniform(-1, 1) * _HUE_DEGREES * strength
    source = effect if "size" in locks else with_sprite_sizes(effect)
    layers = []
    for layer in source.emitters:
        # Each aspect has its own chance, so that locking one leaves the others as they were.
        chances = {aspect: Random(chance.random()) for aspect in ASPECTS}
        for aspect in ASPECTS:
            if aspect not in locks:
                layer = _mutated_layer(layer, aspect, chances[aspect], strength, hue)
        layers.append(layer)
    parameters = effect.parameters
    if "color" not in locks:
        parameters = [with_turned_hue(parameter, hue) for parameter in parameters]
    return effect.changed(emitters=layers, parameters=parameters)


def _mutated_layer(
    layer: Emitter, aspect: Aspect, chance: Random, strength: float, hue: float
) -> Emitter:
    def factor() -> float:
        return 2 ** (chance.uniform(-1, 1) * strength)

    def by_unit(model: M, *units: str) -> M:
        factors = {unit: factor() for unit in units}
        return _scaled(model, lambda spec: factors.get(spec.slider.unit) if spec.slider else None)

    def by_name(model: M, *names: str) -> M:
        factors = {name: factor() for name in names}
        return _scaled(model, lambda spec: factors.get(spec.name))

    try:
        if aspect == "color":
            return with_turned_hue(
                layer, hue + chance.uniform(-1, 1) * _LAYER_HUE_DEGREES * strength
            )
        if aspect == "size":
            return layer.changed(zone=by_unit(layer.zone, "px"), look=by_unit(layer.look, "px"))
        if aspect == "timing":
            counters = [by_name(each, "per_second", "count") for each in layer.counters]
            return by_name(layer, "lifetime").changed(counters=counters)
        return by_unit(layer.changed(behaviors=(), bindings=()), *_MOTION_UNITS).changed(
            angle=_spread(layer.angle, factor()),
            behaviors=[
                each if isinstance(each, Report) else by_unit(each, *_MOTION_UNITS, "1/s")
                for each in layer.behaviors
            ],
            bindings=layer.bindings,
        )
    except ValueError:  # a part has a rule between its fields that this change would break
        return layer


def _scaled(model: M, factor_for: Callable[[FieldSpec], float | None]) -> M:
    def scale(spec: FieldSpec, value: Any) -> Any:
        slider, factor = spec.slider, factor_for(spec)
        if slider is None or factor is None or factor == 1:
            return value

        def bounded(number: float) -> float:
            # However often a variant is adopted, it cannot drift off the end of its slider.
            reach = max(abs(slider.low), abs(slider.high), abs(number))
            limits = max(slider.limits[0], -reach), min(slider.limits[1], reach)
            return fitted(number * factor, spec, limits, digits=3)

        changed = map_numbers(value, bounded)
        return max(changed, min(value, 1)) if spec.kind == "integer" else changed

    return rewrite(model, scale)


def _spread(angle: float | tuple[float, float], factor: float) -> float | tuple[float, float]:
    if not isinstance(angle, tuple) or angle[1] - angle[0] >= 360 or factor == 1:
        return angle
    middle, half = sum(angle) / 2, min((angle[1] - angle[0]) / 2 * factor, 180)
    return round(middle - half, 1), round(middle + half, 1)
