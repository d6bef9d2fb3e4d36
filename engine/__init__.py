"""The runtime that plays motefx effects. Importing it loads only numpy and pydantic."""

from .arrays import Seconds
from .behaviors import Behavior, Force
from .chance import Chance
from .control.copy import Copy
from .control.events import Event
from .control.tween import Tween
from .control.world import World
from .counters import Counter, Waves
from .drawing.batch import Batch, Ribbons
from .effects.effect import Effect, load
from .effects.emitter import Emitter
from .errors import EffectError
from .model.easing import crossfade, ease, mix
from .model.fields import LayerName, Slider
from .model.values import Range, Value
from .particles.snapshot import Snapshot
from .particles.tick import Tick
from .particles.view import Particles
from .plugins import load_plugins
from .zones import Zone
from .zones.tiles import Tiles

__all__ = [
    "Batch",
    "Behavior",
    "Chance",
    "Copy",
    "Counter",
    "Effect",
    "EffectError",
    "Emitter",
    "Event",
    "Force",
    "LayerName",
    "Particles",
    "Range",
    "Ribbons",
    "Seconds",
    "Slider",
    "Snapshot",
    "Tick",
    "Tiles",
    "Tween",
    "Value",
    "Waves",
    "World",
    "Zone",
    "crossfade",
    "ease",
    "load",
    "load_plugins",
    "mix",
]
