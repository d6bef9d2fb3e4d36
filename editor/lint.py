"""Advice about an effect that is valid but probably not what its author meant."""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine import Effect
from ..engine.errors import FieldPath
from ..engine.images import read_image
from ..engine.model.describe import walk


class Advice(NamedTuple):
    path: FieldPath
    message: str


def lint(effect: Effect) -> list[Advice]:
    return list(_missing_images(effect))


def _missing_images(effect: Effect) -> Iterator[Advice]:
    for path, spec, image in walk(effect):
        if spec.kind == "image" and (problem := read_image(effect.locate(image)).problem):
            yield Advice(path, problem)
