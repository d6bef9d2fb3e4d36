"""What a form needs to know of each field, including those that declare no slider."""

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, get_args, get_origin

from pydantic import create_model

from ..engine.model.base import Model, Part
from ..engine.model.describe import FieldSpec, describe, field_help, title
from ..engine.model.fields import Slider

NUMERIC = ("integer", "number", "range", "value", "size")
_ITEM_LABELS = {2: ("First", "Second")}
_RARE_WORDS = 4
"""A search this long also looks in the help, so that "opacity" finds alpha."""


@dataclass(frozen=True, kw_only=True)
class Field(FieldSpec):
    owner: type[Model]
    caption: str
    scale: Slider
    """The declared slider, or else one worked out from the field's limits and default."""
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
    scale = spec.slider or _implied_slider(spec, declared.metadata)
    field = Field(**vars(spec), owner=owner, caption=spec.label, scale=scale)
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


def _implied_slider(spec: FieldSpec, marks: list[Any]) -> Slider:
    def bound(names: tuple[str, str], otherwise: float) -> float:
        found = (getattr(mark, name, None) for mark in marks for name in names)
        return next((number for number in found if isinstance(number, int | float)), otherwise)

    least, most = bound(("ge", "gt"), -math.inf), bound(("le", "lt"), math.inf)
    usual = spec.default if isinstance(spec.default, int | float) else 0
    reach = 4 * abs(usual) or 100
    low = least if math.isfinite(least) else min(most - reach, 0 if usual > 0 else -reach)
    high = most if math.isfinite(most) else max(least + reach, reach)
    return Slider(low, max(high, low + 1e-6), limits=(least, most))


def nested_fields(field: Field, model: type[Model]) -> dict[str, Field]:
    """The fields of a value of `field`. A ramp's ends take on its slider, and a default's
    settings are what the nested fields reset to."""
    nested = dict(fields_of(model))
    for name, inner in nested.items():
        if field.kind == "value" and inner.slider is None:
            nested[name] = replace(inner, scale=field.scale)
        elif field.model and type(field.default) is model:
            nested[name] = replace(inner, default=getattr(field.default, name))
    return nested


def names(query: str, field: Field) -> bool:
    """Whether a search, in lower case, is for this field itself."""
    in_help = len(query) >= _RARE_WORDS and f" {query}" in f" {field.help.casefold()}"
    return query in field.label.casefold() or query in field.name or in_help


def names_part(query: str, value: Any) -> bool:
    return isinstance(value, Part) and query in title(value.type).casefold()


def holds(query: str, value: Any) -> bool:
    """Whether a search is for something within this value."""
    if isinstance(value, tuple | list):
        return any(holds(query, item) for item in value)
    if not isinstance(value, Model):
        return False
    return names_part(query, value) or any(
        names(query, field) or (field.model and holds(query, getattr(value, name)))
        for name, field in fields_of(type(value)).items()
    )
