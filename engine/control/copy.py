"""The handle through which a game controls one playing copy of an effect."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np

from .. import limits
from ..arrays import STEPS_PER_SECOND
from ..behaviors import Behavior
from ..chance import digest
from ..counters import Burst
from ..effects.effect import Effect
from ..errors import EffectError
from ..particles.copies import SLACK
from ..particles.looks import Looks
from ..particles.snapshot import Snapshot
from ..particles.state import CARRY, Counts, LayerParticles
from ..particles.storage import Storage
from .arguments import checked
from .group import Group
from .groups import ActiveGroup, Rules
from .overrides import has_rate
from .placement import Placement
from .tuning import Tuning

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
        *("_tuning", "_rules", "_seed", "_serial", "_revivals", "_holds", "_is_paused"),
        *("_unskipped", "_callbacks", "_fractions", "_opening"),
    )

    def __init__(self, world: World, tuning: Tuning, rules: Rules, seed: int, serial: int) -> None:
        super().__init__(world)
        self._tuning = tuning
        self._rules = rules
        self._seed = seed
        self._serial = serial
        self._revivals = 0
        self._holds = 0
        self._is_paused = False
        self._unskipped = 0.0
        self._callbacks: tuple[Callable[[Copy], object], ...] = ()
        self._fractions: dict[str, Counts] = {}
        """The parts of a birth that each layer's counters were carrying when it last finished."""
        self._opening: tuple[int, bool] | None = None
        """The world's step when it began, and whether `emit` did that, if nothing has since."""

    # State

    @property
    def effect(self) -> Effect:
        """The effect that was played, or that has since replaced it."""
        return self._tuning.source

    @property
    def engine(self) -> Literal["native", "python"]:
        """Which engine plays it. Adding or removing a Python plug-in changes that."""
        if self._active:
            return self._active.group.engine
        return self._world._groups.engine_for(self._rules.effect)

    @property
    def count(self) -> int:
        """Live particles, over all layers."""
        return self._active.group.count(self._slot) if self._active else 0

    @property
    def is_emitting(self) -> bool:
        return bool(self._active and (self._holds or self._state().emitting))

    @property
    def finished(self) -> bool:
        return not self.is_emitting and not self.count

    @property
    def is_paused(self) -> bool:
        return self._is_paused

    @property
    def layer(self) -> int:
        """Copies on lower layers are drawn first, and a game can draw each layer separately."""
        return self._rules.layer

    @layer.setter
    def layer(self, layer: int) -> None:
        checked("layer", layer)
        self._world._move(self._active, Rules(self._rules.effect, layer), {self: self._tuning})

    def particles(self, emitter: str | None = None) -> Snapshot:
        """A copy of one layer's particles. The name may be left out if there is only one."""
        layers = self._tuning.layers(emitter)
        if len(layers) != 1:
            names = ", ".join(layer.name for layer in layers)
            raise EffectError(f"name the layer to read. The effect's layers are: {names}")
        if not self._active:
            return Snapshot.of(LayerParticles(Storage(), Looks(layers[0].look)), np.ones(4, "f"))
        particles = self._active.group.particles(self._slot, layers[0].name)
        return Snapshot.of(particles, np.array(self._state().tint, np.float32))

    def on_finished(self, callback: Callable[[Copy], object]) -> Self:
        """Has `World.update` call back, with this copy, each time that it finishes."""
        self._callbacks += (callback,)
        return self

    # Control

    def emit(self) -> Self:
        """Starts emission with a new cycle, unless it is running already."""
        self._switch_on(emitting=True)
        return self

    def stop(self) -> Self:
        """Ends emission, unless a request holds it, and lets the living finish."""
        if self._active:
            self._state().emitting, self._opening = False, None
        return self

    def request_emission(self) -> EmissionRequest:
        """Emission runs, cycle after cycle, until the request is released. `stop` leaves it."""
        self._hold(1)
        return EmissionRequest(self)

    def pause(self) -> Self:
        if self._active:
            self._state().paused = True
        self._is_paused = True
        return self

    def resume(self) -> Self:
        if self._active and self._is_paused:
            state = self._state()
            state.paused = False
            state.last_steps = 0  # it was drawn at its last step, and must not go back from there
        self._is_paused = False
        return self

    def clear(self) -> Self:
        """Removes the particles, without death events. Emission goes on."""
        if self._active:
            self._active.group.clear(self._slot)
            self._opening = None
        return self

    def restart(self) -> Self:
        """Plays again from the start, with the same seed."""
        self._leave_group()
        self._revivals, self._unskipped, self._fractions = 0, 0.0, {}
        return self.emit()

    def skip(self, seconds: float) -> Self:
        """Plays this copy alone for that long, at once, even if it is paused."""
        seconds = checked("seconds", seconds, 0, limits.SKIP_SECONDS)
        steps, self._unskipped = divmod(self._unskipped + seconds * STEPS_PER_SECOND + SLACK, 1)
        self._unskipped -= SLACK
        if self._active and steps > 0:
            self._opening = None
            self._active.group.skip(self._slot, int(steps))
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
        recipes = [tuning.burst_recipe(layer, overrides) for layer in layers]
        x = None if x is None else checked("x", x)
        y = None if y is None else checked("y", y)
        group = self._ensure_group()  # this moves a revived copy to whatever it follows
        self._opening = None
        place = self.x if x is None else x, self.y if y is None else y
        for layer, recipe in zip(layers, recipes, strict=True):
            pose = self._state().pose_for_burst(*place, is_local=layer.space == "local")
            group.burst(self._slot, layer.name, int(count), pose, recipe)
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
        return self._change(self._tuning.configured(by_layer))

    def add_behavior(self, behavior: Behavior | dict[str, Any], emitter: str | None = None) -> Self:
        """Adds a behavior to a layer, or to every layer, for old and new particles alike."""
        tuning = self._latest()
        return self._change(tuning.with_behavior(tuning.layers(emitter), behavior))

    def remove_behavior(self, behavior: Behavior | str, emitter: str | None = None) -> Self:
        """Removes one behavior, or every behavior of a type, from a layer or from every layer."""
        tuning = self._latest()
        return self._change(tuning.without_behavior(tuning.layers(emitter), behavior))

    def replace(self, effect: Effect) -> Self:
        """Goes on as another effect, as after an edit. Particles in flight take on its look."""
        self._world._replace([self], effect)
        return self

    def _change(self, tuning: Tuning) -> Self:
        self._world._move(self._active, Rules(tuning.shared, self.layer), {self: tuning})
        return self

    def _latest(self) -> Tuning:
        """A finished copy is out of the world's reach, so it may have missed a reload."""
        watcher = self._world._watcher
        if watcher and not self._active and watcher.current(self.effect) is not self.effect:
            self.replace(watcher.current(self.effect))
        return self._tuning

    # Keeping a place in a group

    def _go_on_as(
        self, tuning: Tuning, rules: Rules, active: ActiveGroup[Copy] | None, slot: int
    ) -> None:
        """Takes the world's word for its new group, and gives that its own birth values."""
        applied = self._tuning.changed if active is self._active else {}
        self._tuning, self._rules, self._active, self._slot = tuning, rules, active, slot
        if active:
            for name in tuning.changed | applied:
                (recipe,) = tuning.layers(name)
                if recipe is not applied.get(name):
                    active.group.set_recipe(slot, recipe)

    def _ensure_group(self) -> Group:
        if not self._active:
            self._latest()
            state = self._first_state(digest(self._seed, self._revivals))
            state.held, state.paused = self._holds > 0, self._is_paused
            active = self._world._groups.find(self._rules)
            slot = active.group.add(state)
            self._world._groups.enter(active, slot, self, self._serial)
            self._revivals += 1
            self._go_on_as(self._tuning, active.rules, active, slot)
            if self._target is not None:
                self._world._followers[self] = None
            for layer in self._rules.effect.emitters if self._fractions else ():
                active.group.set_counts(slot, layer.name, self._fractions.get(layer.name, {}))
        assert self._active
        return self._active.group

    def _leave_group(self) -> None:
        if self._active:
            self._world._groups.leave(self._active, [self._slot])
            self._active = None

    def _finish(self) -> None:
        """Called by the world just before it frees the copy's slot."""
        assert self._active
        self._fractions = {}
        for layer in self._rules.effect.emitters:
            if any(type(counter) is not Burst for counter in layer.counters):
                counts = self._active.group.counts(self._slot, layer.name).items()
                self._fractions[layer.name] = {key: n for key, n in counts if key[1] == CARRY}
        self._active = None
        self._world._followers.pop(self, None)

    def _switch_on(self, emitting: bool) -> None:
        """Turns on `emitting`, or else only `held`, and starts a cycle unless one is running."""
        is_first, is_new = not self._revivals, self._active is None
        group = self._ensure_group()
        state = self._state()
        was_running = not is_new and (state.emitting or state.held)
        state.emitting, state.held = emitting or state.emitting, self._holds > 0
        self._opening = (self._world._clock.steps, emitting) if is_new else None
        if not was_running:
            if not is_new:
                state.snap()  # it was not emitting on its way here
            state.phase = 0
            prewarm = int(self._rules.effect.prewarm * STEPS_PER_SECOND + SLACK)
            group.start(self._slot, prewarm if is_first else 0)

    def _hold(self, change: int) -> None:
        self._holds += change
        if self._holds:
            self._switch_on(emitting=False)
        elif self._active:
            self._state().held, self._opening = False, None

    def _jump_to_target(self, x: float, y: float) -> None:
        """A copy that has only just begun begins again there, with its prewarm and first bursts."""
        step, emitting = self._opening or (None, False)
        if not self._active or step != self._world._clock.steps or (x, y) == (self.x, self.y):
            super()._jump_to_target(x, y)
            return
        self._leave_group()
        self._revivals, self._target = self._revivals - 1, None
        self.move_to(x, y)
        self._switch_on(emitting)
