"""Turns one form of easing into another, keeping as much of its shape as the form can hold."""

import re
from typing import Any

import numpy as np

from ...engine.arrays import Array
from ...engine.model.describe import title
from ...engine.model.easing import (
    EASINGS,
    Bezier,
    Crossfade,
    Easing,
    EasingForm,
    Mix,
    Polyline,
    Steps,
    ease,
)
from .polylines import fewest_points

FORMS: dict[str, type[EasingForm]] = {
    "Bézier": Bezier,
    "Steps": Steps,
    "Mix": Mix,
    "Crossfade": Crossfade,
    "Points": Polyline,
}
AMOUNT_LIMITS = (-100.0, 100.0)
_T = np.linspace(0, 1, 129)


def _amounts(easing: Easing, t: Array = _T) -> Array:
    return np.asarray(ease(easing, t))


def as_form(easing: Easing, form: type[EasingForm]) -> Easing:
    if isinstance(easing, form):
        return easing
    if form is Bezier:
        return nearest_bezier(easing)
    if form is Polyline:
        return through(_T, _amounts(easing), tolerance=0.01)
    if form is Steps:
        return Steps(steps=4)
    pair = easing.mix if isinstance(easing, Mix) else getattr(easing, "crossfade", None)
    pair = pair or (easing, "smooth_start3" if easing == "smooth_stop3" else "smooth_stop3")
    return Mix(mix=pair) if form is Mix else Crossfade(crossfade=pair)


def nearest_bezier(easing: Easing) -> Bezier:
    if isinstance(easing, Bezier):
        return easing
    # With its handles at thirds, a Bézier is a cubic in t, and the fit is linear.
    basis = np.stack([3 * _T * (1 - _T) ** 2, 3 * _T * _T * (1 - _T)], axis=1)
    fit = np.linalg.lstsq(basis, _amounts(easing) - _T**3, rcond=None)[0]
    first, second = fit.clip(*AMOUNT_LIMITS).round(4).tolist()
    return Bezier(bezier=(0.3333, first, 0.6667, second))


def bendable(easing: Easing) -> Bezier | None:
    """The Bézier that can take over from this easing without a visible jump, if there is one."""
    bezier = nearest_bezier(easing)
    return bezier if abs(_amounts(bezier) - _amounts(easing)).max() < 0.04 else None


def through(t: Array, amounts: Array, tolerance: float) -> Polyline:
    """As few of these points as keep a line through them within `tolerance` of all."""
    kept = fewest_points(t, amounts, tolerance)
    points = np.stack([t[kept], amounts[kept].clip(*AMOUNT_LIMITS)], axis=1)
    return Polyline(points=points.round(6).tolist())


def mirrored(easing: Any) -> Easing:
    """The easing that retraces this one from its end: 1 − f(1 − t)."""
    if isinstance(easing, Bezier):
        x1, y1, x2, y2 = (round(1 - number, 6) for number in easing.bezier)
        return Bezier(bezier=(x2, min(y2, AMOUNT_LIMITS[1]), x1, min(y1, AMOUNT_LIMITS[1])))
    if isinstance(easing, Mix):
        return easing.changed(mix=tuple(map(mirrored, easing.mix)))
    if isinstance(easing, Crossfade):
        return easing.changed(crossfade=tuple(map(mirrored, easing.crossfade[::-1])))
    if isinstance(easing, str):
        inside = _T[1:-1]
        wanted = 1 - _amounts(easing, 1 - inside)
        twin = easing.replace("_in", "_out") if "_in" in easing else easing.replace("_out", "_in")
        for name in (easing, twin, *EASINGS):
            if name in EASINGS and np.allclose(_amounts(name, inside), wanted, atol=1e-6):
                return name
    t = np.linspace(0, 1, 2001)
    return through(t, 1 - _amounts(easing, 1 - t), tolerance=0.002)


def label(easing: Easing) -> str:
    if isinstance(easing, str):
        return re.sub(r"(\d)", r" \1", title(easing))
    return next((name for name, form in FORMS.items() if isinstance(easing, form)), "Custom")
