"""What a model's declaration says about each field, for the inspector, the schema and the docs."""

import ast
import inspect
import math
import sys
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from .base import Model, Part
from .fields import RARE, Kind, Section, Slider

_Mark = TypeVar("_Mark")
_PLAIN_KINDS = {bool: "switch", int: "integer", float: "number", str: "text"}


@dataclass(frozen=True)
class FieldSpec:
    """What one field's annotation, default and marks declare."""

    name: str
    kind: str
    """switch, integer, number, text, choice, model, part or other, or the name of a `Kind`:
    range, value, size, color, shade, paint, easing, layer, image, points, setting, trigger,
    parameter, bound_field."""
    default: Any
    required: bool
    optional: bool
    """Whether `None` is allowed."""
    many: bool
    """Whether the field is a list of its kind."""
    rare: bool
    """Whether it is marked `RARE`."""
    section: str
    """The title of the section that this field starts, if it starts one."""
    slider: Slider | None
    choices: tuple[Any, ...]
    model: Any
    """The class of a model, or the family of a part."""

    @property
    def label(self) -> str:
        return title(self.name)


def title(name: str) -> str:
    """A field's or a type's name as a label: "max_particles" is "Max particles"."""
    return name.replace("_", " ").capitalize()


@cache
def describe(model: type[Model]) -> dict[str, FieldSpec]:
    """The model's fields, in declared order."""
    return {name: _describe_field(name, field) for name, field in model.model_fields.items()}


def _describe_field(name: str, field: FieldInfo) -> FieldSpec:
    """Unwraps `Annotated`, `| None` and lists from a field's type, collecting its marks."""
    annotation: Any = field.annotation
    marks = list(field.metadata)
    optional = many = False
    while not (kind := _first(marks, Kind)):
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            marks += arguments[1:]
        elif origin in (Union, UnionType) and arguments[1:] == (NoneType,):
            optional = True
        elif origin is list or (origin is tuple and arguments[1:] == (...,)):
            many = True
        else:
            break
        annotation = arguments[0]
    choices = get_args(annotation) if get_origin(annotation) is Literal else ()
    model = annotation if inspect.isclass(annotation) and issubclass(annotation, Model) else None
    if kind:
        kind_name = kind.name
    elif model:
        kind_name = "part" if issubclass(model, Part) else "model"
    else:
        kind_name = "choice" if choices else _PLAIN_KINDS.get(annotation, "other")
    section = _first(marks, Section)
    return FieldSpec(
        name=name,
        kind=kind_name,
        default=None if field.is_required() else field.get_default(call_default_factory=True),
        required=field.is_required(),
        optional=optional,
        many=many,
        rare=RARE in marks,
        section=section.title if section else "",
        slider=_slider(marks, whole=annotation is int),
        choices=choices,
        model=model,
    )


def _slider(marks: list[Any], whole: bool) -> Slider | None:
    """The field's slider, kept within any bounds that a plain `Field(ge=, le=)` sets."""
    rules = marks + [rule for m in marks if isinstance(m, FieldInfo) for rule in m.metadata]
    gap = 1 if whole else 1e-6
    lows = [rule.ge for rule in rules if getattr(rule, "ge", None) is not None]
    lows += [rule.gt + gap for rule in rules if getattr(rule, "gt", None) is not None]
    highs = [rule.le for rule in rules if getattr(rule, "le", None) is not None]
    highs += [rule.lt - gap for rule in rules if getattr(rule, "lt", None) is not None]
    slider = _first(marks, Slider)
    if not lows and not highs:
        return slider
    low, high = max(lows, default=-math.inf), min(highs, default=math.inf)
    if slider is None:
        useful = (low if lows else high - 100, high if highs else low + 100)
        return Slider(*useful, limits=(low if lows else -1e6, high if highs else 1e6))
    low, high = max(low, slider.limits[0]), min(high, slider.limits[1])
    return replace(
        slider, low=max(slider.low, low), high=min(slider.high, high), limits=(low, high)
    )


def _first(marks: list[Any], kind: type[_Mark]) -> _Mark | None:
    return next((mark for mark in marks if isinstance(mark, kind)), None)


def summary(model: type[Model]) -> str:
    """The first paragraph of the class's docstring, on one line."""
    return " ".join(inspect.cleandoc(model.__doc__ or "").split("\n\n")[0].split())


def field_help(model: type[Model], name: str) -> str:
    """The docstring under a field. It is read on demand, since a frozen game has no source."""
    for owner in model.__mro__:
        declares = name in inspect.get_annotations(owner)
        if declares and (text := _docstrings(owner.__module__).get((owner.__name__, name))):
            return text
    return model.model_fields[name].description or ""


@cache
def _docstrings(module: str) -> dict[tuple[str, str], str]:
    """The docstring under each field that a module's source declares, by class and field."""
    try:
        tree = ast.parse(inspect.getsource(sys.modules[module]))
    except (OSError, TypeError, KeyError):
        return {}
    return {
        (owner.name, ast.unparse(field.target)): " ".join(str(text.value.value).split())
        for owner in ast.walk(tree)
        if isinstance(owner, ast.ClassDef)
        for field, text in pairwise(owner.body)
        if isinstance(field, ast.AnnAssign)
        and isinstance(text, ast.Expr)
        and isinstance(text.value, ast.Constant)
    }
