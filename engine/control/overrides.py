"""Changes that a game makes to one playing copy, or to one burst."""

from collections.abc import Sized
from functools import cache
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from ..behaviors import Drag, Gravity
from ..counters import Rate
from ..effects.bindings import RANGES, bindable_fields
from ..effects.emitter import Emitter
from ..effects.parts import scoped
from ..errors import EffectError, brief, explained, unknown
from ..model.base import Part
from ..model.look import Look
from ..particles.looks import BirthLook
from .arguments import checked_color

_BIRTH = (*RANGES, "zone")
BIRTH_VALUES = (*_BIRTH, *BirthLook._fields)
"""These reach only new particles, and let a copy stay in its group."""
_BIRTH_LOOK = set(BirthLook._fields)
_FIXED = ("name", "max_particles", "sprite", "shape", "image", "space", "seed")
_LOOK = tuple(name for name in Emitter.model_fields["look"].default.fields() if name not in _FIXED)
_SHORTHANDS = ("rate", "gravity", "drag", "damping")
_CHANGEABLE = [
    name for name in (*Emitter.model_fields, *_LOOK, *_SHORTHANDS) if name not in (*_FIXED, "look")
]


def settings_from(changes: dict[str, Any]) -> dict[str, Any]:
    """Checks the names of a game's changes, and returns them as plain data.

    The fields of a `look` among them move up beside the rest.
    """
    settings = {name: _as_written(name, value) for name, value in changes.items()}
    if isinstance(settings.get("look"), dict):
        settings = settings.pop("look") | settings
    for name in settings:
        if name in _FIXED:
            raise EffectError("this is fixed once the effect is playing", (name,))
        if name not in _CHANGEABLE:
            raise EffectError(unknown("setting", name, _CHANGEABLE))
    gravity = settings.get("gravity")
    if isinstance(gravity, list) and len(gravity) == 2:
        settings["gravity"] = {"x": gravity[0], "y": gravity[1]}
    return settings


def configured(emitter: Emitter, settings: dict[str, Any]) -> Emitter:
    """The emitter with these settings merged in and the whole validated."""
    if settings.keys() <= _BIRTH_LOOK:
        return _with_birth_look(emitter, settings)
    if emitter.bindings and "behaviors" in settings and "bindings" not in settings:
        # A force that is taken away takes its bindings with it.
        changed = configured(emitter.model_copy(update={"bindings": ()}), settings)
        fields = bindable_fields(changed.behaviors)
        return changed.changed(bindings=[b for b in emitter.bindings if b.field in fields])
    changes = dict(settings)
    shorthands = {name: changes.pop(name) for name in _SHORTHANDS if name in changes}
    with explained():
        if look := {name: changes.pop(name) for name in _LOOK if name in changes}:
            changes["look"] = emitter.look.changed(**look)
        emitter = emitter.changed(**changes) if changes else emitter
    for name, value in shorthands.items():
        with explained((name,)):
            emitter = _apply_shorthand(emitter, name, value)
    return emitter


def _with_birth_look(emitter: Emitter, settings: dict[str, Any]) -> Emitter:
    """A quick `configured` for scale, alpha and color, which a game may set in every frame.

    It validates only those fields, since no rule ties them to others.
    """
    values = {}
    for name, value in settings.items():
        with explained((name,)):
            values[name] = _look_field(name).validate_python(value)
    return emitter.model_copy(update={"look": emitter.look.model_copy(update=values)})


@cache
def _look_field(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(Look.model_fields[name].rebuild_annotation())


def _as_written(name: str, value: Any) -> Any:
    """Converts a game's own vector, array or color to the form that a file would have."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, str | dict) or not isinstance(value, Sized):
        return detached(value)
    return checked_color(name, value) if name == "color" else detached(list(value))  # pyright: ignore[reportArgumentType]


def detached(value: Any) -> Any:
    """A deep copy of any lists and dictionaries, so that the game cannot change them later."""
    if isinstance(value, dict):
        return {key: detached(item) for key, item in value.items()}
    return [detached(item) for item in value] if isinstance(value, list) else value


def _apply_shorthand(emitter: Emitter, name: str, value: Any) -> Emitter:
    if name == "rate":
        return emitter.changed(counters=_with_first(emitter.counters, Rate, per_second=value))
    if name != "gravity":
        field = "strength" if name == "drag" else name
        return emitter.changed(behaviors=_with_first(emitter.behaviors, Drag, **{field: value}))
    if not isinstance(value, dict):
        raise EffectError(f"{brief(value)} is not allowed: it should be (x, y)")
    return emitter.changed(behaviors=_with_first(emitter.behaviors, Gravity, **value))


def _with_first(parts: tuple[Part, ...], kind: type[Part], **fields: Any) -> tuple[Part, ...]:
    """Changes the first part of this kind, adding one if there is none."""
    for index, part in enumerate(parts):
        if type(part) is kind:
            return (*parts[:index], part.changed(**fields), *parts[index + 1 :])
    return (*parts, kind.model_validate(fields))


def for_burst(emitter: Emitter, changes: dict[str, Any]) -> Emitter:
    """The emitter with one burst's changes, which may only be to birth values."""
    for name in changes:
        if name not in BIRTH_VALUES and name in (*_CHANGEABLE, *_FIXED):
            reason = f"a burst can change only birth values: {', '.join(BIRTH_VALUES)}"
            raise EffectError(reason, (name,))
    return configured(emitter, settings_from(changes))


def has_rate(emitter: Emitter) -> bool:
    return any(type(counter) is Rate for counter in emitter.counters)


def is_per_copy(emitter: Emitter, changes: dict[str, Any]) -> bool:
    """Whether a copy can make these changes without leaving its group."""
    return all(name in BIRTH_VALUES or (name == "rate" and has_rate(emitter)) for name in changes)


def shared_part(emitter: Emitter, original: Emitter) -> Emitter:
    """The emitter with its birth values and rates set back to the original's.

    Each copy holds those for itself, so what is left is what a group must share.
    """
    rates = {
        scope: counter for scope, counter in scoped(original.counters) if type(counter) is Rate
    }
    counters = tuple(
        counter.changed(per_second=rates[scope].per_second if scope in rates else 0)
        if type(counter) is Rate
        else counter
        for scope, counter in scoped(emitter.counters)
    )
    look = emitter.look.model_copy(update=BirthLook.of(original.look)._asdict())
    births = {name: getattr(original, name) for name in _BIRTH}
    return emitter.model_copy(update=births | {"look": look, "counters": counters})
