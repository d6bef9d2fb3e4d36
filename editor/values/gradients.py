"""Edits of colors and gradients, as plain functions."""

from typing import Any, TypeAlias

import numpy as np

from ...engine.arrays import Array
from ...engine.model.colors import (
    Between,
    Channels,
    Gradient,
    Paint,
    Palette,
    Shade,
    Stop,
    hex_color,
    rgba,
    shade_at,
)
from ...engine.model.values import Curve, Key, Ramp, value_band
from . import curves

Stops: TypeAlias = tuple[Stop, ...]
FORMS: dict[str, type] = {
    "Color": str,
    "Gradient": Gradient,
    "Random between two": Between,
    "Random from a palette": Palette,
    "Red, green and blue": Channels,
}
_RAMPS = {
    "Fire": "#fff6c8 #ffc040 #f06010 #80100000",
    "Embers": "#ffffff #ffd070 #ff5a1e #601008",
    "Blue flame": "#e8fbff #58c8ff #2050e0 #18106000",
    "Explosion": "#ffffff #ffe070 #ff7020 #50403c #30303000",
    "Smoke": "#9a969000 #807c78c0 #58565480 #40404000",
    "Dust": "#d8c09800 #c0a478b0 #8c765800",
    "Water": "#ffffff #a0dcff #3c8ce0 #2050a000",
    "Ice": "#ffffff #c8f4ff #78b8f0 #8890e000",
    "Lightning": "#ffffff #c0d8ff #7868ff #4020c000",
    "Magic": "#fff0ff #f078ff #8040f0 #2820a000",
    "Poison": "#f0ffa0 #90e030 #309040 #38205000",
    "Healing": "#ffffff #c8ffc0 #50e0a0 #20a0a000",
    "Gold": "#ffffff #fff0a0 #f0b830 #a0601000",
    "Blood": "#e02828 #981010 #480808",
    "Sunset": "#ffe890 #ff9060 #d04890 #483090",
    "Rainbow": "#ff4040 #ffa030 #f8f040 #48d860 #40a8ff #a058ff",
    "Fade out": "#ffffff #ffffff00",
    "Fade in and out": "#ffffff00 #ffffff #ffffff #ffffff00",
}
_BANDS = {
    "Toon fire": "#a82418 #f06418 #ffb030 #fff0a0",
    "Toon smoke": "#48445c #78748c #b4b0c4",
    "Toon water": "#2058b8 #38a0e8 #a8e8ff #ffffff",
}
"""Flat tones from dark to bright, for color maps."""


def ready_ramps() -> dict[str, Gradient]:
    ramps = {name: evenly(text.split()) for name, text in _RAMPS.items()}
    ramps |= {name: _banded(text.split()) for name, text in _BANDS.items()}
    return {name: Gradient(stops=stops) for name, stops in ramps.items()}


def _banded(colors: list[str]) -> Stops:
    places = (round(index / len(colors), 4) for index in range(len(colors)))
    return tuple(Stop(t=t, color=c, stepped=True) for t, c in zip(places, colors, strict=True))


def evenly(colors: Any) -> Stops:
    last = max(len(colors) - 1, 1)
    return tuple(Stop(t=round(index / last, 4), color=color) for index, color in enumerate(colors))


def paint_rows(paint: Paint, t: Array) -> Array:
    """(row, t, RGBA): a row for each extreme that chance can give. A palette runs across."""
    if isinstance(paint, Between):
        return np.stack([shade_at(shade, t).T for shade in paint.between])
    if isinstance(paint, Palette):
        colors = np.array([rgba(color) for color in paint.palette])
        return colors[None, (t * len(colors)).astype(int).clip(max=len(colors) - 1)]
    if isinstance(paint, Channels):
        bands = [value_band(value, t) for value in (paint.red, paint.green, paint.blue)]
        return np.stack([*bands, np.ones((2, len(t)))], axis=-1).clip(0, 1)
    return shade_at(paint, t).T[None]


def stops_of(shade: Shade) -> Stops:
    return shade.stops if isinstance(shade, Gradient) else evenly([shade, shade])


