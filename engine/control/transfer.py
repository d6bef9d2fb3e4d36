"""Moves a playing copy to another group, in either engine. Every live change rests on this."""

from collections.abc import Hashable

from ..effects.births import cycle_steps, keeps_order
from ..effects.effect import Effect
from ..effects.emitter import Emitter
from ..effects.parts import match_scopes, running
from ..effects.triggers import repeats
from ..particles.attributes import Attributes
from ..particles.state import BURST_BIRTHS, OTHER_BIRTHS, OVER, PHASE, RUNNING, STATUS, STOPPED
from ..particles.storage import DataKey, Storage
from ..particles.trails import AGES, PATH
from .group import Group


class Transfer:
    """Copies playing copies from one group to another, matching up their layers and parts."""

    def __init__(self, source: Group, target: Group, period: float | None) -> None:
        self._source, self._target = source, target
        pairs = _match_layers(source.effect, target.effect)
        self._layers = [_LayerTransfer(old, new, period) for old, new in pairs]

    def duplicate(self, slot: int) -> int:
        """Adds a copy of the source to the target, with its particles, and gives its slot there.

        If a plug-in raises an exception on the way, nothing is added.
        """
        source, target = self._source, self._target
        state = source.state(slot).copy()
        if target.effect.loop and cycle_steps(target.effect) < cycle_steps(source.effect):
            # Otherwise the next step would race through every cycle that now fits in the time gone.
            state.phase %= cycle_steps(target.effect)
        new_slot = target.add(state)
        try:
            for layer in self._layers:
                layer.run(source, slot, target, new_slot)
        except BaseException:
            target.remove([new_slot])
            raise
        return new_slot


def _match_layers(old: Effect, new: Effect) -> list[tuple[Emitter, Emitter]]:
    """Pairs each old layer with the new one of its name or, if it was renamed, of its seed."""
    old_names = {layer.name for layer in old.emitters}
    named = {layer.name: layer for layer in new.emitters}
    renamed = {layer.stream: layer for layer in new.emitters if layer.name not in old_names}
    pairs = [(one, named.get(one.name) or renamed.pop(one.stream, None)) for one in old.emitters]
    return [(one, match) for one, match in pairs if match and match.enabled]


class _LayerTransfer:
    """Copies one layer's counts and particles to the layer that it has become."""

    def __init__(self, old: Emitter, new: Emitter, period: float | None) -> None:
        self._old, self._new = old, new
        self._counters = match_scopes(old.counters, new.counters)
        self._counters |= {scope: scope for scope, _ in (BURST_BIRTHS, OTHER_BIRTHS, STATUS)}
        self._behaviors = match_scopes(old.behaviors, new.behaviors)
        self._fresh = running(new.behaviors).keys() - self._behaviors.values()
        self._needs_sorting = keeps_order(new, period) and not keeps_order(old, period)

    def run(self, source: Group, slot: int, target: Group, new_slot: int) -> None:
        counts = {
            (self._counters[scope], name): count
            for (scope, name), count in source.counts(slot, self._old.name).items()
            if scope in self._counters
        }
        if PHASE in counts and repeats(self._new, target.effect) and counts.get(STATUS) == RUNNING:
            counts[PHASE] %= cycle_steps(target.effect)
        if counts.get(STATUS) == STOPPED and not self._new.stops_on:  # nothing stops it any more
            counts[STATUS] = OVER
        target.set_counts(new_slot, self._new.name, counts)
        if self._new.starts_on:  # its place may depend on its clock
            target.catch_up(new_slot)
        particles = source.particles(slot, self._old.name)
        if particles.storage.count:
            self._adapt(particles.storage)
            target.set_particles(new_slot, self._new.name, particles, self._fresh)

    def _adapt(self, storage: Storage) -> None:
        """Keeps the columns that the new layer has a use for, under the names that it uses."""
        old, new = self._old.look, self._new.look
        names: dict[Hashable, Hashable] = {}
        for name in storage.extras:
            match name:
                case DataKey() if name.scope in self._behaviors:
                    names[name] = name._replace(scope=self._behaviors[name.scope])
                case str() if name != "course" or new.shows_heading:
                    names[name] = name
        if old.ribbon and new.ribbon and old.ribbon.seconds == new.ribbon.seconds:
            names |= {PATH: PATH, AGES: AGES}
        storage.extras = storage.extras.renamed(names)
        if new.shows_heading and not old.shows_heading:
            storage.optional("course")[:] = Attributes(storage).motion
        if self._needs_sorting:
            storage.sort()
