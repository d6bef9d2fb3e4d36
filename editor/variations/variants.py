"""Random variants of an effect: with another seed, or with its values mutated within bounds."""

from collections.abc import Callable, Collection
from random import Random
from typing import Any, Literal, TypeAlias, get_args

from ...engine import Effect, Emitter
from ...engine.behaviors import Report
from ...engine.counters import Pixels
from ...engine.model.describe import FieldSpec
from ...engine.model.strips import Beam
from ...engine.model.traversal import M, rewrite
from .transforms import map_numbers, rounded_for_field, with_shifted_hue, with_sprite_sizes

Aspect: TypeAlias = Literal["color", "motion", "size", "timing"]
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)
_MOTION_UNITS = ("px/s", "px/s²", "°/s")
_SHARED_FIELDS: dict[Aspect, tuple[str, ...]] = {
    "size": ("jag", "sag", "length"),
    "timing": ("strikes", "hold", "release"),
}
"""Fields that change by the same factor in all layers, so that a beam's core and glow match."""
_HUE_DEGREES = 120
_LAYER_HUE_DEGREES = 15
_KEPT_SIZES = ("snap", *_SHARED_FIELDS["size"])
"""Sizes that are not mutated layer by layer. `snap` is the game's pixel grid, and never changes."""


def reseeded(effect: Effect, rng: Random) -> Effect:
    return effect.changed(seed=(effect.seed + rng.randrange(1, 100_000)) % 100_000)


def mutated(effect: Effect, rng: Random, strength: float, locks: Collection[Aspect] = ()) -> Effect:
    """A random variant that leaves the aspects in `locks` as they are.

    At strength 1, each number ends between half and twice what it was. Related numbers change
    together, so a ring stays a ring. Colliders and cues stay in place. Triggers, events and
    parameters do not change, except for the defaults of color parameters.
    """
    hue = rng.uniform(-1, 1) * _HUE_DEGREES * strength
    source = effect if "size" in locks else with_sprite_sizes(effect)
    shared = Random(hue)
    factors = {aspect: 2 ** (shared.uniform(-1, 1) * strength) for aspect in _SHARED_FIELDS}
    shared_factors = {
        name: factors[a] for a, names in _SHARED_FIELDS.items() if a not in locks for name in names
    }
    layers = []
    for layer in source.emitters:
        layer = _with_factors(layer, shared_factors)
        # Each aspect has its own generator, so that locking one leaves the others as they were.
        rngs = {aspect: Random(rng.random()) for aspect in ASPECTS}
        for aspect in ASPECTS:
            if aspect not in locks:
                layer = _mutated_layer(layer, aspect, rngs[aspect], strength, hue)
        layers.append(layer)
    parameters = effect.parameters
    if "color" not in locks:
        parameters = [with_shifted_hue(parameter, hue) for parameter in parameters]
    return effect.changed(emitters=layers, parameters=parameters)


def _with_factors(layer: Emitter, factors: dict[str, float]) -> Emitter:
    """Scales the named fields of the layer's beam and `pixels` counters."""

    def scale(_: FieldSpec, value: Any) -> Any:
        is_shared = isinstance(value, Beam | Pixels)
        return _scaled(value, lambda spec: factors.get(spec.name)) if is_shared else value

    return rewrite(layer, scale)


def _mutated_layer(
    layer: Emitter, aspect: Aspect, rng: Random, strength: float, hue: float
) -> Emitter:
    """The layer with one aspect mutated. `hue` is the shift, in degrees, that all layers share."""

    def factor() -> float:
        return 2 ** (rng.uniform(-1, 1) * strength)

    def by_unit(model: M, *units: str, kept: Collection[str] = ()) -> M:
        factors = {unit: factor() for unit in units}

        def factor_for(spec: FieldSpec) -> float | None:
            return factors.get(spec.slider.unit) if spec.slider and spec.name not in kept else None

        return _scaled(model, factor_for)

    def by_name(model: M, *names: str) -> M:
        factors = {name: factor() for name in names}
        return _scaled(model, lambda spec: factors.get(spec.name))

    try:
        if aspect == "color":
            return with_shifted_hue(layer, hue + rng.uniform(-1, 1) * _LAYER_HUE_DEGREES * strength)
        if aspect == "size":
            zone, look = by_unit(layer.zone, "px"), by_unit(layer.look, "px", kept=_KEPT_SIZES)
            return layer.changed(zone=zone, look=look)
        if aspect == "timing":
            counters = [by_name(each, "per_second", "count") for each in layer.counters]
            return by_name(layer, "lifetime").changed(
                counters=counters, look=by_name(layer.look, "seconds")
            )
        return by_unit(layer.changed(behaviors=(), bindings=()), *_MOTION_UNITS).changed(
            angle=_spread(layer.angle, factor()),
            behaviors=[
                each if isinstance(each, Report) else by_unit(each, *_MOTION_UNITS, "1/s")
                for each in layer.behaviors
            ],
            bindings=layer.bindings,
            look=by_name(layer.look, "scroll"),
        )
    except ValueError:  # a part has a rule between its fields that this change would break
        return layer


def _scaled(model: M, factor_for: Callable[[FieldSpec], float | None]) -> M:
    """The model with each number multiplied by its field's factor, if `factor_for` gives one."""

    def scale(spec: FieldSpec, value: Any) -> Any:
        slider, factor = spec.slider, factor_for(spec)
        if slider is None or factor is None or factor == 1:
            return value

        def bounded(number: float) -> float:
            # However often a variant is adopted, it cannot drift off the end of its slider.
            reach = max(abs(slider.low), abs(slider.high), abs(number))
            limits = max(slider.limits[0], -reach), min(slider.limits[1], reach)
            return rounded_for_field(number * factor, spec, limits, digits=3)

        changed = map_numbers(value, bounded)
        return max(changed, min(value, 1)) if spec.kind == "integer" else changed

    return rewrite(model, scale)


def _spread(angle: float | tuple[float, float], factor: float) -> float | tuple[float, float]:
    """A range of angles, widened or narrowed about its middle. A full circle stays full."""
    if not isinstance(angle, tuple) or angle[1] - angle[0] >= 360 or factor == 1:
        return angle
    middle, half = sum(angle) / 2, min((angle[1] - angle[0]) / 2 * factor, 180)
    return round(middle - half, 1), round(middle + half, 1)
