"""Lists a layer's curves, gradients and easings, for the curve panel."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...engine.errors import FieldPath
from ...engine.model.base import Model, Part
from ...engine.model.colors import Between, Channels, Palette
from ...engine.model.describe import title
from .fields import Field, fields_of
from .relevance import STRIPS, unused_fields

_CURVE_KINDS = ("value", "paint", "shade", "easing")


class CurveEntry(NamedTuple):
    """A value that the curve panel can edit."""

    path: FieldPath
    label: str
    field: Field
    value: Any

    @property
    def varies(self) -> bool:
        return isinstance(self.value, Model) or self.field.kind == "easing"


def curve_entries(model: Model, path: FieldPath, owner: str = "") -> Iterator[CurveEntry]:
    """Every curve, gradient and easing in a model, and every value that could become one."""
    unused = unused_fields(model)
    for name, field in fields_of(type(model)).items():
        if name in unused:
            continue
        value, label = getattr(model, name), f"{owner} {field.label}".strip().capitalize()
        members = enumerate(value or ()) if field.many or field.items else [(None, value)]
        for index, item in members:
            here = (*path, name) if index is None else (*path, name, index)
            inner = field.items[index or 0] if field.items else field
            if isinstance(item, Between | Channels):
                yield from curve_entries(item, here, label)
            elif field.model and item is not None:
                part = item.type if isinstance(item, Part) else name.removesuffix("s")
                part = f"{owner} {part}" if path[-1] in STRIPS else part
                yield from curve_entries(item, here, "" if name == "look" else title(part))
            elif inner.kind in _CURVE_KINDS and not (item is None or isinstance(item, Palette)):
                yield CurveEntry(
                    here, f"{owner} {(index or 0) + 1}" if field.items else label, inner, item
                )
