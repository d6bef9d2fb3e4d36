"""An effect together with what a game has changed for one playing copy."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..behaviors import Behavior
from ..effects.effect import Effect
from ..effects.emitter import Emitter
from ..errors import EffectError, brief, explained
from ..model.traversal import map_images
from .overrides import configured, detached, for_burst, is_per_copy, settings_from, shared_part
from .own_image import with_image

Changes = dict[str, Any]
_MAY_NAME_IMAGES = {"zone", "counters", "behaviors"}
_ADD, _REMOVE = "add a behavior", "remove a behavior"
_OVERRULES = {"counters": {"rate"}, "behaviors": {"gravity", "drag", "damping", _ADD, _REMOVE}}
"""The earlier edits that a setting makes pointless, apart from those of its own name."""


class Edit(NamedTuple):
    """One thing that a game did to a layer, kept so that it can be done again after a reload."""

    name: str
    """A setting's, or `_ADD` or `_REMOVE`."""
    value: Any


class Tuning(NamedTuple):
    """An effect with one copy's changes, from `configure`, `add_behavior` and `remove_behavior`.

    It is immutable: each change returns a new one.
    """

    source: Effect
    """The effect as the game gave it."""
    base: Effect
    """That effect with absolute image paths."""
    shared: Effect
    """`base` with the changes that a whole group must share, such as to forces. It is the key."""
    changed: dict[str, Emitter]
    """The layers that the game has changed, with all of their changes."""
    edits: dict[str, list[Edit]]
    """What the game did to each of those layers, in order."""
    image: str = ""
    """The image that the game gave for `pixels` counters. `base` has it."""

    @classmethod
    def of(cls, source: Effect, base: Effect, image: str = "") -> Tuning:
        return cls(source, base, base, {}, {}, image)

    def layers(self, name: str | None) -> list[Emitter]:
        """One layer, or all of them."""
        originals = self.base.emitters if name is None else [self.base.emitter(name)]
        return [self.changed.get(layer.name, layer) for layer in originals]

    @property
    def whole(self) -> Effect:
        """The effect with all of the changes."""
        if not self.changed:
            return self.base
        return self.base.model_copy(update={"emitters": tuple(self.layers(None))})

    def roots(self) -> list[Emitter]:
        """The layers that are not another's sub-emitter."""
        children = self.shared.sub_emitters()
        return [layer for layer in self.layers(None) if layer.name not in children]

    def burst_recipe(self, layer: Emitter, overrides: Changes) -> Emitter | None:
        """The layer with a burst's own birth values, or None if it has none."""
        return self._located(for_burst(layer, overrides), overrides) if overrides else None

    def configured(self, changes: dict[str, Changes]) -> Tuning:
        """The tuning with more changes, given by layer. The result is validated."""
        settings, edits = {}, dict(self.edits)
        for layer, its_changes in changes.items():
            with explained((layer,)):
                settings[layer] = settings_from(its_changes)
            # The shorthands come last, as they do when they are applied.
            for name in sorted(settings[layer], key=lambda name: name not in _OVERRULES):
                edits[layer] = _with_setting(edits.get(layer, []), name, settings[layer][name])
        return self._changed(settings, edits)

    def with_behavior(self, layers: list[Emitter], behavior: Behavior | Changes) -> Tuning:
        behavior = detached(behavior)
        settings = {one.name: {"behaviors": (*one.behaviors, behavior)} for one in layers}
        tuning = self._changed(settings, dict(self.edits))
        for name in settings:
            added = Edit(_ADD, tuning.changed[name].behaviors[-1])
            tuning.edits[name] = [*self.edits.get(name, []), added]
        return tuning

    def without_behavior(self, layers: list[Emitter], unwanted: Behavior | str) -> Tuning:
        """The tuning without one behavior or, given a type's name, without all of that type."""
        settings = {
            layer.name: {"behaviors": rest}
            for layer in layers
            if len(rest := _without(layer.behaviors, unwanted)) < len(layer.behaviors)
        }
        if not settings:
            raise EffectError(f"there is no behavior {brief(unwanted)} to remove")
        edits = {name: _with_removal(self.edits.get(name, []), unwanted) for name in settings}
        return self._changed(settings, self.edits | edits)

    def carried_to(self, other: Tuning) -> Tuning:
        """Applies this tuning's edits to another effect, skipping those no longer valid."""
        if self.image:
            other = Tuning.of(other.source, with_image(other.base, self.image), self.image)
        waiting = [(layer, edit) for layer, edits in self.edits.items() for edit in edits]
        for _ in range(2):  # a setting may need a later one, as `radial_speed` needs a zone
            refused = []
            for layer, edit in waiting:
                try:
                    other = other._redone(layer, edit)
                except EffectError:
                    refused.append((layer, edit))
            waiting = [each for each in refused if each[1].name != _REMOVE]
        return other

    def _redone(self, layer: str, edit: Edit) -> Tuning:
        if edit.name == _ADD:
            return self.with_behavior(self.layers(layer), edit.value)
        if edit.name == _REMOVE:
            return self.without_behavior(self.layers(layer), edit.value)
        return self.configured({layer: {edit.name: edit.value}})

    def _changed(self, settings: dict[str, Changes], edits: dict[str, list[Edit]]) -> Tuning:
        """Applies settings by layer, and rebuilds `shared` if the group must share any."""
        changed, is_shared = dict(self.changed), False
        for name, its_settings in settings.items():
            (layer,) = self.layers(name)
            with explained((name,)):
                changed[name] = self._located(configured(layer, its_settings), its_settings)
            is_shared |= not is_per_copy(layer, its_settings) and changed[name] != layer
        tuning = self._replace(changed=changed, edits=edits)
        if not is_shared:
            return tuning
        layers = self.base.changed(emitters=tuning.layers(None)).emitters
        emitters = tuple(map(shared_part, layers, self.base.emitters))
        return tuning._replace(shared=self.base.model_copy(update={"emitters": emitters}))

    def _located(self, layer: Emitter, changes: Changes) -> Emitter:
        return map_images(layer, self.source.locate) if _MAY_NAME_IMAGES & set(changes) else layer


def _with_setting(edits: list[Edit], name: str, value: Any) -> list[Edit]:
    """Adds a setting, and drops the edits that it overrules, so that the list stays short."""
    if name == "gravity" and isinstance(value, dict):  # it may give only some of the fields
        value = next((edit.value for edit in edits if edit.name == name), {}) | value
    overruled = _OVERRULES.get(name, ())
    kept = [edit for edit in edits if edit.name != name and edit.name not in overruled]
    return [*kept, Edit(name, value)]


def _with_removal(edits: list[Edit], unwanted: Behavior | str) -> list[Edit]:
    """Adds a removal, or takes back the addition that it undoes."""
    removal = Edit(_REMOVE, unwanted)
    if isinstance(unwanted, str):
        added = [edit for edit in edits if edit.name == _ADD and edit.value.type == unwanted]
        return [*(edit for edit in edits if edit not in added and edit != removal), removal]
    kept = list(edits)
    if Edit(_ADD, unwanted) not in kept:
        return [*kept, removal]
    kept.remove(Edit(_ADD, unwanted))
    return kept


def _without(behaviors: tuple[Behavior, ...], unwanted: Behavior | str) -> list[Behavior]:
    if isinstance(unwanted, str):
        return [behavior for behavior in behaviors if behavior.type != unwanted]
    rest = list(behaviors)
    if unwanted in rest:
        rest.remove(unwanted)
    return rest
