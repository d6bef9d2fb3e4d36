"""Changes that a game makes to one playing copy, or to one burst."""

from typing import Any

from ..behaviors import Drag, Gravity
from ..counters import Rate
from ..errors import EffectError, brief, explained, unknown
from ..model.base import Part
from ..model.effect import Effect
from ..model.emitter import Emitter
from .births import RANGES
from .looks import BirthLook

_BIRTH = (*RANGES, "zone")
BIRTH_VALUES = (*_BIRTH, *BirthLook._fields)
"""These reach only new particles, and let a copy stay in its group."""
_FIXED = ("name", "max_particles", "sprite", "shape", "image", "space", "seed")
_LOOK = tuple(name for name in Emitter.model_fields["look"].default.fields() if name not in _FIXED)
_SHORTHANDS = ("rate", "gravity", "drag", "damping")
_CHANGEABLE = [
    name for name in (*Emitter.model_fields, *_LOOK, *_SHORTHANDS) if name not in (*_FIXED, "look")
]


def configured(emitter: Emitter, changes: dict[str, Any]) -> Emitter:
    """The emitter with flat `changes` merged in and the whole validated."""
    changes = dict(changes)
    if isinstance(changes.get("look"), dict):
        changes = changes.pop("look") | changes
    for name in changes:
        if name in _FIXED:
            raise EffectError("this is fixed once the effect is playing", (name,))
        if name not in _CHANGEABLE:
            raise EffectError(unknown("setting", name, _CHANGEABLE))
    shorthands = {name: changes.pop(name) for name in _SHORTHANDS if name in changes}
    with explained():
        look = {name: changes.pop(name) for name in _LOOK if name in changes}
        emitter = emitter.changed(**changes, look=emitter.look.changed(**look))
    for name, value in shorthands.items():
        with explained((name,)):
            emitter = _apply_shorthand(emitter, name, value)
    return emitter


def _apply_shorthand(emitter: Emitter, name: str, value: Any) -> Emitter:
    if name == "rate":
        return emitter.changed(counters=_with_first(emitter.counters, Rate, per_second=value))
    if name != "gravity":
        field = "strength" if name == "drag" else name
        return emitter.changed(behaviors=_with_first(emitter.behaviors, Drag, **{field: value}))
    if isinstance(value, list | tuple) and len(value) == 2:
        value = {"x": value[0], "y": value[1]}
    if not isinstance(value, dict):
        raise EffectError(f"{brief(value)} is not allowed: it should be (x, y)")
    return emitter.changed(behaviors=_with_first(emitter.behaviors, Gravity, **value))


def _with_first(parts: tuple[Part, ...], kind: type[Part], **fields: Any) -> tuple[Part, ...]:
    """Changes the first part of this kind, adding one if there is none."""
    for index, part in enumerate(parts):
        if isinstance(part, kind):
            return (*parts[:index], part.changed(**fields), *parts[index + 1 :])
    return (*parts, kind.model_validate(fields))


def for_burst(emitter: Emitter, changes: dict[str, Any]) -> Emitter:
    for name in changes:
        if name not in BIRTH_VALUES and name in (*_CHANGEABLE, *_FIXED):
            reason = f"a burst can change only birth values: {', '.join(BIRTH_VALUES)}"
            raise EffectError(reason, (name,))
    return configured(emitter, changes)


def step_rules(merged: Effect, base: Effect) -> Effect:
    """The merged effect with the base's birth values: what decides the copy's group."""

    def reverted(emitter: Emitter, original: Emitter) -> Emitter:
        look = emitter.look.model_copy(update=BirthLook.of(original.look)._asdict())
        births = {name: getattr(original, name) for name in _BIRTH}
        return emitter.model_copy(update=births | {"look": look})

    return merged.model_copy(
        update={"emitters": tuple(map(reverted, merged.emitters, base.emitters))}
    )
