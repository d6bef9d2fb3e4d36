"""Which of a layer's fields can be bound to parameters, and the factors that result."""

from collections.abc import Mapping, Sequence

from ..behaviors import Behavior, Force
from ..model.colors import rgba
from ..model.directing import Binding, Parameter
from ..particles import factors
from .parts import running

RANGES = ("angle", "speed", "rotation", "spin", "lifetime", "radial_speed", "radius")
"""The values that are drawn at each birth."""
_ALPHA = factors.COLOR.stop - 1
_PLAIN_FIELDS: dict[str, Sequence[int]] = {
    "rate": [factors.RATE],
    "count": [factors.COUNT, factors.CHILDREN],
    "zone": [factors.ZONE],
    **{name: [factors.BIRTH_RANGES.start + place] for place, name in enumerate(RANGES)},
    "scale": [factors.SCALE],
    "alpha": [_ALPHA],
    "color": range(factors.COLOR.start, factors.COLOR.stop),
}
_MOST = 1e6
LEAST = {"rate": 0, "count": 0, "lifetime": 1e-4, "radius": 0, "alpha": 0}
"""The least multiplier that a binding can give each of these fields."""


def bindable_fields(behaviors: Sequence[Behavior]) -> dict[str, Sequence[int]]:
    """The fields of a layer with these behaviors, each with the factors that it sets."""
    fields = dict(_PLAIN_FIELDS)
    # One that is switched off can be bound, but has no factor.
    for force in (behavior for behavior in behaviors if isinstance(behavior, Force)):
        fields["strength"] = fields[f"{force.type}.strength"] = ()
    for place, behavior in enumerate(running(behaviors).values(), factors.STRENGTHS):
        if isinstance(behavior, Force):
            for name in ("strength", f"{behavior.type}.strength"):
                fields[name] = (*fields[name], place)
    return fields


class LayerBindings:
    """Works out one layer's factors from the values of the effect's parameters."""

    def __init__(
        self,
        bindings: Sequence[Binding],
        behaviors: Sequence[Behavior],
        parameters: Sequence[Parameter],
    ) -> None:
        fields, named = bindable_fields(behaviors), {each.name: each for each in parameters}
        self._bound = [(each, named[each.parameter], fields[each.field]) for each in bindings]
        self._count = factors.STRENGTHS + len(running(behaviors))
        self.parameters = {binding.parameter for binding in bindings}

    def factors(self, values: Mapping[str, float | str]) -> list[float]:
        """The layer's multipliers, in the order that `particles/factors.py` gives.

        A parameter that is not among `values` has its default.
        """
        result = [1.0] * self._count
        for binding, parameter, places in self._bound:
            value = values.get(parameter.name, parameter.default)
            if isinstance(value, str):
                amounts = rgba(value).tolist()
            else:
                share = (value - parameter.min) / (parameter.max - parameter.min)
                amount = binding.start + (binding.end - binding.start) * min(max(share, 0), 1)
                amounts = [max(amount, LEAST.get(binding.field, amount))] * len(places)
            for place, amount in zip(places, amounts, strict=True):
                result[place] = min(max(result[place] * amount, -_MOST), _MOST)
        return result
