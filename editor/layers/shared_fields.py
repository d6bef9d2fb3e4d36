"""Finds a field of one layer in other layers, so that one edit can set them all."""

from collections.abc import Iterable
from typing import Any

from ...engine import Effect
from ...engine.errors import FieldPath
from ...engine.model.directing import Binding
from ..edits import get_at


def shared_paths(effect: Effect, path: FieldPath, layers: Iterable[int]) -> list[FieldPath]:
    """`path`, and then the path of the same field in each of the other layers that has it.

    Parts are matched by type, so a layer's first Drag is another's first Drag wherever each is in
    its list. A name is never shared.
    """
    if len(path) < 3 or path[0] != "emitters" or path[2] == "name":
        return [path]
    own = get_at(effect, path[:2])
    found = {
        index: _same_field(own, effect.emitters[index], path[2:])
        for index in layers
        if index != path[1]
    }
    return [path, *(("emitters", index, *keys) for index, keys in found.items() if keys)]


def _same_field(ours: Any, theirs: Any, keys: FieldPath) -> FieldPath | None:
    """The path within `theirs` that corresponds to `keys` within `ours`, if there is one."""
    found: list[str | int] = []
    for key in keys:
        if type(ours) is not type(theirs):
            return None
        their_key = _same_item(ours, theirs, key) if isinstance(key, int) else key
        if their_key is None:
            return None
        found.append(their_key)
        ours, theirs = get_at(ours, (key,)), get_at(theirs, (their_key,))
    return tuple(found)


def _same_item(ours: tuple[Any, ...], theirs: tuple[Any, ...], index: int) -> int | None:
    """The index in `theirs` of the item that matches `ours[index]`: the nth of the same kind."""
    kind = _kind(ours[index])
    earlier = sum(_kind(item) == kind for item in ours[:index])
    matches = [place for place, item in enumerate(theirs) if _kind(item) == kind]
    return matches[earlier] if earlier < len(matches) else None


def _kind(item: object) -> object:
    return item.field if isinstance(item, Binding) else type(item)
