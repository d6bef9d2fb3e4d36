"""Gives each counter and behavior a scope, such as "drag 0", and recognizes it after an edit."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from ..model.base import Part

P = TypeVar("P", bound=Part)


def scoped(parts: Sequence[P]) -> list[tuple[str, P]]:
    """Each part with its scope: its type, and its number among the parts of that type.

    The scope keys the part's data and random numbers, so adding a part of another type changes
    neither.
    """
    seen: Counter[str] = Counter()
    result = []
    for part in parts:
        result.append((f"{part.type} {seen[part.type]}", part))
        seen[part.type] += 1
    return result


def running(parts: Sequence[P]) -> dict[str, P]:
    """The parts that are switched on, by scope."""
    return {scope: part for scope, part in scoped(parts) if getattr(part, "enabled", True)}


def match_scopes(old: Sequence[P], new: Sequence[P]) -> dict[str, str]:
    """Maps old scopes to new ones, for running parts that are still there after an edit.

    An equal part is preferred, and then any of the same type.
    """
    before, after = running(old), running(new)
    matches: dict[str, str] = {}
    for exactly in (True, False):
        for scope, part in before.items():
            for candidate, other in after.items():
                alike = part == other if exactly else part.type == other.type
                if alike and scope not in matches and candidate not in matches.values():
                    matches[scope] = candidate
    return matches


def overrides(part: Part, family: type, hook: str) -> bool:
    """Whether the part's class defines this hook, instead of inheriting its family's empty one."""
    return getattr(type(part), hook) is not getattr(family, hook)
