"""Visits or rewrites every value in a model, and in the models within it."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from ..errors import FieldPath
from .base import Model
from .describe import FieldSpec, describe

M = TypeVar("M", bound=Model)


def walk(model: Model, path: FieldPath = ()) -> Iterator[tuple[FieldPath, FieldSpec, Any]]:
    """Every value that is set in the model and in the models and parts within it."""
    for name, spec in describe(type(model)).items():
        value = getattr(model, name)
        items = enumerate(value or ()) if spec.many else [(None, value)]
        for index, item in items:
            if item is not None:
                here = (*path, name) if index is None else (*path, name, index)
                yield here, spec, item
                if spec.model:
                    yield from walk(item, here)


def rewrite(model: M, change: Callable[[FieldSpec, Any], Any]) -> M:
    """The model with `change` applied to every value that `walk` visits, innermost first."""
    changes = {}
    for name, spec in describe(type(model)).items():
        value = getattr(model, name)
        if value is None:
            continue
        old = tuple(value) if spec.many else (value,)
        new = tuple(change(spec, rewrite(item, change) if spec.model else item) for item in old)
        if new != old:
            changes[name] = new if spec.many else new[0]
    return model.changed(**changes) if changes else model


def map_images(model: M, change: Callable[[str], str]) -> M:
    """The model with `change` applied to each image path that is set."""
    return rewrite(model, lambda spec, v: change(v) if spec.kind == "image" and v else v)
