"""What a game can direct in an effect: parameters, triggers, markers and a target."""

from typing import Annotated, Any, Self, TypeAlias

from pydantic import Field, model_validator

from ..errors import EffectError, brief
from .base import Model
from .colors import parse_color
from .fields import RARE, Kind, Offset, Slider, Time, parse_text
from .values import parse_numbers

STOP = "stop"
"""The trigger that `Copy.stop` fires."""

Name: TypeAlias = Annotated[str, Field(min_length=1, max_length=200)]
TriggerName: TypeAlias = Annotated[str, Kind("trigger", parse_text)]
"""Any name, or "" for none. A trigger exists by being named in a layer."""
_Limit: TypeAlias = Annotated[float, Slider(0, 10)]
_Factor: TypeAlias = Annotated[float, Slider(0, 3, "×", (-1000, 1000))]


def _parse_setting(given: Any) -> float | str:
    if isinstance(given, str):
        return parse_color(given)
    number = parse_numbers(given, "a number or a color")
    if isinstance(number, tuple):
        raise ValueError(f"{brief(given)} is not allowed: it should be a number or a color")
    return number


class Parameter(Model):
    """A number or a color that a game sets for each playing copy. Layers bind fields to it."""

    name: Name
    """What the game calls it."""
    default: Annotated[float | str, Kind("setting", _parse_setting)] = 1.0
    """Its value until the game sets one. A color here makes it a color parameter."""
    min: Annotated[_Limit, RARE] = 0.0
    """The lowest value that the game can set, for a number."""
    max: Annotated[_Limit, RARE] = 1.0
    """The highest value that the game can set, for a number."""

    @property
    def is_color(self) -> bool:
        return isinstance(self.default, str)

    @model_validator(mode="after")
    def _check_range(self) -> Self:
        if self.max <= self.min:
            reason = f"{self.max:g} is not allowed: it should be more than min, {self.min:g}"
            raise EffectError(reason, ("max",))
        if not isinstance(self.default, str) and not self.min <= self.default <= self.max:
            allowed = f"from min to max, {self.min:g} to {self.max:g}"
            raise EffectError(
                f"{self.default:g} is not allowed: it should be {allowed}", ("default",)
            )
        return self


class Binding(Model):
    """Ties one of a layer's fields to a parameter. A number multiplies it, and a color tints."""

    parameter: Annotated[str, Kind("parameter", parse_text)]
    """The parameter's name."""
    field: Annotated[str, Kind("bound_field", parse_text)]
    """`rate`, `count`, `zone`, `angle`, `speed`, `rotation`, `spin`, `lifetime`, `radial_speed`,
    `radius`, `scale`, `alpha`, `color`, the `strength` of every force, or that of one type, such as
    `wind.strength`."""
    start: _Factor = 0.0
    """The multiplier when the parameter is at its min."""
    end: _Factor = 1.0
    """The multiplier when the parameter is at its max."""


class Marker(Model):
    """A time in each cycle at which the game gets an event, to play a sound or deal damage."""

    name: Name
    """The event's name."""
    time: Time = 0.0
    """When it is, from the start of the cycle."""


class Cue(Model):
    """A trigger that the editor, `render` and `bake` fire at a set time. Games ignore it."""

    trigger: TriggerName = STOP
    """The trigger's name, or `stop`."""
    time: Time = 1.0
    """When it fires, from the start of the effect."""


class Target(Model):
    """The target to use until the game sets one, relative to where the effect is played."""

    x: Offset = 200.0
    """The target's distance to the right."""
    y: Offset = 0.0
    """The target's distance down."""
