"""The runtime that plays motefx effects. Importing it loads only numpy and pydantic."""

from .arrays import Seconds
from .behaviors import Behavior, Force
from .chance import Chance
from .counters import Counter, Waves
from .drawing.batch import Batch, Ribbons
from .errors import EffectError
from .model.easing import crossfade, ease, mix
from .model.effect import Effect, load
from .model.emitter import Emitter
from .model.fields import LayerName, Slider
from .model.values import Range, Value
from .plugins import load_plugins
from .simulation.particles import Particles
from .simulation.playing import Copy
from .simulation.snapshot import Snapshot
from .simulation.tick import Tick
from .simulation.world import World
from .tween import Tween
from .zones import Zone

__all__ = [
    "Batch",
    "Behavior",
    "Chance",
    "Copy",
    "Counter",
    "Effect",
    "EffectError",
    "Emitter",
    "Force",
    "LayerName",
    "Particles",
    "Range",
    "Ribbons",
    "Seconds",
    "Slider",
    "Snapshot",
    "Tick",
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
