"""Colors, and the ways in which they vary. All blending is in sRGB."""

import re
from typing import Annotated, Any, TypeAlias

import numpy as np

from .. import limits
from ..arrays import Array
from ..errors import brief
from .base import Model, pick_form
from .fields import RARE, Fraction, Kind, Slider, at_most
from .values import KEY_LIST, By, FullSpeed, Value


def parse_color(given: object) -> str:
    """Any spelling of a hex color, as lower-case #rrggbb, or #rrggbbaa if it is not opaque."""
    text = given.strip().lower() if isinstance(given, str) else ""
    if not re.fullmatch(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", text):
        raise ValueError(f'{brief(given)} is not allowed: it should be "#rrggbb" or "#rrggbbaa"')
    digits = text[1:] if len(text) > 5 else "".join(digit * 2 for digit in text[1:])
    return "#" + digits[:6] + digits[6:].replace("ff", "")


Color: TypeAlias = Annotated[str, Kind("color", parse_color)]


def rgba(color: str) -> Array:
    """Red, green, blue and alpha, from 0 to 1."""
    return np.frombuffer(bytes.fromhex(parse_color(color)[1:].ljust(8, "f")), np.uint8) / 255


def hex_color(channels: Any) -> str:
    """The color whose three or four channels, from 0 to 1, are these."""
    return parse_color(
        "#" + np.rint(np.clip(channels, 0, 1) * 255).astype(np.uint8).tobytes().hex()
    )


class Stop(Model):
    """A color on a gradient."""

    t: Fraction
    """Where along the gradient, from 0 to 1."""
    color: Color
    """The color there."""
    stepped: Annotated[bool, RARE] = False
    """Holds this color until the next stop instead of blending."""


class Gradient(Model):
    """Blends through colors over a particle's life."""

    stops: Annotated[tuple[Stop, ...], *KEY_LIST]
    """The colors to pass through."""
    by: By = "age"
    """What picks the position along the gradient: the particle's age, or another of its values."""
    full_speed: FullSpeed = 100.0
    """When it goes by speed: the speed that reaches the gradient's end."""


def _parse_shade(given: object) -> str | Gradient:
    if isinstance(given, dict | Model):
        return pick_form(given, {"stops": Gradient}, "a color or {stops}")
    return parse_color(given)


Shade: TypeAlias = Annotated[str | Gradient, Kind("shade", _parse_shade)]
"""A color or a gradient. Unlike a `Paint`, it is the same for every particle."""


def shade_at(shade: Shade, t: Array) -> Array:
    """The color at each position `t` along a gradient, as rows of red, green, blue and alpha."""
    stops = shade.stops if isinstance(shade, Gradient) else (Stop(t=0, color=shade),)
    times = np.array([stop.t for stop in stops])
    colors = np.transpose([rgba(stop.color) for stop in stops])
    blends = np.array([not stop.stepped for stop in stops])
    reached = times.searchsorted(t, "right")
    before, after = (reached - 1).clip(min=0), reached.clip(max=len(stops) - 1)
    amount = (t - times[before]) / (times[after] - times[before]).clip(min=1e-9)
    return colors[:, before] + (colors[:, after] - colors[:, before]) * amount * blends[before]


class Between(Model):
    """Each particle takes a random blend of two colors or gradients."""

    between: tuple[Shade, Shade]
    """The two colors or gradients. If both are gradients, both go by what the first one does."""


class Palette(Model):
    """Each particle takes one of these colors at random."""

    palette: Annotated[tuple[Color, ...], at_most(limits.KEYS, least=1)]
    """The colors, all equally likely."""


_Channel: TypeAlias = Annotated[Value, Slider(0, 1, limits=(-100, 100))]


class Channels(Model):
    """Red, green and blue each vary on their own, and are clamped to 0..1 when drawn."""

    red: _Channel = 1.0
    """The amount of red. All three channels go by what the first ramp or curve among them does."""
    green: _Channel = 1.0
    """The amount of green."""
    blue: _Channel = 1.0
    """The amount of blue."""


PAINT_FORMS: dict[str, type[Model]] = {
    "stops": Gradient,
    "between": Between,
    "palette": Palette,
    "red": Channels,
    "green": Channels,
    "blue": Channels,
}


def _parse_paint(given: Any) -> Any:
    if isinstance(given, dict | Model):
        return pick_form(given, PAINT_FORMS, "a color, {stops}, {between} or {palette}")
    return parse_color(given)


Paint: TypeAlias = Annotated[
    str | Gradient | Between | Palette | Channels, Kind("paint", _parse_paint)
]
"""A particle's color, in any of its forms."""
