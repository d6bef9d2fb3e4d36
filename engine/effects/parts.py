"""Keeps counters and behaviors apart from each other, and recognizes them after an edit."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from ..model.base import Part

P = TypeVar("P", bound=Part)


def scoped(parts: Sequence[P]) -> list[tuple[str, P]]:
    """Each part with a name for its data and chance, which parts of other types do not affect."""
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
    """The new scope of each running part that lives on: an equal part, else one of its type."""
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
    return getattr(type(part), hook) is not getattr(family, hook)
