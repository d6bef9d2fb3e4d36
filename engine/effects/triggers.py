"""What triggers mean for an effect's layers, and what events it can report."""

from ..behaviors import Report
from ..counters import Burst, Pixels
from ..model.directing import STOP
from .effect import Effect
from .emitter import Emitter


def repeats(layer: Emitter, effect: Effect) -> bool:
    """Whether a layer that a trigger has started goes on after its first cycle.

    In a looping effect, one with no natural end does, and so does one that waits to be stopped.
    An impact's bursts and short puffs play once.
    """
    is_endless = layer.length is None and any(
        counter.enabled and not isinstance(counter, Burst | Pixels) for counter in layer.counters
    )
    return effect.loop and layer.starts_on != STOP and (is_endless or bool(layer.stops_on))


def event_sources(effect: Effect) -> list[tuple[str, str]]:
    """The name and layer of each marker, whose layer is "", and then of each `report`."""
    return [(marker.name, "") for marker in effect.markers] + [
        (behavior.name, layer.name)
        for layer in effect.emitters
        for behavior in layer.behaviors
        if isinstance(behavior, Report) and behavior.enabled
    ]
