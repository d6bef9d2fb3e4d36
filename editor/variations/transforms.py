"""Changes to the size, the speed and the hue of a whole effect, or of some of its layers.

Each number is scaled according to its unit, so a plug-in's fields are transformed like any other.
"""

import colorsys
from collections.abc import Callable, Collection
from typing import Any

from ...engine import Effect, Emitter
from ...engine.drawing.textures import sprite_texture
from ...engine.errors import explained
from ...engine.model.base import Model
from ...engine.model.colors import Between, Channels, hex_color, rgba
from ...engine.model.describe import FieldSpec
from ...engine.model.sprite import Sprite
from ...engine.model.strips import Strip
from ...engine.model.traversal import M, map_images, rewrite
from ...engine.model.values import Curve, Ramp

_COMPOUNDING = "lost/s"
"""The unit of a fraction that is lost each second."""


def resize(effect: Effect, factor: float) -> Effect:
    """The same effect, `factor` times as large."""
    return _rescaled_effect(with_sprite_sizes(effect), factor, 1)


def resize_layers(effect: Effect, factor: float, layers: Collection[int]) -> Effect:
    """Resizes some layers about the middle of their positions, so that they stay where they are."""
    sized, emitting = with_sprite_sizes(effect), _emitting(effect, layers)
    x, y = (_middle([getattr(layer, axis) for layer in emitting]) for axis in "xy")

    def resized(index: int) -> Emitter:
        layer = _rescaled(sized.emitters[index], factor, 1)
        if not layer.counters:
            return layer
        offsets = {"x": x * (1 - factor), "y": y * (1 - factor)}
        tweens = [_offset(tween, **offsets) for tween in layer.tweens]
        return _offset(layer, **offsets).changed(tweens=tweens)

    return _with_layers(effect, layers, resized)


def retime(effect: Effect, factor: float) -> Effect:
    """The same particles on the same paths, taking `factor` times as long."""
    return _rescaled_effect(effect, 1, factor)


def retime_layers(effect: Effect, factor: float, layers: Collection[int]) -> Effect:
    """Retimes some layers from the moment that the first starts. The cycle keeps its length."""
    emitting = _emitting(effect, layers)
    tween_times = [tween.time for layer in emitting for tween in layer.tweens]
    start = min([layer.delay for layer in emitting] + tween_times, default=0)

    def retimed(index: int) -> Emitter:
        layer, offset = _rescaled(effect.emitters[index], 1, factor), start * (1 - factor)
        if not layer.counters:
            return layer
        tweens = [_offset(tween, time=offset) for tween in layer.tweens]
        return _offset(layer, delay=offset).changed(tweens=tweens)

    return _with_layers(effect, layers, retimed)


def shift_hue(effect: Effect, degrees: float) -> Effect:
    """Turns every color around the color wheel. Images keep their own colors."""
    return effect.changed(
        emitters=[with_shifted_hue(layer, degrees) for layer in effect.emitters],
        parameters=[with_shifted_hue(parameter, degrees) for parameter in effect.parameters],
    )


def shift_layers_hue(effect: Effect, degrees: float, layers: Collection[int]) -> Effect:
    """Turns the colors of some layers, and of the parameters that only they are bound to."""
    ours: set[str] = set()
    theirs: set[str] = set()
    for index, layer in enumerate(effect.emitters):
        (ours if index in layers else theirs).update(each.parameter for each in layer.bindings)
    parameters = [
        with_shifted_hue(each, degrees) if each.name in ours - theirs else each
        for each in effect.parameters
    ]
    turned = _with_layers(effect, layers, lambda i: with_shifted_hue(effect.emitters[i], degrees))
    return turned.changed(parameters=parameters)


def _with_layers(effect: Effect, layers: Collection[int], make: Callable[[int], Emitter]) -> Effect:
    """The effect with each of these layers replaced by `make(index)`."""
    emitters = list(effect.emitters)
    for index in layers:
        with explained(("emitters", index)):
            emitters[index] = make(index)
    return effect.changed(emitters=emitters)


def _emitting(effect: Effect, layers: Collection[int]) -> list[Emitter]:
    """Those of the layers that have counters. The others' parents decide their time and place."""
    return [effect.emitters[index] for index in layers if effect.emitters[index].counters]


def _middle(numbers: list[float]) -> float:
    return (min(numbers, default=0) + max(numbers, default=0)) / 2


def _offset(model: M, **offsets: float) -> M:
    """Adds to each of the named fields that is set."""
    values = {name: getattr(model, name) for name in offsets}
    return model.changed(
        **{name: round(old + offsets[name], 6) for name, old in values.items() if old is not None}
    )


