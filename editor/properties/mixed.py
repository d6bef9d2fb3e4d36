"""Tells whether the values that several layers have for one field can be shown as one."""

from collections.abc import Sequence
from typing import Any

from ...engine.model.base import Model
from ...engine.model.colors import PAINT_FORMS, Gradient
from ...engine.model.easing import EASING_FORMS
from ...engine.model.sprite import Sprite
from ...engine.model.values import VALUE_FORMS

_SHOWN_WHOLE = (Gradient, *PAINT_FORMS.values(), *VALUE_FORMS.values(), *EASING_FORMS.values())


def differ(values: Sequence[Any]) -> bool:
    """Whether a field's row should show as mixed. Nested fields have rows of their own."""
    first, *others = map(_shown, values)
    return any(other != first for other in others)


def _shown(value: Any) -> Any:
    if isinstance(value, Sprite):
        return value.shape, value.image, value.images
    return (
        type(value) if isinstance(value, Model) and not isinstance(value, _SHOWN_WHOLE) else value
    )
