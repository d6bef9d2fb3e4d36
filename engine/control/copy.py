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
from .movable import Movable
from .overrides import has_rate
from .tuning import Tuning


class EmissionRequest:
    """Keeps a copy emitting until it is released. It also works in a `with` block."""

    def __init__(self, copy: Copy, member: Member) -> None:
        self._copy, self._member = copy, member
        self.active = True

    def release(self) -> None:
        """Ends the request. A second call does nothing."""
        if self.active:
            self.active = False
            self._member.hold(self._copy, -1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()


class Copy(Movable):
    """One playing copy of an effect, from `World.play`. Control calls return it, so they chain.

    A finished copy holds no place in the world; `emit`, `burst` or `restart` brings it back.
    """

    __slots__ = ()

    # State

    @property
    def effect(self) -> Effect:
        """The effect that was played, or that has since replaced it."""
        return self._member.tuning.source

    @property
    def engine(self) -> Literal["native", "python"]:
        """Which engine plays it. Adding or removing a Python plug-in changes that."""
        member = self._member
        if member.active:
            return member.active.group.engine
        return member.world.groups.engine_for(member.key.effect)

    @property
    def count(self) -> int:
        """Live particles, over all layers."""
        member = self._member
        return member.active.group.count(member.slot) if member.active else 0

    @property
    def is_emitting(self) -> bool:
        """Whether its cycle is running, or any layer that a trigger has started."""
        member = self._member
        if not member.active:
            return False
        is_cycling = member.holds > 0 or member.active.group.state(member.slot).emitting
        return is_cycling or bool(member.triggers().running_layers())

    @property
    def finished(self) -> bool:
        """Whether it is empty, is not emitting, and waits for no trigger."""
        member = self._member
        is_waiting = member.active and member.active.group.state(member.slot).waiting
        return not (is_waiting or self.is_emitting or self.count)

    @property
    def bounds(self) -> tuple[float, float, float, float] | None:
        """The x, y, width and height that it covers as it is drawn. With no particles, None."""
        member = self._member
        member.wake()
        lag = member.world.clock.lag
        edges = member.active and member.active.draw_list.bounds(member.slot, lag)
        if not edges:
            return None
        return edges.left, edges.top, edges.right - edges.left, edges.bottom - edges.top

    @property
    def is_paused(self) -> bool:
        return self._member.is_paused

    @property
    def layer(self) -> int:
        """Copies on lower layers are drawn first, and a game can draw each layer separately."""
        return self._member.key.layer

    @layer.setter
    def layer(self, layer: int) -> None:
        checked("layer", layer)
        member = self._member
        key = GroupKey(member.key.effect, layer)
        member.world.move(member.active, key, {member: member.tuning})

    def particles(self, emitter: str | None = None) -> Snapshot:
        """A copy of one layer's particles. The name may be left out if there is only one."""
        member = self._member
        layers = member.tuning.layers(emitter)
        if len(layers) != 1:
            names = ", ".join(layer.name for layer in layers)
            raise EffectError(f"name the layer to read. The effect's layers are: {names}")
        if not member.active:
            return Snapshot.of(LayerParticles(Storage(), Looks(layers[0].look)), np.ones(4, "f"))
        tint, name = np.array(member.state().tint, np.float32), layers[0].name
        bound = member.active.bindings[name].factors(member.values)
        tint *= bound[factors.COLOR]
        return Snapshot.of(
            member.active.group.particles(member.slot, name), tint, bound[factors.SCALE]
        )

    def on_finished(self, callback: Callable[[Copy], object]) -> Self:
        """Has `World.update` call back, with this copy, each time that it finishes."""
        self._member.callbacks += (callback,)
        return self

    # Control

    def emit(self) -> Self:
        """Starts emission with a new cycle, unless it is running already."""
        self._member.switch_on(self, emitting=True)
        return self

    def stop(self) -> Self:
        """Ends emission, unless a request holds it. Particles that are alive finish their lives."""
        self._member.stop()
        return self

    def request_emission(self) -> EmissionRequest:
        """Keeps the copy emitting, cycle after cycle, until the returned request is released.

        `stop` does not end a request.
        """
        self._member.hold(self, 1)
        return EmissionRequest(self, self._member)

    def pause(self) -> Self:
        """Freezes the copy. It is still drawn."""
        member = self._member
        if member.active:
            member.state().paused = True
        member.is_paused = True
        return self

    def resume(self) -> Self:
        """Undoes `pause`."""
        member = self._member
        if member.active and member.is_paused:
            state = member.state()
            state.paused = False
            state.last_steps = 0  # it was drawn at its last step, and must not go back from there
        member.is_paused = False
        return self

    def clear(self) -> Self:
        """Removes the particles, without death events. Emission goes on."""
        member = self._member
        if member.active:
            member.wake()
            member.active.group.clear(member.slot)
            member.note_use()
        return self

    def restart(self) -> Self:
        """Plays again from the start, with the same seed."""
        self._member.rewind()
        return self.emit()

    def skip(self, seconds: float) -> Self:
        """Plays this copy alone for that long, at once, even if it is paused."""
        member = self._member
        seconds = checked("seconds", seconds, 0, limits.SKIP_SECONDS)
        steps, member.unskipped = divmod(member.unskipped + seconds * STEPS_PER_SECOND + SLACK, 1)
        member.unskipped -= SLACK
        if member.active and steps > 0:
            member.wake()
            member.note_use()
            member.active.group.skip(member.slot, int(steps))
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
        member = self._member
        if checked("count", count, 0, 2**31) % 1:
            raise EffectError(f"{count} is not allowed: it should be a whole number", ("count",))
        tuning = member.latest_tuning()
        layers = tuning.roots() if emitter is None else tuning.layers(emitter)
        recipes = [tuning.burst_recipe(layer, overrides) for layer in layers]
        if y is None and hasattr(x, "__len__"):
            x, y = checked_pair("x", x)
        x = None if x is None else checked("x", x)
        y = None if y is None else checked("y", y)
        group = member.ensure_group(self)  # this moves a revived copy to whatever it follows
        member.note_use()
        place = self.x if x is None else x, self.y if y is None else y
        thinned = max(round(count * member.world.quality), min(int(count), FEW))
        for layer, recipe in zip(layers, recipes, strict=True):
            if emitter is None and self._is_held_back(layer):
                continue
            pose = member.state().pose_for_burst(*place, is_local=layer.space == "local")
            made = int(count) if is_counted(layer) else thinned
            group.burst(member.slot, layer.name, made, pose, recipe)
        return self

    def _is_held_back(self, layer: Emitter) -> bool:
        """Whether a burst of all layers skips this one: a trigger starts it, or its rate is 0."""
        member = self._member
        bindings = member.active.bindings.get(layer.name) if member.active else None
        is_turned_off = bindings and not bindings.factors(member.values)[factors.RATE]
        return bool(layer.starts_on or is_turned_off)

    # Directing

    @property
    def parameters(self) -> dict[str, float | str]:
        """The present value of each of the effect's parameters."""
        values, declared = self._member.values, self._member.key.effect.parameters
        return {each.name: values.get(each.name, each.default) for each in declared}

    def set(self, name: str, value: Any) -> Self:
        """Sets one of the effect's parameters. A number is kept between its min and max."""
        member = self._member
        parameters = member.latest_tuning().shared.parameters
        parameter = next((each for each in parameters if each.name == name), None)
        if parameter is None:
            raise EffectError(unknown("parameter", name, (each.name for each in parameters)))
        if parameter.is_color:
            member.values[name] = checked_color(name, value)
        else:
            member.values[name] = min(max(checked(name, value), parameter.min), parameter.max)
        if active := member.active:
            bound = active.bindings
            member.apply_factors([n for n in active.bound_layers if name in bound[n].parameters])
        return self

    def trigger(self, name: str) -> Self:
        """Clears, stops and starts the layers that name this trigger, in that order."""
        member = self._member
        effect = member.latest_tuning().shared
        if name == STOP:
            return self.stop()
        if name not in effect.triggers:
            raise EffectError(unknown("trigger", name, [*effect.triggers, STOP]))
        if member.active or any(layer.starts_on == name for layer in effect.emitters):
            member.ensure_group(self)
            member.note_use()
            member.wake()
            member.triggers().fire(name)
            member.note_waiting()
        return self

    @property
    def target(self) -> tuple[float, float] | None:
        """The place in the world that particles seek and aim at, or None."""
        return self._member.target

    @target.setter
    def target(self, target: Vector | None) -> None:
        self._member.target = None if target is None else checked_pair("target", target)

    # Live changes

    def configure(self, emitter: str | None = None, **changes: Any) -> Self:
        """Changes a layer, or every layer, of this copy alone, all or nothing.

        Birth values reach only new particles; forces, fades, counters and blend act on the next
        step. `rate`, `gravity`, `drag` and `damping` are short for changing that part.
        """
        member = self._member
        layers = member.latest_tuning().layers(emitter)
        by_layer = {layer.name: dict(changes) for layer in layers}
        if "rate" in changes and emitter is None:
            # Bursts and sub-emitters must not gain a stream that they never had.
            streams = [layer for layer in layers if has_rate(layer)] or member.tuning.roots()
            for name in by_layer.keys() - {layer.name for layer in streams}:
                del by_layer[name]["rate"]
        return self._change(member.tuning.configured(by_layer))

    def add_behavior(self, behavior: Behavior | dict[str, Any], emitter: str | None = None) -> Self:
        """Adds a behavior to a layer, or to every layer, for old and new particles alike."""
        tuning = self._member.latest_tuning()
        return self._change(tuning.with_behavior(tuning.layers(emitter), behavior))

    def remove_behavior(self, behavior: Behavior | str, emitter: str | None = None) -> Self:
        """Removes one behavior, or every behavior of a type, from a layer or from every layer."""
        tuning = self._member.latest_tuning()
        return self._change(tuning.without_behavior(tuning.layers(emitter), behavior))

    def replace(self, effect: Effect) -> Self:
        """Switches to another effect without restarting. Live particles take on its look."""
        self._member.world.replace([self._member], effect)
        return self

    def _change(self, tuning: Tuning) -> Self:
        member = self._member
        member.world.move(member.active, GroupKey(tuning.shared, self.layer), {member: tuning})
        return self