def with_stops(stops: Stops, like: Any) -> Any:
    """JSON data for a gradient with these stops, driven by whatever drove `like`."""
    if isinstance(like, str) and stops == stops_of(like):
        return like
    return (like.fields() if isinstance(like, Gradient) else {}) | {"stops": stops}


def as_form(paint: Paint, form: type) -> Paint:
    """The same colors in another form, as far as it can hold them."""
    if isinstance(paint, form):
        return paint
    shade = _as_shade(paint)
    colors = [stop.color for stop in stops_of(shade)]
    if form is Between:
        pair = (colors[0], colors[-1]) if isinstance(paint, Palette) else (shade, shade)
        return Between(between=pair)
    if form is Palette:
        return Palette(palette=tuple(dict.fromkeys(colors)))
    if form is Channels:
        red, green, blue = (_channel(shade, index) for index in range(3))
        return Channels(red=red, green=green, blue=blue)
    if form is Gradient:
        return shade if isinstance(shade, Gradient) else Gradient(stops=stops_of(shade))
    return colors[0]


def _as_shade(paint: Paint) -> Shade:
    if isinstance(paint, Palette):
        return Gradient(stops=evenly(paint.palette))
    if isinstance(paint, Between):
        ramps = [shade for shade in paint.between if isinstance(shade, Gradient)]
        return ramps[0] if ramps else Gradient(stops=evenly(paint.between))
    if isinstance(paint, Channels):
        values = (paint.red, paint.green, paint.blue)
        t = np.unique([key.t for value in values for key in curves.keys_of(value)])
        colors = map(hex_color, paint_rows(paint, t).mean(axis=0))
        stops = tuple(Stop(t=at, color=color) for at, color in zip(t, colors, strict=True))
        if isinstance(paint.red, Ramp | Curve):
            return Gradient(stops=stops, by=paint.red.by, full_speed=paint.red.full_speed)
        return Gradient(stops=stops)
    return paint


def _channel(shade: Shade, index: int) -> Any:
    if isinstance(shade, str):
        return round(rgba(shade)[index], 3)
    keys = tuple(
        Key(
            t=stop.t, value=_channel(stop.color, index), easing="hold" if stop.stepped else "linear"
        )
        for stop in shade.stops
    )
    return Curve(keys=keys, by=shade.by, full_speed=shade.full_speed)


def added(stops: Stops, t: float) -> tuple[Stops, set[int]]:
    """A new stop in the color that is already there, so that nothing changes yet."""
    color = hex_color(shade_at(Gradient(stops=stops), np.array([t]))[:, 0])
    earlier = [stop for stop in stops if stop.t <= t]
    stop = Stop(t=t, color=color, stepped=bool(earlier) and earlier[-1].stepped)
    return curves.in_order((*stops, stop), {len(stops)})


def flipped(stops: Stops) -> Stops:
    """The stops mirrored in time.

    A stepped stop holds its color until the next, so its mirror image starts at that next one.
    """
    result: list[Stop] = []
    for index, stop in enumerate(stops):
        follows_step = index > 0 and stops[index - 1].stepped
        is_last = index == len(stops) - 1
        # Between two steps, or after one at the very end, a stop blends with nothing.
        is_needless = follows_step and (stop.t == 1 if is_last else stop.stepped)
        if not is_needless:
            result.append(Stop(t=round(1 - stop.t, 9), color=stop.color))
        if stop.stepped and not is_last:
            start = round(1 - stops[index + 1].t, 9)
            result.append(Stop(t=start, color=stop.color, stepped=True))
    return tuple(result[::-1])


def with_alpha(color: str, alpha: float) -> str:
    return hex_color((*rgba(color)[:3], alpha))


def spread(stops: Stops) -> Stops:
    """The stops evenly spaced. If all are stepped, the last color gets its share of time too."""
    gaps = max(len(stops) - (not all(stop.stepped for stop in stops)), 1)
    return tuple(stop.changed(t=round(index / gaps, 4)) for index, stop in enumerate(stops))
