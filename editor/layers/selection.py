"""Which layers are selected, and how that follows them through an edit."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Self

from ...engine import Effect


@dataclass(frozen=True)
class Selection:
    """The selected layers and groups, and which layer is the current one."""

    current: int
    """The layer that the inspector and the handles show, or -1 when there are no layers."""
    layers: tuple[int, ...]
    """The selected layers' indexes, in order. The current one is among them."""
    groups: frozenset[str] = frozenset()
    """The groups whose headers are selected. Selecting all of a group's layers does not add it."""

    @classmethod
    def of(
        cls,
        effect: Effect,
        current: int,
        others: Iterable[int] = (),
        groups: Collection[str] = (),
    ) -> Self:
        """A valid selection: indexes are within range, and only wholly selected groups are kept."""
        count = len(effect.emitters)
        current = min(max(current, 0), count - 1)
        layers = {index for index in (current, *others) if 0 <= index < count}
        inside = {effect.emitters[index].group for index in layers}
        outside = {one.group for index, one in enumerate(effect.emitters) if index not in layers}
        whole = frozenset(groups) & (inside - outside - {""})
        return cls(current, tuple(sorted(layers)), whole)

    @classmethod
    def of_added(cls, before: Effect, after: Effect) -> Self:
        """Selects the layers and groups that an edit has added."""
        names = {layer.name for layer in before.emitters}
        added = [index for index, layer in enumerate(after.emitters) if layer.name not in names]
        groups = {one.group for one in after.emitters} - {one.group for one in before.emitters}
        return cls.of(after, min(added, default=0), added, groups)

    def after_edit(self, before: Effect, after: Effect) -> Self:
        """The same layers after an edit or, if it deleted them all, the one now in their place."""
        moves = new_indexes(before, after)
        kept = {old: moves[old] for old in self.layers if old in moves}
        current = kept.get(self.current, min(kept.values() or self.layers, default=0))
        groups = {
            after.emitters[new].group
            for old, new in kept.items()
            if before.emitters[old].group in self.groups
        }
        return self.of(after, current, kept.values(), groups)


def new_indexes(before: Effect, after: Effect) -> dict[int, int]:
    """Maps each layer's index before an edit to its index after it. Deleted ones are left out.

    Layers are matched by name or, if renamed, by their random stream, which renaming keeps.
    """
    old_names = {layer.name: index for index, layer in enumerate(before.emitters)}
    new_names = {layer.name: index for index, layer in enumerate(after.emitters)}
    renamed = {
        after.emitters[index].stream: index
        for name, index in new_names.items()
        if name not in old_names
    }
    found = {
        old: new_names[name] if name in new_names else renamed.get(before.emitters[old].stream)
        for name, old in old_names.items()
    }
    return {old: new for old, new in found.items() if new is not None}
