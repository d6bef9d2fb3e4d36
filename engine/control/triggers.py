"""What triggers do to the layers of one playing copy."""

from ..effects.emitter import Emitter
from ..model.directing import STOP
from ..particles.state import CYCLE, OVER, PHASE, RUNNING, STATUS, STOPPED, UNTOUCHED
from .group import Group


class Triggers:
    """Reads and writes each layer's status, which its group keeps among its counts."""

    def __init__(self, group: Group, slot: int) -> None:
        self._group = group
        self._slot = slot
        self._layers = [layer for layer in group.effect.emitters if layer.enabled]

    def running_layers(self) -> list[Emitter]:
        """Those that a trigger has started, and that are still emitting."""
        return [each for each in self._layers if each.starts_on and self._status(each) == RUNNING]

    def is_waiting(self) -> bool:
        """Whether a layer has yet to be started, not counting those that start on `stop`."""
        waiting = (each for each in self._layers if each.starts_on not in ("", STOP))
        return any(self._status(each) == UNTOUCHED for each in waiting)

    def fire(self, name: str) -> None:
        """Clears, stops and starts the layers that name this trigger, in that order."""
        for layer in self._layers:
            if layer.clears_on == name:
                self._group.clear(self._slot, layer.name)
            if layer.stops_on == name:
                self._set_status(layer, STOPPED)
        self._start([layer for layer in self._layers if layer.starts_on == name])
        # A loop with nothing left to emit is over, so that the copy can finish.
        if not any(map(self._emits_with_the_copy, self._layers)):
            self._group.state(self._slot).emitting = False

    def stop(self, endless: set[str]) -> None:
        """Fires "stop", and ends the emission of every layer that a trigger has started.

        `endless` names the layers whose particles never die. Any that has a `clears_on` is cleared
        now.
        """
        for layer in self._layers:
            if layer.clears_on == STOP or (layer.clears_on and layer.name in endless):
                self._group.clear(self._slot, layer.name)
            if layer.stops_on == STOP:
                self._set_status(layer, STOPPED)
            elif layer.starts_on not in ("", STOP) and self._status(layer) == RUNNING:
                self._set_status(layer, OVER)
        last_layers = (layer for layer in self._layers if layer.starts_on == STOP)
        self._start([layer for layer in last_layers if self._status(layer) == UNTOUCHED])

    def reset(self) -> None:
        """Prepares a new start: stopped layers emit again, and those that are over wait again."""
        for layer in self._layers:
            if self._status(layer) != RUNNING or layer.starts_on == STOP:
                self._set_status(layer, UNTOUCHED)

    def _start(self, layers: list[Emitter]) -> None:
        if not layers:
            return
        state = self._group.state(self._slot)
        if not state.paused:
            state.snap()  # they start where the game has just moved the copy
        for layer in layers:  # all are open before any calls for children
            self._group.set_counts(self._slot, layer.name, {STATUS: RUNNING, PHASE: 0, CYCLE: 0})
        for layer in layers:
            self._group.start_layer(self._slot, layer.name)

    def _emits_with_the_copy(self, layer: Emitter) -> bool:
        has_counters = any(counter.enabled for counter in layer.counters)
        return has_counters and not layer.starts_on and self._status(layer) != STOPPED

    def _status(self, layer: Emitter) -> float:
        return self._group.counts(self._slot, layer.name).get(STATUS, UNTOUCHED)

    def _set_status(self, layer: Emitter, status: int) -> None:
        self._group.set_counts(self._slot, layer.name, {STATUS: status})
