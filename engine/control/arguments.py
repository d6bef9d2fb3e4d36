"""Checks the numbers and colors that a game passes."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any, TypeAlias

from ..drawing.draw_list import Edges
from ..errors import EffectError, brief
from ..model.colors import hex_color, parse_color

FARTHEST = 1e9
Vector: TypeAlias = Iterable[float]
"""Any two numbers: a tuple, an array, or a game library's own vector."""


def checked(name: str, value: Any, low: float = -FARTHEST, high: float = FARTHEST) -> float:
    """The value as a float. One that is not a number in this range raises `EffectError`."""
    try:
        if low <= value <= high:
            return float(value)
    except (TypeError, ValueError):
        pass
    reason = f"{brief(value)} is not allowed: it should be a number from {low:.10g} to {high:.10g}"
    raise EffectError(reason, (name,))


def checked_pair(name: str, pair: Any) -> tuple[float, float]:
    try:
        x, y = pair
    except (TypeError, ValueError):
        raise EffectError(f"{brief(pair)} is not allowed: it should be (x, y)", (name,)) from None
    return checked(name, x), checked(name, y)


def checked_view(view: Any) -> Edges:
    try:
        x, y, width, height = view
    except (TypeError, ValueError):
        reason = f"{brief(view)} is not allowed: it should be (x, y, width, height)"
        raise EffectError(reason, ("view",)) from None
    x, y = checked("view", x), checked("view", y)
    return Edges(x, y, x + checked("view", width, 0), y + checked("view", height, 0))


def checked_color(name: str, color: Any) -> str:
    """The color as hex text, from hex, channels from 0 to 1, or whole channels up to 255."""
    try:
        if isinstance(color, str):
            return parse_color(color)
        are_bytes = max(color) > 1 and all(isinstance(channel, Integral) for channel in color)
        full = 255 if are_bytes else 1
        if len(color) in (3, 4) and all(0 <= channel <= full for channel in color):
            return hex_color([channel / full for channel in color])
    except (TypeError, ValueError):
        pass
    allowed = '"#rrggbb", "#rrggbbaa", or 3 or 4 channels from 0 to 1, or integers from 0 to 255'
    raise EffectError(f"{brief(color)} is not allowed: it should be {allowed}", (name,))
