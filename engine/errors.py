"""The error that bad effect data raises, and how its message is worded."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from reprlib import Repr
from typing import TypeAlias

from pydantic import ValidationError
from pydantic_core import ErrorDetails

FieldPath: TypeAlias = tuple[str | int, ...]

_brief = Repr()
_brief.maxstring = 60
_brief.maxlevel = 2
_EXPECTED = {
    "bool": "true or false",
    "float": "a number",
    "int": "a whole number",
    "list": "a list",
    "model": "an object",
    "string_type": "text",
    "tuple": "a list",
}


class EffectError(ValueError):
    """Names the file, the field's path, the value and what is allowed."""

    def __init__(self, reason: str, path: FieldPath = (), file: object = None) -> None:
        self.reason = reason
        self.path = path
        self.file = file
        super().__init__(": ".join(str(part) for part in (file, path_text(path), reason) if part))


def path_text(path: FieldPath) -> str:
    """Writes a path as messages show it: ("emitters", 0, "speed") is emitters[0].speed."""
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path).lstrip(".")


def brief(value: object) -> str:
    """A value as a file would spell it, cut short if it is long."""
    return json.dumps(value) if value is None or isinstance(value, bool) else _brief.repr(value)


def unknown(noun: str, name: object, known: Iterable[str]) -> str:
    """The message for an unknown name. It suggests the nearest known one, or lists them all."""
    known = list(known)
    nearest = get_close_matches(str(name)[:100].lower(), known, n=1)
    hint = (
        f"Did you mean {nearest[0]!r}?"
        if nearest
        else f"Choose from: {', '.join(known) or 'none'}."
    )
    return f"unknown {noun} {brief(name)}. {hint}"


@contextmanager
def explained(path: FieldPath = (), file: object = None) -> Iterator[None]:
    """Turns a validation failure into an `EffectError` that says where it happened."""
    try:
        yield
    except EffectError as error:
        raise EffectError(error.reason, path + error.path, error.file or file) from None
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
        path += first["loc"]
        cause = first.get("ctx", {}).get("error")
        if isinstance(cause, EffectError):
            raise EffectError(cause.reason, path + cause.path, file) from None
        if isinstance(cause, Exception):
            reason = str(cause)
        elif first["type"] == "missing":
            reason = "this key is required" if isinstance(path[-1], str) else "this is missing"
        else:
            reason = f"{brief(first['input'])} is not allowed: {_rule(first)}"
        raise EffectError(reason, path, file) from None


def _rule(error: ErrorDetails) -> str:
    """What is allowed, in the words of JSON instead of Python's."""
    if expected := _EXPECTED.get(error["type"]) or _EXPECTED.get(error["type"].partition("_")[0]):
        return f"it should be {expected}"
    rule = re.sub(r"^(Input|Tuple|List|String|Value) ", "it ", error["msg"])
    return re.sub(r" after validation(, not more)?", "", rule)
