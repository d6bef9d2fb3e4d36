"""Short ways to build and play effects."""

from motefx.engine import Effect, World

STEP = 1 / 60


def effect_of(*layers, **settings):
    """An effect from layer dictionaries. Unnamed layers are called a, b, c and so on."""
    named = [{"name": chr(ord("a") + index)} | layer for index, layer in enumerate(layers)]
    return Effect.from_dict({"format": "motefx", "version": 1, "emitters": named} | settings)


def burst(count, **fields):
    return [{"type": "burst", "count": count} | fields]


def rate(per_second):
    return [{"type": "rate", "per_second": per_second}]


def run(world, seconds, fps=60):
    for _ in range(round(seconds * fps)):
        world.update(1 / fps)


def played(effect, seconds, **placement):
    """One copy, after that long in a world of its own."""
    world = World()
    copy = world.play(effect, **placement)
    run(world, seconds)
    return copy
