"""What happens to particles as they live."""

from .base import Behavior
from .collisions import Bounds, Collide, Confine, Kill
from .forces import Acceleration, Attractor, Drag, Force, Gravity, Vortex, Wind
from .hunting import Flee, Health, Hunt
from .motion import Jitter, Orbit, SpeedLimit, SpeedOverLife
from .noise import Noise
from .spawning import SubEmitter

__all__ = [
    "Acceleration",
    "Attractor",
    "Behavior",
    "Bounds",
    "Collide",
    "Confine",
    "Drag",
    "Flee",
    "Force",
    "Gravity",
    "Health",
    "Hunt",
    "Jitter",
    "Kill",
    "Noise",
    "Orbit",
    "SpeedLimit",
    "SpeedOverLife",
    "SubEmitter",
    "Vortex",
    "Wind",
]
