"""The error that bad effect data raises, and how its message is worded."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from reprlib import Repr
from typing import TypeAlias

from pydantic import ValidationError

FieldPath: TypeAlias = tuple[str | int, ...]

_brief = Repr()
_brief.maxstring = 60
_brief.maxlevel = 2


class EffectError(ValueError):
    """Names the file, the field's path, the value and what is allowed."""

    def __init__(self, reason: str, path: FieldPath = (), file: object = None) -> None:
        self.reason = reason
        self.path = path
        self.file = file
        super().__init__(": ".join(str(part) for part in (file, path_text(path), reason) if part))


def path_text(path: FieldPath) -> str:
    """("emitters", 0, "speed") reads emitters[0].speed."""
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path).lstrip(".")


def brief(value: object) -> str:
    return _brief.repr(value)


def unknown(noun: str, name: object, known: Iterable[str]) -> str:
    """Words a misspelled name, with the nearest right one or else all of them."""
    known = list(known)
    nearest = get_close_matches(str(name)[:100].lower(), known, n=1)
    hint = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(known)}."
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
            reason = "this key is required"
        else:
            rule = re.sub(r"^(Input|Tuple|String) ", "it ", first["msg"]).replace("tuple", "list")
            reason = f"{brief(first['input'])} is not allowed: {rule}"
        raise EffectError(reason, path, file) from None
