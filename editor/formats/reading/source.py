"""The file being imported, and a careful view of the values in it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ....engine import EffectError, limits
from ....engine.errors import FieldPath, brief, path_text, unknown
from ..curves import Span, span
from ..notes import Notes
from .pictures import Pictures

SHORTEST_LIFE = 1e-4
_LARGEST = 1e9
_MOST_UNKNOWN = 20
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?f?", re.IGNORECASE)


class NotAnEffect(EffectError):
    """A sound file of another kind, such as a sprite sheet's atlas."""


@dataclass
class Source:
    path: Path
    flip_y: bool = False
    """Reads a .pex file with its y axis the other way up."""
    pixels_per_unit: float | None = None
    """For a libGDX file. Without it the reader guesses, and may set `other_pixels_per_unit`."""
    other_pixels_per_unit: float | None = None

    def __post_init__(self) -> None:
        self.name = self.path.stem[:200].encode(errors="replace").decode() or "particles"
        self.notes = Notes(self.name)
        self.pictures = Pictures(self.path.parent, self.notes)
        self.other_files: list[Path] = []
        """What a reader has read apart from images, and so no output may replace."""


def as_number(value: Any) -> float | None:
    """A number, or text that spells one with a point or a comma."""
    if isinstance(value, str) and len(value) < 100 and _NUMBER.fullmatch(value.strip()):
        return float(value.strip().replace(",", ".").rstrip("fF"))
    return value if isinstance(value, int | float) else None


class Fields:
    """An object from a foreign file. A bad value is refused by name, and unread keys are noted."""

    def __init__(self, data: Any, path: FieldPath = ()) -> None:
        self.path = path
        if not isinstance(data, dict):
            raise EffectError(f"{brief(data)} is not allowed: it should be an object", path)
        self.data: dict[str, Any] = data
        self._asked: set[str] = set()
        self._children: dict[str, list[Fields]] = {}

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None

    def get(self, key: str) -> Any:
        self._asked.add(key)
        return self.data.get(key)

    def refuse(self, key: str, allowed: str) -> EffectError:
        if key in self:
            reason = f"{brief(self.get(key))} is not allowed: it should be {allowed}"
        else:
            reason = f"it is missing, and should be {allowed}"
        return EffectError(reason, (*self.path, key))

    def number(self, key: str, default: float | None = 0.0) -> float:
        """Without a default, the key is required."""
        number = as_number(self.get(key)) if key in self else default
        if number is None or not abs(number) <= _LARGEST:
            raise self.refuse(key, f"a number within ±{_LARGEST:g}")
        return float(number)

    def between(self, low: str = "min", high: str = "max") -> Span:
        """Every runtime draws between the two, whichever is larger."""
        return span(self.number(low), self.number(high))

    def switch(self, key: str) -> bool:
        value = self.get(key)
        if isinstance(value, str):
            return value.strip().lower() in ("true", "yes") or bool(as_number(value))
        return bool(value)

    def text(self, key: str) -> str:
        if not isinstance(value := self.get(key), str | None):
            raise self.refuse(key, "text")
        return (value or "").strip()

    def choice(self, key: str, choices: Iterable[str], default: str = "") -> str:
        value, choices = self.text(key) or default, list(choices)
        if not value:
            raise self.refuse(key, f"one of: {', '.join(choices)}")
        if value not in choices:
            raise EffectError(unknown("value", value, choices), (*self.path, key))
        return value

    def items(self, key: str) -> list[Any]:
        value = self.get(key)
        if not isinstance(value, list) or not 1 <= len(value) <= limits.KEYS:
            raise self.refuse(key, f"a list of 1 to {limits.KEYS} items")
        return value

    def child(self, key: str) -> "Fields":
        """A missing object reads as an empty one."""
        if key not in self._children:
            self._children[key] = [Fields(self.get(key) or {}, (*self.path, key))]
        return self._children[key][0]

    def children(self, key: str) -> list["Fields"]:
        items = enumerate(self.items(key))
        self._children[key] = [Fields(item, (*self.path, key, index)) for index, item in items]
        return self._children[key]

    def ignore(self, *keys: str) -> None:
        """Marks keys that are known, and do not affect how the effect plays."""
        self._asked.update(keys)

    def note_unknown(self, notes: Notes) -> None:
        known = {key.lower(): key for key in sorted(self._asked)}
        for key in [key for key in self.data if key not in self._asked][:_MOST_UNKNOWN]:
            notes.dropped(path_text((*self.path, str(key)[:60])), misspelled("key", key, known))
        for children in self._children.values():
            for child in children:
                child.note_unknown(notes)


def misspelled(noun: str, name: str, known: dict[str, str]) -> str:
    """Like `unknown`, for names in mixed case. `known` maps lower case to the right spelling."""
    hint = unknown(noun, name, known).partition(" Choose from")[0]
    return re.sub(r"(?<=mean ')\w+", lambda match: known.get(match[0], match[0]), hint)


def note_silence(notes: Notes, field: str, reason: str) -> None:
    """Says why a layer that was read correctly shows nothing."""
    notes.dropped(field, f"nothing is emitted: {reason}")


def life_span(ends: Span) -> Span:
    return max(ends[0], SHORTEST_LIFE), max(ends[1], SHORTEST_LIFE)


def showing_time(lifetime: Span) -> float:
    """A cycle for an endless stream: long enough for the timeline to show it in full flow."""
    return float(min(max(round(lifetime[1] + 0.5), 1), 10))
