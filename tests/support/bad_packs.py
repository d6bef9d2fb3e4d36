"""Damages packs behind their checksum, and plays whatever the player still accepts."""

import ctypes
import math
import struct
from ctypes import byref, c_double, c_float, c_int32, c_void_p
from itertools import accumulate
from unittest.mock import patch

import numpy as np
from c_player import (
    ALL_LAYERS,
    ANY_SEED,
    CLOSE_PICTURE,
    OK,
    OPEN_PICTURE,
    CWorld,
    DrawList,
    EffectInfo,
    c,
    load_pack,
)

from motefx.editor.packs import writing
from motefx.editor.packs.body import BodyWriter
from motefx.editor.packs.header import HEADER_SIZE, with_header
from motefx.engine.native import api

NUMBERS = [
    *(0, 0, 1, 1, 2, 2, 3, 4, 5, 7, 26, 32, 64, 129, 256, -1, -1, 0.5, 0.001, 50_000),
    *(1e-9, 1e-40, 5e-324, 2**24, 2**31 - 1, 2**31, 2**32, 1e19, 3e38, -3e38, 1e300, -1e300),
    *[math.nan, math.inf, -math.inf] * 3,
]
VIEW = -300, -300, 300, 300


class Memory:
    """A host that counts what the player holds, and refuses what `allows` does not."""

    def __init__(self, allows=lambda memory, size: True):
        usual = api.HOST.contents
        self._allocate = ctypes.PYFUNCTYPE(c_void_p, ctypes.c_size_t)(usual.allocate)
        self._release = ctypes.PYFUNCTYPE(None, c_void_p)(usual.release)
        self._ours = type(self._allocate)(self._take), type(self._release)(self._give_back)
        self.host = ctypes.pointer(api.Host(*(ctypes.cast(each, c_void_p) for each in self._ours)))
        self.allows, self.blocks = allows, {}
        self.held = self.peak = self.requests = self.refusals = self.strays = 0

    def _take(self, size):
        self.requests += 1
        self.peak = max(self.peak, self.held + size)
        if not self.allows(self, size):
            self.refusals += 1
            return None
        self.blocks[address := self._allocate(size)] = size
        self.held += size
        return address

    def _give_back(self, address):
        if address not in self.blocks:
            self.strays += 1
            return
        self.held -= self.blocks.pop(address)
        self._release(address)

    @property
    def is_all_back(self):
        return not self.blocks and not self.strays


class Body:
    """A pack's body, with the places of the runs of numbers and the arrays that it was made of."""

    def __init__(self, **effects):
        with patch.object(writing, "BodyWriter", return_value=(out := BodyWriter())):
            self.pack = writing.pack_bytes(effects)
        self.data = out.data()
        stops = accumulate(map(len, out._parts))
        self.spans = [
            range(stop - len(part), stop - 7, 8)
            for part, stop in zip(out._parts, stops, strict=True)
            if len(part) >= 8
        ]
        self._numbers = [place for span in self.spans if len(span) < 30 for place in span]

    def damaged(self, dice, pack):
        """Mostly single numbers, since the long arrays would otherwise get nearly every change."""
        data = bytearray(pack[HEADER_SIZE:])
        for _ in range(dice.choice([1, 1, 2, 3, 6])):
            place, span, number = map(dice.choice, (self._numbers, self.spans, NUMBERS))
            with np.errstate(over="ignore"):
                floats = np.full(2, number, np.float32).tobytes()
            (old,) = struct.unpack_from("d", data, place)
            new = struct.pack("d", dice.choice([number, number, old + 1, old - 1, -old, old * 1e6]))
            match dice.randrange(12):
                case 0:
                    data[span[0] : span[-1] + 8] = dice.choice([new, floats]) * len(span)
                case 1 | 2:
                    place = dice.choice(span)
                    data[place : place + 8] = dice.choice([new, floats, dice.randbytes(8)])
                case 3:
                    other = dice.choice(self._numbers)
                    data[place : place + 8] = data[other : other + 8]
                case _:
                    data[place : place + 8] = new
        return with_header(bytes(data))


