"""What every host is asked to play, and what Python makes of it."""

import struct
from functools import cache
from typing import NamedTuple

import numpy as np
from pinning import FIXTURES

from motefx import presets
from motefx.editor.packs.writing import pack_bytes
from motefx.engine import World, load
from motefx.engine.render import Camera, open_renderer

SIZE = 400, 400
PLACE = 200, 200
SEED = 3
BACKGROUND = "#202030"
EFFECTS = {name: presets.path(name) for name in presets.names()} | {
    f"fixture_{path.stem}": path for path in FIXTURES if path.stem in ("looks", "stylized")
}
"""The fixtures add every blend and look."""


class Case(NamedTuple):
    """Play the effect at `PLACE` with `SEED`. For each of `moves`, go there and skip 1/60 s."""

    name: str
    emitters: list[str]
    moves: list[tuple[float, float]]


@cache
def case(name):
    effect = load(EFFECTS[name])
    steps = 45 if effect.loop else 12
    moves = [(PLACE[0] + 1.5 * step, PLACE[1]) for step in range(steps)]
    return Case(name, [layer.name for layer in effect.emitters], moves)


@cache
def pack(name):
    return pack_bytes({name: load(EFFECTS[name])})


@cache
def expected(name):
    """Each emitter's positions, oldest first, and the picture that `motefx render` would draw."""
    world = World()
    copy = world.play(load(EFFECTS[name]), *PLACE, seed=SEED)
    for x, y in case(name).moves:
        copy.move_to(x, y)
        world.skip(1 / 60)
    positions = {layer: copy.particles(layer).position for layer in case(name).emitters}
    return positions, _renderer().render(world.batches(), SIZE, Camera(), BACKGROUND)


@cache
def _renderer():
    return open_renderer()


def assert_same_positions(name, positions):
    """`positions` has each emitter's x, y, x, y... They must be equal bit for bit."""
    wanted = expected(name)[0]
    assert set(positions) == set(wanted)
    assert any(map(len, wanted.values()))
    for layer, numbers in positions.items():
        found = np.asarray(numbers, np.float32).reshape(-1, 2)
        np.testing.assert_array_equal(found, wanted[layer], err_msg=layer)


def picture_difference(name, pixels):
    """The mean difference of red, green and blue, over the pixels that either picture covers."""
    ours, wanted = np.asarray(pixels)[..., :3].astype(int), expected(name)[1][..., :3]
    background = np.frombuffer(bytes.fromhex(BACKGROUND[1:]), np.uint8)
    covered = (ours != background).any(2) | (wanted != background).any(2)
    assert covered.any()
    return abs(ours - wanted)[covered].mean()


def assert_same_picture(name, pixels):
    assert picture_difference(name, pixels) <= 3


def bad_packs():
    """Each with words that its error must have."""
    good = pack("sparks")
    middle = len(good) // 2
    return {
        "empty": (b"", "not a motefx pack"),
        "json": (EFFECTS["sparks"].read_bytes(), "not a motefx pack"),
        "truncated": (good[:middle], "damaged or cut short"),
        "damaged": (good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1 :], "damaged"),
        "newer": (good[:8] + struct.pack("<I", 99) + good[12:], "newer motefx"),
    }
