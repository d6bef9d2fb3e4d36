"""What a form needs to know of each field, including those that declare no slider."""

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, get_args, get_origin

from pydantic import create_model

from ...engine import Effect, EffectError, Emitter
from ...engine.errors import FieldPath
from ...engine.model.base import Model, Part
from ...engine.model.describe import FieldSpec, describe, field_help, title
from ...engine.model.fields import Slider
from ..edits import get_at

NUMERIC = ("integer", "number", "range", "value", "size")
_ITEM_LABELS = {2: ("First", "Second")}


@dataclass(frozen=True, kw_only=True)
class Field(FieldSpec):
    owner: type[Model]
    caption: str
    scale: Slider
    """The declared slider, or else one that suits the default."""
    items: tuple["Field", ...] = ()
    """The members of a field of kind "tuple"."""

    @property
    def label(self) -> str:
        return self.caption

    @property
    def help(self) -> str:
        return field_help(self.owner, self.name)

    def item(self, caption: str = "") -> "Field":
        """One member of a list of this field's kind."""
        return replace(self, many=False, optional=False, required=True, caption=caption)


@cache
def fields_of(model: type[Model]) -> dict[str, Field]:
    hidden = ("type",) if issubclass(model, Part) else ()
    return {
        name: _field(model, spec) for name, spec in describe(model).items() if name not in hidden
    }


def _field(owner: type[Model], spec: FieldSpec) -> Field:
    declared = owner.model_fields[spec.name]
    scale = spec.slider or _implied_slider(spec.default)
    field = Field(**vars(spec), owner=owner, caption=_caption(owner, spec.name), scale=scale)
    members = get_args(declared.annotation)
    if spec.kind != "other" or spec.optional:
        return field
    if spec.many and get_origin(members[0]) is tuple:
        pair = _members(field, get_args(members[0]))
        if [item.kind for item in pair] == ["number", "number"]:
            return replace(field, kind="points", many=False)
    elif not spec.many and get_origin(declared.annotation) is tuple and members:
        return replace(field, kind="tuple", items=_members(field, members))
    return field


def _members(field: Field, annotations: tuple[Any, ...]) -> tuple[Field, ...]:
    if ... in annotations:
        return ()
    declared: dict[str, Any] = {f"item_{i}": (kind, ...) for i, kind in enumerate(annotations)}
    items = fields_of(create_model("Members", __base__=Model, **declared)).values()
    labels = _ITEM_LABELS.get(len(items)) or [f"Item {i + 1}" for i in range(len(items))]
    if field.name == "bezier":
        labels = ("X1", "Y1", "X2", "Y2")
    return tuple(
        replace(item, owner=field.owner, name=field.name, caption=label)
        for item, label in zip(items, labels, strict=True)
    )


def _implied_slider(default: Any) -> Slider:
    usual = default if isinstance(default, int | float) else 0
    reach = 4 * abs(usual) or 100
    return Slider(0 if usual > 0 else -reach, reach, limits=(-math.inf, math.inf))


def nested_fields(field: Field, model: type[Model]) -> dict[str, Field]:
    """The fields of a model that is the value of `field`.

    A ramp's ends use the outer field's slider. If the outer default is such a model, its values are
    the nested fields' defaults.
    """
    nested = dict(fields_of(model))
    for name, inner in nested.items():
        if field.kind == "value" and inner.slider is None:
            nested[name] = replace(inner, scale=field.scale)
        elif field.model and type(field.default) is model:
            nested[name] = replace(inner, default=getattr(field.default, name))
    return nested


def field_of(effect: Effect, path: FieldPath) -> Field:
    """The field that a path ends in. Raises `LookupError` if the effect has nothing there."""
    node: Any = effect
    field: Field | None = None
    for key in path:
        if isinstance(key, str):
            if not isinstance(node, Model):
                raise KeyError(path)
            nested = nested_fields(field, type(node)) if field else fields_of(type(node))
            field, node = nested[key], getattr(node, key)
        elif field and isinstance(node, tuple | list):
            field, node = field.items[key] if field.items else field.item(field.label), node[key]
        else:
            raise KeyError(path)
    if field is None:
        raise KeyError(path)
    return field


def in_words(effect: Effect, error: EffectError) -> str:
    """The error with its field named as the inspector names it, and not as the file does."""
    return ": ".join(filter(None, (path_in_words(effect, error.path), error.reason)))


def path_in_words(node: Any, path: FieldPath) -> str:
    words: list[str] = []
    for key in path:
        owner = node
        try:
            node = get_at(node, (key,))
        except (AttributeError, LookupError, TypeError):
            break  # the rest is within the value that was refused
        if isinstance(key, str):
            words.append(_caption(type(owner), key))
        elif isinstance(node, Emitter | Part):
            words[-1] = node.name if isinstance(node, Emitter) else title(node.type)
    return " > ".join(words)


def _caption(owner: type, name: str) -> str:
    # A layer's position comes right under its zone's, and the two must not look alike.
    return f"Layer {title(name)}" if owner is Emitter and name in ("x", "y") else title(name)
