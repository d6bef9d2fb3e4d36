"""A quick picture of an edit made while paused: only the layers that it touches are run again."""

from typing import Self

from ...engine import Batch, Effect, Ribbons
from ...engine.model.traversal import walk
from .stage import Stage
from .take import Take


class Draft(Take):
    """Layers that are not linked share nothing, so these come out as in the whole effect."""

    @classmethod
    def of(cls, old: Effect, new: Effect, stage: Stage) -> Self | None:
        """Nothing if no layer moves differently, or if all may."""
        if old.fields() | {"emitters": ()} != new.fields() | {"emitters": ()}:
            return None
        before, after = _motion(old), _motion(new)
        names = {name for name in before | after if before.get(name) != after.get(name)}
        links = _links(old) + _links(new)
        while linked := {name for link in links if link & names for name in link} - names:
            names |= linked
        layers = [layer for layer in new.emitters if layer.name in names]
        return cls(new.changed(emitters=layers), stage) if 0 < len(layers) < len(after) else None

    def over(self, batches: list[Batch | Ribbons], whole: Effect) -> list[Batch | Ribbons]:
        """The whole effect's batches, with this draft's layers in place of their own."""
        ours = {layer.name for layer in self.effect.emitters}
        order = {layer.name: index for index, layer in enumerate(whole.emitters)}
        mixed = [one for one in batches if one.emitter not in ours] + self.world.batches(exact=True)
        return sorted(
            (one for one in mixed if one.emitter in order), key=lambda b: order[b.emitter]
        )


def _motion(effect: Effect) -> dict[str, object]:
    """Looks are left out, since particles in flight take on a new one."""
    return {layer.name: layer.fields() | {"look": None} for layer in effect.emitters}


def _links(effect: Effect) -> list[set[str]]:
    return [
        {layer.name, name}
        for layer in effect.emitters
        for behavior in layer.behaviors
        for _, spec, name in walk(behavior)
        if spec.kind == "layer" and name
    ]