def with_shifted_hue(model: M, degrees: float) -> M:
    """The model with every color in it rotated around the color wheel."""

    def turn(value: Any) -> Any:
        if isinstance(value, str):
            *channels, alpha = rgba(value)
            hue, saturation, brightness = colorsys.rgb_to_hsv(*channels)
            hue = (hue + degrees / 360) % 1
            return hex_color((*colorsys.hsv_to_rgb(hue, saturation, brightness), alpha))
        if isinstance(value, Between):
            return Between(between=(turn(value.between[0]), turn(value.between[1])))
        if isinstance(value, Channels):  # separate curves can only trade places
            channels, thirds = (value.red, value.green, value.blue), round(degrees / 120)
            red, green, blue = (channels[(index - thirds) % 3] for index in range(3))
            return Channels(red=red, green=green, blue=blue)
        return with_shifted_hue(value, degrees)

    def turn_if_color(spec: FieldSpec, value: Any) -> Any:
        is_color_setting = spec.kind == "setting" and isinstance(value, str)
        is_color = is_color_setting or spec.kind in ("color", "shade", "paint")
        return turn(value) if is_color else value

    return rewrite(model, turn_if_color)


def with_sprite_sizes(effect: Effect) -> Effect:
    """Writes out the size of each sprite that takes its picture's, so that it can be scaled."""

    def sized(spec: FieldSpec, value: Any) -> Any:
        if isinstance(value, Strip) and value.sprite:  # its picture takes the strip's size
            return value.changed(sprite=value.sprite.changed(size=None))
        if not isinstance(value, Sprite) or value.size is not None:
            return value
        texture, (width, height) = sprite_texture(map_images(value, effect.locate))
        if texture.problems:
            return value
        return value.changed(size=width if width == height else (width, height))

    return rewrite(effect, sized)


def map_numbers(value: Any, change: Callable[[float], float]) -> Any:
    """A number, range, ramp or curve with each of its amounts changed."""
    if isinstance(value, tuple):
        return tuple(map_numbers(item, change) for item in value)
    if isinstance(value, Ramp | Curve):
        return rewrite(value, lambda s, v: map_numbers(v, change) if s.kind == "range" else v)
    return change(value)


def rounded_for_field(
    number: float, spec: FieldSpec, limits: tuple[float, float], digits: int
) -> float:
    """The number rounded to `digits` significant digits or to an integer, within `limits`."""
    number = round(number) if spec.kind == "integer" else float(f"{number:.{digits}g}")
    return min(max(number, limits[0]), limits[1])


def _rescaled_effect(effect: Effect, length: float, time: float) -> Effect:
    with explained():  # a sprite sheet's frame size and rate are the game's, and stay
        return _rescaled(effect.changed(bake=None), length, time).changed(bake=effect.bake)


def _rescaled(model: M, length: float, time: float) -> M:
    """The model with its distances multiplied by `length`, and its durations by `time`.

    Compound units follow: a speed in px/s is multiplied by `length / time`.
    """

    def factor_for(unit: str) -> float:
        above, _, below = unit.partition("/")
        sizes = {"px": length, "px²": length**2, "s": time, "s²": time**2}
        return sizes.get(above, 1) / sizes.get(below, 1)

    def follow(spec: FieldSpec, value: Any) -> Any:
        if spec.kind == "points":
            return map_numbers(value, lambda number: float(f"{number * length:.6g}"))
        value = _with_full_speed(value, lambda speed: speed * length / time)
        slider = spec.slider
        if slider is None or (factor := factor_for(slider.unit)) == 1:
            return value

        def scaled(number: float) -> float:
            compounds = slider.unit == _COMPOUNDING
            number = 1 - (1 - number) ** factor if compounds else number * factor
            return rounded_for_field(number, spec, slider.limits, digits=6)

        return map_numbers(value, scaled)

    return rewrite(model, follow)


def _with_full_speed(value: Any, change: Callable[[float], float]) -> Any:
    """Applies `change` to the `full_speed` of a curve or gradient that is driven by speed."""
    if isinstance(value, Between):
        return value.changed(between=[_with_full_speed(end, change) for end in value.between])
    if isinstance(value, Channels):
        return rewrite(value, lambda _, channel: _with_full_speed(channel, change))
    if isinstance(value, Model) and (fields := value.fields()).get("by") == "speed":
        return value.changed(full_speed=change(fields["full_speed"]))
    return value
