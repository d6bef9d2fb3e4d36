"""An effect with other values for its parameters, or with their values written into its fields."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from ..engine import Effect, EffectError, Emitter
from ..engine.behaviors import Force
from ..engine.counters import Burst, Distance, Maintain, Rate
from ..engine.effects.bindings import RANGES, LayerBindings, bindable_fields
from ..engine.effects.parts import running
from ..engine.errors import brief, unknown
from ..engine.model.colors import Between, Channels, hex_color, parse_color, rgba
from ..engine.model.describe import FieldSpec, describe
from ..engine.model.directing import Binding, Parameter
from ..engine.model.traversal import M, rewrite
from ..engine.model.values import Curve, Ramp
from ..engine.particles import factors

Values = Mapping[str, float | str]


def allows(parameter: Parameter, value: float | str) -> bool:
    if isinstance(value, str):
        return parameter.is_color
    return not parameter.is_color and parameter.min <= value <= parameter.max


def usable(effect: Effect, values: Values) -> dict[str, float | str]:
    """Those that the effect's parameters can take, and that are not their defaults."""
    return {
        each.name: value
        for each in effect.parameters
        if (value := values.get(each.name, each.default)) != each.default and allows(each, value)
    }


def with_defaults(effect: Effect, values: Values) -> Effect:
    """The effect with these as its parameters' defaults."""
    if not values:
        return effect
    changed = [p.changed(default=values.get(p.name, p.default)) for p in effect.parameters]
    return effect.changed(parameters=changed)


def parse_values(effect: Effect, settings: Iterable[str]) -> dict[str, float | str]:
    """Reads texts such as power=0.5 and flame=#40c0ff."""
    named, values = {each.name: each for each in effect.parameters}, {}
    for setting in settings:
        name, equals, text = setting.rpartition("=")
        if not equals:
            raise EffectError(f"{brief(setting)} is not allowed: it should be NAME=VALUE")
        name = name if name in named else name.strip()
        if name not in named:
            raise EffectError(unknown("parameter", name, named))
        values[name] = _parse_value(named[name], text.strip())
    return values


def _parse_value(parameter: Parameter, text: str) -> float | str:
    try:
        if parameter.is_color:
            return parse_color("#" + text.removeprefix("#"))
        if allows(parameter, number := float(text)):
            return number
    except ValueError:
        pass
    number = f"a number from {parameter.min:g} to {parameter.max:g}"
    allowed = "a color, such as #40c0ff" if parameter.is_color else number
    raise EffectError(f"{brief(text)} is not allowed: {brief(parameter.name)} should be {allowed}")


def factor(effect: Effect, layer: Emitter, field: str) -> float:
    """What the parameters' defaults multiply one of the layer's numbers by."""
    bindings = [binding for binding in layer.bindings if binding.field == field]
    places = bindable_fields(layer.behaviors)[field] if bindings else ()
    return _factors(effect, layer, bindings)[places[0]] if places else 1.0


def unbound(effect: Effect, layer: Emitter, fields: Collection[str] | None = None) -> Emitter:
    """The layer with the bindings of some fields, or all, replaced by their result at the defaults.

    A `count` reaches only the layer's own counters, and a `strength` only built-in forces.
    """
    taken = [each for each in layer.bindings if fields is None or each.field in fields]
    if not taken:
        return layer
    found = _factors(effect, layer, taken)
    births = dict(zip(RANGES, found[factors.BIRTH_RANGES], strict=True))
    *tint, alpha = found[factors.COLOR]
    scale, zone = found[factors.SCALE], found[factors.ZONE]
    look = _scaled(layer.look, scale=scale, scale_y=scale, alpha=alpha)
    counters = [_counted(c, found[factors.RATE], found[factors.COUNT]) for c in layer.counters]
    strengths = iter(found[factors.STRENGTHS :])
    are_running = [id(each) for each in running(layer.behaviors).values()]
    return _scaled(layer, **births).changed(
        bindings=[each for each in layer.bindings if each not in taken],
        zone=_resized(layer.zone, zone),
        counters=[c.changed(zone=_resized(c.zone, zone)) if c.zone else c for c in counters],
        look=look.changed(color=_tinted(look.color, tint)),
        behaviors=[
            _strengthened(each, next(strengths)) if id(each) in are_running else each
            for each in layer.behaviors
        ],
    )


def _factors(effect: Effect, layer: Emitter, bindings: list[Binding]) -> list[float]:
    return LayerBindings(bindings, layer.behaviors, effect.parameters).factors({})


def _scaled(model: M, **by: float) -> M:
    """Multiplies those of the named fields that the model has and that are set."""
    specs, values = describe(type(model)), model.fields()
    names = [name for name in by if by[name] != 1 and values.get(name) is not None]
    return model.changed(**{name: _times(values[name], by[name], specs[name]) for name in names})


def _times(value: Any, by: float, spec: FieldSpec) -> Any:
    if isinstance(value, tuple):
        return tuple(sorted(_times(end, by, spec) for end in value))
    if isinstance(value, Ramp | Curve):
        return rewrite(value, lambda s, v: _times(v, by, spec) if s.kind == "range" else v)
    low, high = spec.slider.limits if spec.slider else (-float("inf"), float("inf"))
    number = min(max(value * by, low), high)
    return int(number + 0.5) if spec.kind == "integer" else number


def _counted(counter: M, rate: float, count: float) -> M:
    match counter:
        case Rate():
            return _scaled(counter, per_second=rate)
        case Distance():
            return _scaled(counter, spacing=1 / rate) if rate else counter.changed(enabled=False)
        case Burst() | Maintain():
            return _scaled(counter, count=count)
    return counter


def _strengthened(behavior: M, by: float) -> M:
    if by == 1 or not isinstance(behavior, Force):
        return behavior
    return _scaled(behavior, strength=by, pull=by, radial=by, tangential=by)


def _resized(zone: M, by: float) -> M:
    def follow(spec: FieldSpec, value: Any) -> Any:
        if spec.kind == "points":
            return tuple((x * by, y * by) for x, y in value)
        if spec.slider and spec.slider.unit == "px":  # a place may be mirrored, but not a size
            return _times(value, by if spec.slider.limits[0] < 0 else abs(by), spec)
        return value

    return zone if by == 1 else _scaled(rewrite(zone, follow), scale=abs(by))


def _tinted(paint: Any, tint: list[float]) -> Any:
    if tint == [1, 1, 1]:
        return paint
    if isinstance(paint, str):
        return hex_color(rgba(paint) * (*tint, 1))
    if isinstance(paint, Between):
        return paint.changed(between=[_tinted(end, tint) for end in paint.between])
    if isinstance(paint, Channels):
        return _scaled(paint, red=tint[0], green=tint[1], blue=tint[2])
    return rewrite(paint, lambda spec, v: _tinted(v, tint) if spec.kind == "color" else v)
