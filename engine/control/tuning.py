"""An effect together with what a game has changed for one playing copy."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

from ..effects.effect import Effect
from ..effects.emitter import Emitter
from ..errors import EffectError, explained
from ..model.traversal import map_images
from .overrides import configured, for_burst, is_per_copy, shared_rules

Changes = dict[str, Any]
_MAY_NAME_IMAGES = {"zone", "counters", "behaviors"}


class Tuning(NamedTuple):
    source: Effect
    """As the game gave it."""
    base: Effect
    """With absolute image paths."""
    shared: Effect
    """With the changes that cannot differ within a group."""
    changed: dict[str, Emitter]
    """The layers that the game has changed, with all of their changes."""

    def layers(self, name: str | None) -> list[Emitter]:
        """One layer, or all of them."""
        originals = self.base.emitters if name is None else [self.base.emitter(name)]
        return [self.changed.get(layer.name, layer) for layer in originals]

    def roots(self) -> list[Emitter]:
        """The layers that are not another's sub-emitter."""
        children = self.shared.sub_emitters()
        return [layer for layer in self.layers(None) if layer.name not in children]

    def burst_recipe(self, layer: Emitter, overrides: Changes) -> Emitter | None:
        return self._located(for_burst(layer, overrides), overrides) if overrides else None

    def with_changes(self, changes: dict[str, Changes]) -> Tuning:
        """`changes` is by layer. The whole is validated."""
        changed, is_shared = dict(self.changed), False
        for name, its_changes in changes.items():
            (layer,) = self.layers(name)
            with explained((name,)):
                changed[name] = self._located(configured(layer, its_changes), its_changes)
            is_shared |= not is_per_copy(layer, its_changes) and changed[name] != layer
        tuning = self._replace(changed=changed)
        if not is_shared:
            return tuning
        layers = self.base.changed(emitters=tuning.layers(None)).emitters
        emitters = tuple(map(shared_rules, layers, self.base.emitters))
        return tuning._replace(shared=self.base.model_copy(update={"emitters": emitters}))

    def carried_to(self, other: Tuning) -> Tuning:
        """The other effect with these changes, where they are still valid."""
        for name, layer in self.changed.items():
            new, old = (
                one.fields() | one.look.fields() for one in (layer, self.base.emitter(name))
            )
            differences = {key: new[key] for key in new if key != "look" and new[key] != old[key]}
            with suppress(EffectError):
                other = other.with_changes({name: differences})
        return other

    def _located(self, layer: Emitter, changes: Changes) -> Emitter:
        return map_images(layer, self.source.locate) if _MAY_NAME_IMAGES & set(changes) else layer
