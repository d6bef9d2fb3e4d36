"""Times hunters among prey, and checks the harm that they do against trying all pairs."""

import numpy as np

from motefx.engine import Effect, World

from .timing import Turns, median_milliseconds
from .workloads import STEP, effect

REACH, DAMAGE, HEALTH = 50, 50, 1000


def hunt(hunters: int, prey: int, steering: bool) -> Effect:
    """The arena grows with the prey, so that the crowd is always as dense."""
    zoom = (prey / 20_000) ** 0.5
    arena = {"type": "rect", "width": 1920 * zoom, "height": 1080 * zoom}

    def layer(name: str, count: int, speed: float, *behaviors: dict) -> dict:
        return {
            "name": name,
            "counters": [{"type": "maintain", "count": count}],
            "max_particles": count,
            "zone": arena,
            "lifetime": None,
            "speed": speed,
            "angle": [0, 360],
            "behaviors": [*behaviors, {"type": "confine", "zone": arena}],
        }

    drain = {"type": "hunt", "prey": "prey", "radius": REACH, "damage_per_second": DAMAGE}
    flee = {"type": "flee", "hunter": "hunters", "enabled": steering}
    layers = [
        layer("hunters", hunters, 32, drain | {"turn_rate": 90 * steering}),
        layer("prey", prey, 16, {"type": "health", "points": HEALTH}, flee),
    ]
    return effect(*layers)


def all_pairs(hunters: np.ndarray, prey: np.ndarray) -> np.ndarray:
    """One step's damage to each prey, and nothing else. A hunter at a time stays in the cache."""
    x, y = np.ascontiguousarray(prey.T)
    hits = np.zeros(len(prey), np.int32)
    for across, down in hunters:
        hits += (x - across) ** 2 + (y - down) ** 2 <= REACH**2
    return hits * (DAMAGE * STEP)


def steps(hunters: int, prey: int, steering: bool) -> Turns:
    world = World()
    copy = world.play(hunt(hunters, prey, steering))
    places = [copy.particles(name).position for name in ("hunters", "prey")]
    world.update(STEP)
    if not np.allclose(HEALTH - copy.particles("prey").health, all_pairs(*places), atol=1e-3):
        raise SystemExit("motefx and all pairs disagree about the damage")
    while True:
        yield {"update": median_milliseconds(lambda: world.update(STEP), 9), "live": world.count}
