"""Ranges and sampled curves, as both directions of conversion need them."""

from typing import Any, TypeAlias

import numpy as np

from ...engine.arrays import Array
from ..values.polylines import fewest_points

Span: TypeAlias = tuple[float, float]
Data: TypeAlias = dict[str, Any]
TIMES = np.linspace(0, 1, 1001)
"""Where a curve is sampled."""
_TOLERANCE = 0.002


def span(a: float, b: float) -> Span:
    return min(a, b), max(a, b)


def around(center: float, variance: float) -> Span:
    return span(center - variance, center + variance)


def middle(ends: Span) -> float:
    return (ends[0] + ends[1]) / 2


def scaled(ends: Span, factor: float, shift: float = 0.0) -> Span:
    return span(ends[0] * factor + shift, ends[1] * factor + shift)


def corners(rows: Array) -> list[int]:
    """The few samples whose polyline keeps within 0.2% of all the evenly spaced `rows`."""
    return fewest_points(np.arange(rows.shape[-1]), rows, _TOLERANCE * abs(rows).max())


def tidy(data: Any) -> Any:
    """JSON data without the digits that arithmetic left, and with [n, n] tuples as n."""
    if isinstance(data, dict):
        return {key: tidy(value) for key, value in data.items()}
    if isinstance(data, tuple) and tidy(data[0]) == tidy(data[1]):
        return tidy(data[0])
    if isinstance(data, list | tuple):
        return [tidy(item) for item in data]
    if isinstance(data, float | np.floating):
        return float(f"{round(float(data), 12):.7g}") + 0.0
    return data
