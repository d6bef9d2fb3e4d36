"""The keys that Particle Designer gave to both its formats, in a .plist file's spelling."""

LARGEST_POOL = 16383
"""Both runtimes number the corners of their sprites in 16 bits."""
CHANNELS = ("Red", "Green", "Blue", "Alpha")
_VARIED = (
    *("particleLifespan", "angle", "speed", "radialAcceleration", "tangentialAcceleration"),
    *("maxRadius", "minRadius", "rotatePerSecond", "rotationStart", "rotationEnd"),
    *("startParticleSize", "finishParticleSize"),
    *(f"{end}Color{channel}" for end in ("start", "finish") for channel in CHANNELS),
)


def variance_key(key: str) -> str:
    if "Color" in key:
        return key.replace("Color", "ColorVariance")
    return key.replace("Acceleration", "Accel") + "Variance"


KEYS = (
    *("maxParticles", "duration", "emitterType", "blendFuncSource", "blendFuncDestination"),
    *(key + xy for key in ("sourcePosition", "sourcePositionVariance", "gravity") for xy in "xy"),
    *(name for key in _VARIED for name in (key, variance_key(key))),
)
"""Every number that the runtimes expect."""
