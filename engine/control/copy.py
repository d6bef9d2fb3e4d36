"""The handle through which a game controls one playing copy of an effect."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

from .. import limits
from ..arrays import STEPS_PER_SECOND
from ..behaviors import Behavior
from ..chance import digest
from ..effects.effect import Effect
from ..errors import EffectError, brief
from ..particles.snapshot import Snapshot
from ..particles.view import Particles
from ..simulation.copies import SLACK
from ..simulation.group import Group, Rules
from .arguments import checked
from .overrides import has_rate
from .placement import Placement
from .tuning import Changes, Tuning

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

    __slots__ = (
        *("_tuning", "_rules", "_seed", "_revivals", "_holds", "_unskipped", "_callbacks"),
        *("_fractions", "_serial"),
    )

    def __init__(self, world: World, tuning: Tuning, rules: Rules, seed: int) -> None:
        super().__init__(world)
        self._tuning = tuning
        self._rules = rules
        self._fractions: dict[Any, float] = {}
        self._seed = seed
        self._serial = world._played
        self._revivals = 0
        self._holds = 0
        self._unskipped = 0.0
        self._callbacks: tuple[Callable[[Copy], object], ...] = ()

    # State

    @property
    def effect(self) -> Effect:
        """The effect that was played, or that has since replaced it."""
        return self._tuning.source

    @property
    def count(self) -> int:
        """Live particles, over all layers."""
        if not self._group:
            return 0
        self._group.flush()
        return sum(int(pool.slots["live"][self._slot]) for pool in self._group.pools.values())

    @property
    def is_emitting(self) -> bool:
        if not self._group:
            return False
        self._group.flush()
        return bool(self._holds or self._group.copies["emitting"][self._slot])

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
        checked("layer", layer)
        self._adopt(self._rules._replace(layer=layer))

    def particles(self, emitter: str | None = None) -> Snapshot:
        """A copy of one layer's particles. The name may be left out if there is only one."""
        layers = self._tuning.layers(emitter)
        if len(layers) != 1:
            names = ", ".join(layer.name for layer in layers)
            raise EffectError(f"name the layer to read. The effect's layers are: {names}")
        name = layers[0].name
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
            self._group.flush()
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
            self._group.clear([self._slot])
        return self

    def restart(self) -> Self:
        """Plays again from the start, with the same seed."""
        if self._group:
            self.clear()
            self._group.release([self._slot])
            self._group = None
        self._revivals, self._unskipped, self._fractions = 0, 0.0, {}
        return self.emit()

    def skip(self, seconds: float) -> Self:
        """Plays this copy alone for that long, at once, even if it is paused."""
        seconds = checked("seconds", seconds, 0, limits.SKIP_SECONDS)
        steps, self._unskipped = divmod(self._unskipped + seconds * STEPS_PER_SECOND + SLACK, 1)
        self._unskipped -= SLACK
        if self._group and steps:
            self._group.play_ahead([self._slot], int(steps))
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
        tuning = self._latest()
        layers = tuning.roots() if emitter is None else tuning.layers(emitter)
        recipes = {layer.name: tuning.burst_recipe(layer, overrides) for layer in layers}
        x = None if x is None else checked("x", x)
        y = None if y is None else checked("y", y)
        group = self._ensure_place()  # this moves a revived copy to whatever it follows
        place = self.x if x is None else x, self.y if y is None else y
        group.burst(self._slot, int(count), *place, recipes)
        return self

    # Live changes

    def configure(self, emitter: str | None = None, **changes: Any) -> Self:
        """Changes a layer, or every layer, of this copy alone, all or nothing.

        Birth values reach only new particles; forces, fades, counters and blend act on the next
        step. `rate`, `gravity`, `drag` and `damping` are short for changing that part.
        """
        layers = self._latest().layers(emitter)
        by_layer = {layer.name: dict(changes) for layer in layers}
        if "rate" in changes and emitter is None:
            # Bursts and sub-emitters must not gain a stream that they never had.
            streams = [layer for layer in layers if has_rate(layer)] or self._tuning.roots()
            for name in by_layer.keys() - {layer.name for layer in streams}:
                del by_layer[name]["rate"]
        return self._change(by_layer)

    def add_behavior(self, behavior: Behavior | dict[str, Any], emitter: str | None = None) -> Self:
        """Adds a behavior to a layer, or to every layer, for old and new particles alike."""
        layers = self._latest().layers(emitter)
        return self._change({one.name: {"behaviors": (*one.behaviors, behavior)} for one in layers})

    def remove_behavior(self, behavior: Behavior | str, emitter: str | None = None) -> Self:
        """Removes one behavior, or every behavior of a type, from a layer or from every layer."""
        changes = {
            layer.name: {"behaviors": rest}
            for layer in self._latest().layers(emitter)
            if len(rest := _without(layer.behaviors, behavior)) < len(layer.behaviors)
        }
        if not changes:
            raise EffectError(f"there is no behavior {brief(behavior)} to remove")
        return self._change(changes)

    def replace(self, effect: Effect) -> Self:
        """Goes on as another effect, as after an edit. Particles in flight take on its look."""
        self._world._replace([self], effect)
        return self

    # Keeping a place in a group

    def _change(self, changes: dict[str, Changes]) -> Self:
        tuning = self._tuning.with_changes(changes)
        if self._group:
            self._group.flush()
        self._world._move({self: tuning}, self._rules._replace(effect=tuning.shared))
        if self._group:
            self._group.tune(self._slot)
        return self

    def _latest(self) -> Tuning:
        """A finished copy is out of the world's reach, so it may have missed a reload."""
        watcher = self._world._watcher
        if watcher and not self._group and (new := watcher.current(self.effect)) is not self.effect:
            self.replace(new)
        return self._tuning

    def _ensure_place(self, group: Group | None = None) -> Group:
        if not self._group:
            if group is None:
                self._latest()
                group = self._world._group_for(self._rules)
            self._group, self._slot = group, group.admit(self)
            group.copies["seed"][self._slot] = digest(self._seed, self._revivals)
            group.copies["held"][self._slot] = self._holds > 0
            self._revivals += 1
            self._take_place()
            group.tune(self._slot)
            for (layer, key), fraction in self._fractions.items():
                if layer in group.pools and key in group.pools[layer].slots:
                    group.pools[layer].slots[key][self._slot] = fraction
        return self._group

    def _switch_on(self, switch: str, group: Group | None = None) -> None:
        is_first, was_placed = not self._revivals, self._group is not None
        group = self._ensure_place(group)
        copies, slot = group.copies, self._slot
        if not (was_placed and (copies["emitting"][slot] or copies["held"][slot])):
            group.start_cycle(slot, prewarm=is_first)
        copies[switch][slot] = True

    def _hold(self, change: int) -> None:
        self._holds += change
        if self._holds:
            self._switch_on("held")
        elif self._group:
            self._group.copies["held"][self._slot] = False
            self._group.copies.recount()

    def _adopt(self, rules: Rules) -> Self:
        self._world._move({self: self._tuning}, rules)
        return self


def _without(behaviors: tuple[Behavior, ...], unwanted: Behavior | str) -> list[Behavior]:
    if isinstance(unwanted, str):
        return [behavior for behavior in behaviors if behavior.type != unwanted]
    rest = list(behaviors)
    if unwanted in rest:
        rest.remove(unwanted)
    return rest
