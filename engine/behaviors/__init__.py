"""What happens to particles as they live."""

from .base import Behavior
from .beams import AlongBeam
from .births import AtBirth
from .collisions import Bounds, Collide, Confine, Kill
from .directed import Report, Seek
from .forces import Acceleration, Attractor, Drag, Force, Gravity, Thrust, Vortex, Wind
from .hunting import Flee, Health, Hunt
from .motion import Jitter, Orbit, SpeedLimit, SpeedOverLife, Spiral
from .noise import Noise
from .paths import Drift, RotationOverLife, Steer, Wave
from .spawning import SubEmitter

__all__ = [
    "Acceleration",
    "AlongBeam",
    "AtBirth",
    "Attractor",
    "Behavior",
    "Bounds",
    "Collide",
    "Confine",
    "Drag",
    "Drift",
    "Flee",
    "Force",
    "Gravity",
    "Health",
    "Hunt",
    "Jitter",
    "Kill",
    "Noise",
    "Orbit",
    "Report",
    "RotationOverLife",
    "Seek",
    "SpeedLimit",
    "SpeedOverLife",
    "Spiral",
    "Steer",
    "SubEmitter",
    "Thrust",
    "Vortex",
    "Wave",
    "Wind",
]