def play_all(host, data, other_data):
    """Loads two packs, and makes every kind of call on the first. Gives the calls' statuses."""
    loadings = load_pack(data, host), load_pack(other_data, host)
    statuses, (pack, other) = map(list, zip(*loadings, strict=True))
    world = CWorld(host) if pack and other else None
    if world and world.address:
        statuses += _direct(world, host, pack, other)
    c.pack_free(pack)
    c.pack_free(other)
    return statuses


def _direct(world, host, pack, other):
    info = EffectInfo.from_address(c.pack_effect(pack, 0))
    copy = world.copy_new(pack, 0, ANY_SEED, 0)
    world.play(other, 0, 5, 5)
    yield world.copy_emit(copy)
    for turn in range(4):
        yield world.copy_move_to(copy, 40 * turn, -15 * turn, turn == 2)
        yield world.skip(0.11)
        yield _draw(world, VIEW if turn % 2 else None)
        yield from (_level, _controls, _reload, _ending)[turn](world, host, copy, info, pack, other)
    yield world.update(0.2)
    yield _draw(world, (900, 900, 999, 999))


def _level(world, host, copy, info, *_):
    polygons, tiles = c_void_p(), c_void_p()
    corners = (c_double * 6)(-99, 20, 99, 20, 0, 90)
    yield c.solids_of_polygons(host, corners, (c_int32 * 1)(3), 1, byref(polygons))
    yield c.solids_of_tiles(host, b"\1\0\0\1", 2, 2, 50, -50, -50, byref(tiles))
    for level, seconds in ((polygons, 0.04), (tiles, 0)):
        world.set_level(level)
        c.solids_free(level)
        yield world.update(seconds)
    for trigger in range(info.trigger_count):
        yield world.copy_trigger(copy, trigger)


def _controls(world, host, copy, info, *_):
    for parameter in range(info.parameter_count):  # one of the two is of the wrong kind
        world.copy_set_number(copy, parameter, 0.9)
        world.copy_set_color(copy, parameter, 1, 0.5, 0, 1)
    yield world.set_quality(0.6)
    yield world.copy_set_target(copy, 70, 20)
    yield world.copy_set_rotation(copy, 50)
    yield world.copy_set_scale(copy, 1.5)
    yield world.copy_set_flip(copy, True, False)
    for emitter in range(-1, info.emitter_count):
        yield world.copy_burst(copy, 3, emitter, 1, 2)
    world.copy_bounds(copy, (c_float * 4)())
    for emitter in range(info.emitter_count):
        world.copy_positions(copy, emitter, byref(c_void_p()))


def _reload(world, host, copy, info, pack, other):
    yield world.replace(pack, other)
    yield world.update(0.03)
    yield world.replace(other, pack)


def _ending(world, host, copy, *_):
    yield world.copy_stop(copy)
    yield world.update(0.02)
    yield world.copy_restart(copy)


def _draw(world, view):
    """Reads all that a host would, and checks what it would rely on."""
    assert all(event.name is not None for event in world.latest_events())
    listed, is_open, done = DrawList(), False, 0
    status = world.draw(ALL_LAYERS, view and (c_float * 4)(*view), byref(listed))
    for command in listed.commands[: listed.command_count]:
        assert command.first == done and c.pack_image(command.pack, command.image)
        done += command.count
        if command.kind in (OPEN_PICTURE, CLOSE_PICTURE):
            assert is_open == (command.kind == CLOSE_PICTURE)
            is_open = not is_open
            left, top, right, bottom = np.divide(command.bounds, command.grid or 1)
            assert not view or (0 < right - left < 9000 and 0 < bottom - top < 9000)
        if command.material:
            ctypes.string_at(command.material, 128)
            ctypes.string_at(listed.shading + 64 * command.first, 64 * command.count)
    assert not is_open and done == listed.quad_count and (status == OK or not done)
    if done:
        ctypes.string_at(listed.vertices, 80 * done)
        ctypes.string_at(listed.indices, 24 * done)
    return status
