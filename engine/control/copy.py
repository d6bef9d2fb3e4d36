"""The handle through which a game controls one playing copy of an effect."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, Self

import numpy as np

from .. import limits
from ..arrays import STEPS_PER_SECOND
from ..behaviors import Behavior
from ..effects.effect import Effect
from ..effects.emitter import Emitter
from ..effects.estimates import FEW, is_counted
from ..errors import EffectError, unknown
from ..model.directing import STOP
from ..particles import factors
from ..particles.copies import SLACK
from ..particles.looks import Looks
from ..particles.snapshot import Snapshot
from ..particles.state import LayerParticles
from ..particles.storage import Storage
from .arguments import Vector, checked, checked_color, checked_pair
from .groups import GroupKey
from .member import Member
from .overrides import has_rate
from .tuning import Tuning


class EmissionRequest:
    """Keeps a copy emitting until it is released. It also works in a `with` block."""

    def __init__(self, copy: Copy) -> None:
        self._copy = copy
        self.active = True

    def release(self) -> None:
        """Ends the request. A second call does nothing."""
        if self.active:
            self.active = False
            self._copy._hold(-1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()


class Copy(Member):
    """One playing copy of an effect, from `World.play`. Control calls return it, so they chain.

    A finished copy holds no place in the world; `emit`, `burst` or `restart` brings it back.
    """

    __slots__ = ()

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
        return self._world._groups.engine_for(self._key.effect)

    @property
    def count(self) -> int:
        """Live particles, over all layers."""
        return self._active.group.count(self._slot) if self._active else 0

    @property
    def is_emitting(self) -> bool:
        """Whether its cycle is running, or any layer that a trigger has started."""
        if not self._active:
            return False
        is_cycling = self._holds > 0 or self._active.group.state(self._slot).emitting
        return is_cycling or bool(self._triggers().running_layers())

    @property
    def finished(self) -> bool:
        """Whether it is empty, is not emitting, and waits for no trigger."""
        is_waiting = self._active and self._active.group.state(self._slot).waiting
        return not (is_waiting or self.is_emitting or self.count)

    @property
    def bounds(self) -> tuple[float, float, float, float] | None:
        """The x, y, width and height that it covers as it is drawn. With no particles, None."""
        self._wake()
        edges = self._active and self._active.draw_list.bounds(self._slot, self._world._clock.lag)
        if not edges:
            return None
        return edges.left, edges.top, edges.right - edges.left, edges.bottom - edges.top

    @property
    def is_paused(self) -> bool:
        return self._is_paused

    @property
    def layer(self) -> int:
        """Copies on lower layers are drawn first, and a game can draw each layer separately."""
        return self._key.layer

    @layer.setter
    def layer(self, layer: int) -> None:
        checked("layer", layer)
        self._world._move(self._active, GroupKey(self._key.effect, layer), {self: self._tuning})

    def particles(self, emitter: str | None = None) -> Snapshot:
        """A copy of one layer's particles. The name may be left out if there is only one."""
        layers = self._tuning.layers(emitter)
        if len(layers) != 1:
            names = ", ".join(layer.name for layer in layers)
            raise EffectError(f"name the layer to read. The effect's layers are: {names}")
        if not self._active:
            return Snapshot.of(LayerParticles(Storage(), Looks(layers[0].look)), np.ones(4, "f"))
        tint, name = np.array(self._state().tint, np.float32), layers[0].name
        bound = self._active.bindings[name].factors(self._values)
        tint *= bound[factors.COLOR]
        return Snapshot.of(
            self._active.group.particles(self._slot, name), tint, bound[factors.SCALE]
        )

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
        """Ends emission, unless a request holds it. Particles that are alive finish their lives."""
        if self._active:
            self._state().emitting, self._opening = False, None
            if not self._holds:
                self._end_triggers()
        return self

    def request_emission(self) -> EmissionRequest:
        """Keeps the copy emitting, cycle after cycle, until the returned request is released.

        `stop` does not end a request.
        """
        self._hold(1)
        return EmissionRequest(self)

    def pause(self) -> Self:
        """Freezes the copy. It is still drawn."""
        if self._active:
            self._state().paused = True
        self._is_paused = True
        return self

    def resume(self) -> Self:
        """Undoes `pause`."""
        if self._active and self._is_paused:
            state = self._state()
            state.paused = False
            state.last_steps = 0  # it was drawn at its last step, and must not go back from there
        self._is_paused = False
        return self

    def clear(self) -> Self:
        """Removes the particles, without death events. Emission goes on."""
        if self._active:
            self._wake()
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
            self._wake()
            self._opening = None
            self._active.group.skip(self._slot, int(steps))
        return self

    def burst(
        self,
        count: int,
        emitter: str | None = None,
        *,
        x: float | Vector | None = None,
        y: float | None = None,
        **overrides: Any,
    ) -> Self:
        """Makes particles now, at the copy or at (x, y) in the world, with other birth values.

        With no `emitter`, every layer makes `count`, apart from sub-emitters, those that a trigger
        starts, and those whose rate a parameter has turned down to nothing.
        """
        if checked("count", count, 0, 2**31) % 1:
            raise EffectError(f"{count} is not allowed: it should be a whole number", ("count",))
        tuning = self._latest()
        layers = tuning.roots() if emitter is None else tuning.layers(emitter)
        recipes = [tuning.burst_recipe(layer, overrides) for layer in layers]
        if y is None and hasattr(x, "__len__"):
            x, y = checked_pair("x", x)
        x = None if x is None else checked("x", x)
        y = None if y is None else checked("y", y)
        group = self._ensure_group()  # this moves a revived copy to whatever it follows
        self._opening = None
        place = self.x if x is None else x, self.y if y is None else y
        thinned = max(round(count * self._world.quality), min(int(count), FEW))
        for layer, recipe in zip(layers, recipes, strict=True):
            if emitter is None and self._is_held_back(layer):
                continue
            pose = self._state().pose_for_burst(*place, is_local=layer.space == "local")
            made = int(count) if is_counted(layer) else thinned
            group.burst(self._slot, layer.name, made, pose, recipe)
        return self

    def _is_held_back(self, layer: Emitter) -> bool:
        """Whether a burst of all layers skips this one: a trigger starts it, or its rate is 0."""
        bindings = self._active.bindings.get(layer.name) if self._active else None
        is_turned_off = bindings and not bindings.factors(self._values)[factors.RATE]
        return bool(layer.starts_on or is_turned_off)

    # Directing

    @property
    def parameters(self) -> dict[str, float | str]:
        """The present value of each of the effect's parameters."""
        return {p.name: self._values.get(p.name, p.default) for p in self._key.effect.parameters}

    def set(self, name: str, value: Any) -> Self:
        """Sets one of the effect's parameters. A number is kept between its min and max."""
        parameters = self._latest().shared.parameters
        parameter = next((each for each in parameters if each.name == name), None)
        if parameter is None:
            raise EffectError(unknown("parameter", name, (each.name for each in parameters)))
        if parameter.is_color:
            self._values[name] = checked_color(name, value)
        else:
            self._values[name] = min(max(checked(name, value), parameter.min), parameter.max)
        if active := self._active:
            bound = active.bindings
            self._apply_factors([n for n in active.bound_layers if name in bound[n].parameters])
        return self

    def trigger(self, name: str) -> Self:
        """Clears, stops and starts the layers that name this trigger, in that order."""
        effect = self._latest().shared
        if name == STOP:
            return self.stop()
        if name not in effect.triggers:
            raise EffectError(unknown("trigger", name, [*effect.triggers, STOP]))
        if self._active or any(layer.starts_on == name for layer in effect.emitters):
            self._ensure_group()
            self._opening = None
            self._wake()
            self._triggers().fire(name)
            self._note_waiting()
        return self

    @property
    def target(self) -> tuple[float, float] | None:
        """The place in the world that particles seek and aim at, or None."""
        return self._target or self._stand_in_target()

    @target.setter
    def target(self, target: Vector | None) -> None:
        place = None if target is None else checked_pair("target", target)
        if place != self._target:
            self._target = place
            if self._active:
                self._give_target(self._state())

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
        """Switches to another effect without restarting. Live particles take on its look."""
        self._world._replace([self], effect)
        return self

    def _change(self, tuning: Tuning) -> Self:
        self._world._move(self._active, GroupKey(tuning.shared, self.layer), {self: tuning})
        return self
