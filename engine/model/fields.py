"""Marks that a field carries in `Annotated`. Validation, the inspector and the docs read them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

from pydantic import Field, GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from .. import limits
from ..errors import brief


@dataclass(frozen=True)
class Slider:
    """The useful range of a number. Typing may go beyond it, as far as `limits`."""

    low: float
    high: float
    unit: str = ""
    limits: tuple[float, float] = (-1e6, 1e6)

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return core_schema.no_info_wrap_validator_function(self._check, handler(source))

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        return {"minimum": self.limits[0], "maximum": self.limits[1]} | handler(schema)

    def _check(self, given: Any, validate: Callable[[Any], Any]) -> Any:
        if isinstance(given, bool):
            raise ValueError(f"{brief(given)} is not allowed: it should be a number")
        value = validate(given)
        low, high = self.limits
        for number in _numbers(value):
            if not low <= number <= high:
                allowed = f"from {low:.10g} to {high:.10g} {self.unit}".strip()
                shown = f"{number:.10g}" if isinstance(number, float) else brief(number)
                raise ValueError(f"{shown} is not allowed: it should be {allowed}")
        return value


def _numbers(value: Any) -> Iterator[float]:
    """Every number in a value: itself, a pair's two, or the ends and keys of a ramp or curve."""
    if isinstance(value, int | float):
        yield value
    elif value is not None:
        for item in value if isinstance(value, tuple | list) else value.ranges():
            yield from _numbers(item)


@dataclass(frozen=True)
class Rare:
    """Folded away in the inspector, and left out of the file while at its default."""


@dataclass(frozen=True)
class Section:
    """Starts a titled group of fields in the inspector."""

    title: str


@dataclass(frozen=True)
class Kind:
    """A value with its own written forms, read by `parse`, and its own inspector control."""

    name: str
    parse: Callable[[Any], Any]

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.parse)

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        return {"x-kind": self.name}  # `json_schema` turns this into a reference


def at_most(count: int, least: int | None = None) -> Any:
    """Limits a list's length. Validation stops at the first bad item, since errors are slow."""
    return Field(min_length=least, max_length=count, fail_fast=True)


def parse_text(given: Any) -> str:
    if not isinstance(given, str):
        raise ValueError(f"{brief(given)} is not allowed: it should be text")
    if not given.isascii() and given.encode(errors="replace").decode() != given:
        raise ValueError(f"{brief(given)} is not allowed: it holds half of a Unicode character")
    return given


def _parse_image(given: Any) -> str:
    text = parse_text(given)
    if text.startswith("data:"):
        return text
    if any(character < " " for character in text[:4096]):
        raise ValueError(f"{brief(text)} is not allowed: write a backslash as \\\\, or use /")
    if "://" in text or len(text) > 4096:
        raise ValueError(f"{brief(text)} is not allowed: it should be the path of an image file")
    return text.replace("\\", "/")


RARE = Rare()
_DISTANCE = (-limits.PIXELS, limits.PIXELS)

LayerName: TypeAlias = Annotated[str, Kind("layer", parse_text)]
"""The name of another layer of the same effect, or "" for none yet."""
ImagePath: TypeAlias = Annotated[str, Kind("image", _parse_image)]
"""A path relative to the effect file, or an embedded `data:` image."""
Offset: TypeAlias = Annotated[float, Slider(-300, 300, "px", _DISTANCE)]
Length: TypeAlias = Annotated[float, Slider(0, 400, "px", (0, limits.PIXELS))]
Fraction: TypeAlias = Annotated[float, Slider(0, 1, limits=(0, 1))]
Time: TypeAlias = Annotated[float, Slider(0, 5, "s", (0, limits.SECONDS))]
ANGLE = Slider(-180, 180, "°", (-limits.DEGREES, limits.DEGREES))
