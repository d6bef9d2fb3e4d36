"""Eases the attributes of any object over time."""

import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..errors import EffectError, brief, explained, unknown
from ..model.easing import Easing, ease, parse_easing
from .movable import LIMITS, Movable

_ROUNDINGS: dict[str, Callable[[float], float]] = {
    "round": lambda value: int(math.copysign(math.floor(abs(value) + 0.5), value)),
    "ceil": math.ceil,
    "floor": math.floor,
    "none": float,
}
_REPEATS = {"once": 1, "twice": 2, "thrice": 3, "forever": math.inf, "always": math.inf}
_SLACK = 1e-9  # 120 additions of 1/60 fall just short of 2


class Tween:
    """Eases attributes of `subject` from their present values to `targets`.

    With `follow`, each target names an attribute of that object, which is read at every update.
    Targets that are not numbers are set at once. `callback` gets the tween once, at the end.
    """

    def __init__(
        self,
        subject: object,
        targets: Mapping[str, Any],
        duration: float = 1.0,
        easing: Easing | dict[str, Any] | Callable[[float], float] = "linear",
        rounding: str = "round",
        repeat: int | str = 1,
        follow: object = None,
        callback: Callable[["Tween"], object] | None = None,
    ) -> None:
        if rounding not in _ROUNDINGS:
            raise EffectError(unknown("rounding", rounding, _ROUNDINGS))
        if not (_is_number(duration) and duration >= 0):
            reason = f"{brief(duration)} is not allowed: it should be 0 or more seconds"
            raise EffectError(reason, ("duration",))
        _require_attributes(subject, targets)
        if follow is not None:
            _require_attributes(follow, targets.values())
        with explained():
            self._easing = easing if callable(easing) else parse_easing(easing)
        self._subject = subject
        self._targets = dict(targets)
        self._duration = duration
        self._rounding = rounding
        self._repeats = _count_repeats(repeat)
        self._follow = follow
        self._callback = callback
        self._elapsed = 0.0
        self._finishing = False
        self.progress = 0.0
        """How far through the current repeat, from 0 to 1."""
        self.complete = False
        self.reset_start()
        for name, end in self._ends().items():
            if not self._is_eased(name, end):
                setattr(subject, name, end)

    def reset_start(self) -> "Tween":
        """Takes the subject's present values as the ones to ease from."""
        self._start = {name: getattr(self._subject, name) for name in self._targets}
        return self

    def finish_early(self) -> "Tween":
        """Ends the current repeat on the next update."""
        self._finishing = True
        return self

    def cancel(self) -> "Tween":
        """Stops where it is, without the callback."""
        self.complete = True
        return self

    def update(self, dt: float) -> bool:
        """Advances by `dt` seconds, and says whether any attribute changed."""
        if self.complete or not 0 <= dt < math.inf:
            return False
        self._elapsed += dt
        self._advance()
        changed = self._apply()
        if self.complete and self._callback:
            self._callback(self)
        return changed

    def _advance(self) -> None:
        if self._finishing or self._duration <= _SLACK:
            finished, self._elapsed, self._finishing = 1, 0.0, False
        else:
            finished = math.floor((self._elapsed + _SLACK) / self._duration)
            self._elapsed -= finished * self._duration
        self._repeats -= finished
        self.complete = self._repeats <= 0
        if self.complete or (finished and self._elapsed <= _SLACK):
            self.progress = 1.0
        elif self._elapsed > 0:
            self.progress = self._elapsed / self._duration

    def _apply(self) -> bool:
        easing = self._easing
        amount: Any = easing(self.progress) if callable(easing) else ease(easing, self.progress)
        changed = False
        for name, value in self._ends().items():
            if self._is_eased(name, value):
                value = self._start[name] * (1 - amount) + value * amount
                # Noise in the last digits must not tip ceil or floor over a whole number.
                exact = self._rounding == "none"
                value = _ROUNDINGS[self._rounding](value if exact else round(value, 9))
                if isinstance(self._subject, Movable) and name in LIMITS:
                    least, most = LIMITS[name]  # an easing may overshoot, as below a speed of 0
                    value = min(max(value, least), most)
            present = getattr(self._subject, name)
            if present is not value and np.any(present != value):
                setattr(self._subject, name, value)
                changed = True
        return changed

    def _ends(self) -> dict[str, Any]:
        if self._follow is None:
            return self._targets
        return {name: getattr(self._follow, source) for name, source in self._targets.items()}

    def _is_eased(self, name: str, end: object) -> bool:
        return _is_number(self._start[name]) and _is_number(end)


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _require_attributes(owner: object, names: Iterable[object]) -> None:
    for name in names:
        if not isinstance(name, str) or not hasattr(owner, name):
            known = (attribute for attribute in dir(owner) if not attribute.startswith("_"))
            raise EffectError(unknown("attribute", name, known))


def _count_repeats(repeat: int | str) -> float:
    if isinstance(repeat, str):
        if repeat not in _REPEATS:
            raise EffectError(unknown("repeat", repeat, _REPEATS))
        return _REPEATS[repeat]
    if not isinstance(repeat, Integral) or repeat < 1:
        raise EffectError(f"{brief(repeat)} is not allowed: it should be 1 or more", ("repeat",))
    return repeat
