"""The handle through which a game controls one playing copy of an effect."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from .. import limits
from ..arrays import STEPS_PER_SECOND, vector
from ..behaviors import Behavior
from ..chance import digest, salt
from ..errors import EffectError, brief, explained
from ..model.describe import map_images
from ..model.effect import Effect
from ..model.emitter import Emitter
from .copies import SLACK
from .group import Group, Rules
from .overrides import configured, for_burst, step_rules
from .particles import Particles
from .placement import Placement, checked
from .recipes import set_birth_values
from .request import Request
from .snapshot import Snapshot
from .transfer import transfer

if TYPE_CHECKING:
    from .world import World


class EmissionRequest:
    """Keeps a copy emitting until it is released. It also works in a `with` block."""

    def __init__(self, copy: Copy) -> None:
        self._copy = copy
        self.active = True

    def release(self) -> None:
        if self.active:
            self.active = False
            self._copy._hold(-1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()


class Copy(Placement):
    """One playing copy of an effect, from `World.play`. Control calls return it, so they chain.

    A finished copy holds no place in the world; `emit`, `burst` or `restart` brings it back.
    """

    def __init__(self, world: World, effect: Effect, rules: Rules, seed: int) -> None:
        self._world = world
        self._source = effect
        self._base = self._merged = rules.effect
        self._rules = rules
        self._changes: dict[str, dict[str, Any]] = {}
        self._seed = seed
        self._revivals = 0
        self._holds = 0
        self._unskipped = 0.0
        self._callbacks: tuple[Callable[[Copy], object], ...] = ()

    # State

    @property
    def effect(self) -> Effect:
        """The effect that was played, or that has since replaced it."""
        return self._source

    @property
    def count(self) -> int:
        """Live particles, over all layers."""
        if not self._group:
            return 0
        self._group.flush()
        return sum(int(pool.slots["live"][self._slot]) for pool in self._group.pools.values())

    @property
    def is_emitting(self) -> bool:
        return bool(self._holds or (self._group and self._group.copies["emitting"][self._slot]))

    @property
    def finished(self) -> bool:
        return not self.is_emitting and not self.count

    @property
    def is_paused(self) -> bool:
        return self._rules.paused

    @property
    def layer(self) -> int:
        """Copies on lower layers are drawn first, and a game can draw each layer separately."""
        return self._rules.layer

    @layer.setter
    def layer(self, layer: int) -> None:
        self._adopt(self._rules._replace(layer=layer))

    def particles(self, emitter: str | None = None) -> Snapshot:
        """A copy of one layer's particles. The name may be left out if there is only one."""
        if emitter is None and len(self._merged.emitters) != 1:
            raise EffectError("name the layer, since the effect does not have exactly one")
        name = self._layers(emitter)[0].name
        group = self._group or self._world._group_for(self._rules)
        group.flush()
        pool = group.pools[name]
        index = pool.storage.oldest_first(pool.owned_by([self._slot] if self._group else []))
        return Snapshot.of(Particles(pool, pool.storage.subset(index)))

    def on_finished(self, callback: Callable[[Copy], object]) -> Self:
        """Has `World.update` call back, with this copy, each time that it finishes."""
        self._callbacks += (callback,)
        return self

    # Control

    def emit(self) -> Self:
        """Starts emission with a new cycle, unless it is running already."""
        self._switch_on("emitting")
        return self

    def stop(self) -> Self:
        """Ends emission, unless a request holds it, and lets the living finish."""
        if self._group:
            self._group.copies["emitting"][self._slot] = False
            self._group.copies.recount()
        return self

    def request_emission(self) -> EmissionRequest:
        """Emission runs, cycle after cycle, until the request is released. `stop` leaves it."""
        self._hold(1)
        return EmissionRequest(self)

    def pause(self) -> Self:
        return self._adopt(self._rules._replace(paused=True))

    def resume(self) -> Self:
        return self._adopt(self._rules._replace(paused=False))

    def clear(self) -> Self:
        """Removes the particles, without death events. Emission goes on."""
        if self._group:
            self._group.flush()
            for pool in self._group.pools.values():
                if len(index := pool.owned_by([self._slot])):
                    pool.remove(index)
        return self

    def restart(self) -> Self:
        """Plays again from the start, with the same seed."""
        if self._group:
            self.clear()
            self._group.release([self._slot])
            self._group = None
        self._revivals, self._unskipped = 0, 0.0
        return self._begin()

    def skip(self, seconds: float) -> Self:
        """Plays this copy alone for that long, at once, even if it is paused."""
        seconds = checked("seconds", seconds, 0, limits.SKIP_SECONDS)
        steps, self._unskipped = divmod(self._unskipped + seconds * STEPS_PER_SECOND + SLACK, 1)
        self._unskipped -= SLACK
        if not self._group or not steps:
            return self
        home = self._group
        alone = Group(self._rules._replace(paused=False), home.rank, home.copies.period)
        self._move(alone)
        try:
            for step in range(int(steps)):
                alone.step((step + 1) / steps)
            alone.copies.arrive()
        finally:
            self._move(home)
        return self

    def burst(
        self,
        count: int,
        emitter: str | None = None,
        *,
        x: float | None = None,
        y: float | None = None,
        **overrides: Any,
    ) -> Self:
        """Makes particles now, at the copy or at (x, y) in the world, with other birth values.

        With no `emitter`, every layer that is not another's sub-emitter makes `count`.
        """
        if checked("count", count, 0, 2**31) % 1:
            raise EffectError(f"{count} is not allowed: it should be a whole number", ("count",))
        children = self._merged.sub_emitters() if emitter is None else ()
        layers = [layer for layer in self._layers(emitter) if layer.name not in children]
        recipes = [
            self._located(for_burst(one, overrides)) if overrides else None for one in layers
        ]
        group = self._ensure_place()
        place = vector(
            self.x if x is None else checked("x", x), self.y if y is None else checked("y", y)
        )
        group.flush()
        group.catch_up()
        requests = []
        for layer, recipe in zip(layers, recipes, strict=True):
            pool, slot = group.pools[layer.name], np.array([self._slot])
            number = pool.slots.ensure(("burst", "number"), dtype=np.int64)
            key = group.copies["seed"][slot] + number[slot] + salt(pool.stream, "burst")
            number[slot] += int(count)
            # The copy may have been moved since the last step; local particles will follow it.
            now = vector(self.x, self.y) if pool.is_local else group.copies["pose"][:2, slot]
            position = pool.frame.origin[:, slot] + (place - now)
            request = Request(slot, np.array([int(count)]), key, recipe=recipe, position=position)
            requests.append((pool, request))
        group.burst(requests)
        return self

    # Live changes

    def configure(self, emitter: str | None = None, **changes: Any) -> Self:
        """Changes a layer, or every layer, of this copy alone, all or nothing.

        Birth values reach only new particles; forces, fades, counters and blend act on the next
        step. `rate`, `gravity`, `drag` and `damping` are short for changing that part.
        """
        layers = {layer.name: layer for layer in self._merged.emitters}
        names = [layer.name for layer in self._layers(emitter)]
        for name in names:
            with explained((name,)):
                layers[name] = self._located(configured(layers[name], changes))
        self._merged = self._merged.changed(emitters=tuple(layers.values()))
        for name in names:
            self._changes[name] = _differences(layers[name], self._base.emitter(name))
        if self._group:
            self._group.flush()
        self._adopt(self._rules._replace(effect=step_rules(self._merged, self._base)))
        self._set_birth_values()
        return self

    def add_behavior(self, behavior: Behavior | dict[str, Any], emitter: str | None = None) -> Self:
        """Adds a behavior to a layer, or to every layer, for old and new particles alike."""
        for layer in self._layers(emitter):
            self.configure(layer.name, behaviors=(*layer.behaviors, behavior))
        return self

    def remove_behavior(self, behavior: Behavior | str, emitter: str | None = None) -> Self:
        """Removes one behavior, or every behavior of a type, from a layer or from every layer."""
        layers = self._layers(emitter)
        kept = [_without(layer.behaviors, behavior) for layer in layers]
        if all(len(rest) == len(layer.behaviors) for rest, layer in zip(kept, layers, strict=True)):
            raise EffectError(f"there is no behavior {brief(behavior)} to remove")
        for layer, rest in zip(layers, kept, strict=True):
            self.configure(layer.name, behaviors=rest)
        return self

    def replace(self, effect: Effect) -> Self:
        """Goes on as another effect, as after an edit. Particles in flight take on its look."""
        self._world._replace([self], effect)
        return self

    # Keeping a place in a group

    def _layers(self, name: str | None) -> tuple[Emitter, ...]:
        return self._merged.emitters if name is None else (self._merged.emitter(name),)

    def _located(self, emitter: Emitter) -> Emitter:
        return map_images(emitter, self._source.locate)

    def _begin(self) -> Self:
        self.emit()
        if self._holds and self._group:
            self._group.copies["held"][self._slot] = True
        return self.skip(self._base.prewarm) if self._base.prewarm else self

    def _ensure_place(self, group: Group | None = None) -> Group:
        if not self._group:
            group = self._group = group or self._world._group_for(self._rules)
            self._slot = group.admit(self)
            group.copies["seed"][self._slot] = digest(self._seed, self._revivals)
            self._revivals += 1
            self._take_place()
            self._set_birth_values()
        return self._group

    def _switch_on(self, switch: str) -> None:
        group = self._ensure_place()
        copies, slot = group.copies, self._slot
        if not (copies["emitting"][slot] or copies["held"][slot]):
            group.start_cycle(slot)
        copies[switch][slot] = True

    def _hold(self, change: int) -> None:
        self._holds += change
        if self._holds:
            self._switch_on("held")
        elif self._group:
            self._group.copies["held"][self._slot] = False
            self._group.copies.recount()

    def _adopt(self, rules: Rules) -> Self:
        self._rules = rules
        if self._group and rules != self._group.rules:
            old = self._group
            self._move(self._world._group_for(rules))
            self._world._drop_if_empty(old)
        return self

    def _move(self, target: Group) -> None:
        assert self._group
        self._arrive(target, *transfer(self._group, target, [self._slot]))

    def _arrive(self, group: Group, slot: int) -> None:
        self._group, self._slot = group, slot
        self._set_birth_values()

    def _rebase(self, source: Effect, located: Effect) -> None:
        """Takes on another effect, keeping what `configure` changed where that is still valid."""
        self._source, self._base, self._merged = source, located, located
        changes, self._changes = self._changes, {}
        for index, layer in enumerate(located.emitters):
            if layer.name in changes:
                layers = list(self._merged.emitters)
                try:
                    layers[index] = configured(layer, changes[layer.name])
                    self._merged = self._merged.changed(emitters=layers)
                except EffectError:
                    continue
                self._changes[layer.name] = changes[layer.name]
        effect = step_rules(self._merged, located) if self._changes else located
        self._rules = self._rules._replace(effect=effect)

    def _set_birth_values(self) -> None:
        for name in self._changes if self._group else ():
            assert self._group
            set_birth_values(self._group.pools[name], self._slot, self._merged.emitter(name))

    def _finish(self) -> None:
        for callback in self._callbacks:
            callback(self)


def _differences(emitter: Emitter, original: Emitter) -> dict[str, Any]:
    new, old = (layer.fields() | layer.look.fields() for layer in (emitter, original))
    return {name: value for name, value in new.items() if value != old[name] and name != "look"}


def _without(behaviors: tuple[Behavior, ...], unwanted: Behavior | str) -> list[Behavior]:
    if isinstance(unwanted, str):
        return [behavior for behavior in behaviors if behavior.type != unwanted]
    rest = list(behaviors)
    if unwanted in rest:
        rest.remove(unwanted)
    return rest
