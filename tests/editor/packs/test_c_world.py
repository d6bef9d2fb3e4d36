"""The world in C, which other engines use, plays a pack exactly as Python's plays its effects."""

import os
from ctypes import byref, c_double, c_float, c_int32, c_void_p

import numpy as np
import pytest
from c_player import ANY_SEED, BAD_ARGUMENT, FINISHED, OK, BackEnd, CWorld, Pack, c
from games import random_update
from numpy.testing import assert_allclose, assert_array_equal
from random_effects import Dice, with_images

from motefx import presets
from motefx.engine import Tiles, World, load
from motefx.engine.model.colors import rgba
from motefx.engine.native.api import HOST
from motefx.engine.render import RendererError, open_renderer
from motefx.engine.zones import Polygon

SEEDS = range(*map(int, os.environ.get("MOTEFX_SEEDS", "0:25").split(":")))


class Both:
    """Makes each call on a Python world and on a C one."""

    def __init__(self, **effects):
        self.effects, self.pack = list(effects.values()), Pack(**effects)
        self.python, self.c, self.copies, self.finished = World(), CWorld(), {}, []

    def play(self, index, x=0, y=0, seed=None, layer=0):
        copy = self.python.play(self.effects[index], x, y, seed=seed, layer=layer, emit=False)
        own_seed = ANY_SEED if seed is None else seed
        number = self.c.copy_new(self.pack.address, index, own_seed, layer)
        self.c.copy_move_to(number, x, y, True)
        self.copies[number] = copy.on_finished(lambda _: self.finished.append(number))
        return number

    def emit(self, number):
        self.copies[number].emit()
        assert self.c.copy_emit(number) == OK

    def update(self, dt):
        self.finished.clear()
        self.python.update(dt)
        assert self.c.update(dt) == OK

    def set_level(self, dice):
        made, rows = c_void_p(), [[dice.random() < 0.3 for _ in range(9)] for _ in range(12)]
        if dice.random() < 0.5:
            self.python.level = Tiles(rows, 33.5, -150, -120)
            cells = np.array(rows, np.uint8).tobytes()
            assert c.solids_of_tiles(HOST, cells, 9, 12, 33.5, -150, -120, byref(made)) == OK
        else:
            shapes = [
                [(-200, 60), (90, 40), (200, 150), (-200, 90)],
                [(30, -90), (90, 0), (70, -99)],
            ]
            self.python.level = [Polygon(points=shape) for shape in shapes]
            points = (c_double * 14)(*np.concatenate(shapes).flat)
            assert c.solids_of_polygons(HOST, points, (c_int32 * 2)(4, 3), 2, byref(made)) == OK
        self.c.set_level(made)
        c.solids_free(made)

    def control(self, dice):
        """One of all the calls that a game can make on a copy."""
        number = dice.choice(list(self.copies))
        copy, x, y, flag = (
            self.copies[number],
            dice.uniform(-60, 60),
            dice.uniform(-60, 60),
            dice.random() < 0.5,
        )
        trigger, color = dice.choice(copy.effect.triggers or [None]), dice.color()
        names, count = [layer.name for layer in copy.effect.emitters], dice.randrange(20)
        emitter, amount = dice.randrange(-1, len(names)), dice.uniform(0.3, 2)
        layer = names[emitter] if emitter >= 0 else None
        choices = [
            *[(getattr(copy, name), name) for name in ("emit", "emit", "stop", "clear", "restart")],
            (copy.pause if x > 30 else copy.resume, "set_paused", x > 30),
            (lambda: copy.move_to(x, y, flag), "move_to", x, y, flag),
            (lambda: copy.move_to(copy.x, copy.y, velocity=(x, y)), "set_velocity", x, y),
            (lambda: setattr(copy, "rotation", 9 * x), "set_rotation", 9 * x),
            (lambda: setattr(copy, "scale", amount), "set_scale", amount),
            (lambda: setattr(copy, "speed", amount), "set_speed", amount),
            (lambda: setattr(copy, "target", (x, y)), "set_target", x, y),
            (lambda: setattr(copy, "target", None), "clear_target"),
            (lambda: setattr(copy, "tint", color), "set_tint", *rgba(color)),
            (lambda: copy.flip(flag, x > 0), "set_flip", flag, x > 0),
            (lambda: copy.set("power", x / 20), "set_number", 0, x / 20),
            (lambda: copy.set("flame", color), "set_color", 1, *rgba(color)),
            (lambda: copy.burst(count, layer), "burst", count, emitter, copy.x, copy.y),
        ]
        if trigger:
            place = copy.effect.triggers.index(trigger)
            choices += [(lambda: copy.trigger(trigger), "trigger", place)] * 3
        in_python, name, *arguments = dice.choice(choices)
        in_python()
        assert not getattr(self.c, f"copy_{name}")(number, *arguments)

    def assert_equal(self):
        assert (self.c.count(), self.c.time()) == (self.python.count, self.python.time)
        for number, copy in self.copies.items():
            flags = self.c.copy_is_emitting(number), self.c.copy_is_finished(number)
            assert flags == (copy.is_emitting, copy.finished)
            for place, layer in enumerate(copy.effect.emitters):
                position = copy.particles(layer.name).position
                assert_array_equal(self.c.positions(number, place), position)
            if self.c.copy_bounds(number, edges := (c_float * 4)()):
                assert_allclose(edges[:2], copy.bounds[:2])
        events = self.c.latest_events()
        assert sorted(e.copy for e in events if e.kind == FINISHED) == sorted(self.finished)
        ours = [e for e in events if e.kind != FINISHED]
        assert_allclose([e.time for e in ours], [e.time for e in self.python.events], atol=1e-6)
        numbers = {copy: number for number, copy in self.copies.items()}
        assert sorted(
            (e.name.decode(), e.emitter.decode(), e.copy, e.x, e.normal_y) for e in ours
        ) == sorted(
            (e.name, e.emitter, numbers[e.copy], e.x, e.normal[1]) for e in self.python.events
        )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game_gives_the_same_bits(seed):
    dice = Dice(seed)
    both = Both(**{name: with_images(dice.effect()).changed(name=name) for name in ("one", "two")})
    for index, own_seed in ((0, None), (0, None), (1, 2**40 + seed)):
        both.emit(both.play(index, dice.uniform(-50, 50), seed=own_seed))
    most = 0
    for turn in range(60):
        both.control(dice)
        if turn == 9:
            both.set_level(dice)
        if turn % 20 == 15:
            both.python.quality = dice.choice([1, 0.7, 0.2])
            both.c.set_quality(both.python.quality)
        both.update(*random_update(dice).arguments)
        if turn % 3 == 0:
            both.assert_equal()
        most = max(most, both.python.count)
    assert most


@pytest.fixture(scope="module")
def renderers():
    try:
        gl = open_renderer("gl")
    except RendererError as error:
        pytest.skip(str(error))
    with gl:
        back_end = gl._run(lambda: BackEnd(gl._context))
        yield gl, lambda *arguments: gl._run(lambda: back_end.picture(*arguments))


@pytest.mark.parametrize("name", presets.names())
def test_a_preset_has_the_same_particles_and_picture(name, renderers):
    effect, (gl, draw) = load(presets.path(name)), renderers
    both, background = Both(only=effect), np.array([32, 32, 48, 255])
    both.emit(number := both.play(0))
    for step in range(24 if effect.loop else 9):
        both.copies[number].move_to(3 * step, 0)
        both.c.copy_move_to(number, 3 * step, 0, False)
        both.update(1 / 60)
    both.assert_equal()
    ours = draw(both.c, (-160, -160, 160, 160), background / 255).astype(int)
    wanted = gl.render(both.python.batches(), (320, 320), None, "#202030")
    covered = (ours != background).any(2) | (wanted != background).any(2)
    assert covered.any()
    assert abs(ours - wanted)[covered][:, :3].mean() < 3


def test_a_reloaded_pack_goes_on_as_python_does():
    old = load(presets.path("magic_projectile"))
    layers = [layer.changed(speed=99) for layer in old.emitters[1:]]
    both, new = Both(bolt=old), old.changed(emitters=layers, duration=0.25)
    both.emit(number := both.play(0))
    for step in range(40):
        if step == 20:
            both.python.replace(old, new)
            pack = Pack(renamed=new)
            assert both.c.replace(both.pack.address, pack.address) == OK
            del both.pack, pack  # the world keeps what it needs
        both.copies[number].move_to(5 * step, 0)
        both.c.copy_move_to(number, 5 * step, 0, False)
        both.update(1 / 60)
        both.assert_equal()
    assert both.c.count() > 10


def test_a_released_copy_is_forgotten_once_it_has_finished_and_its_id_is_never_used_again():
    pack, world = Pack(spark=load(presets.path("hit_spark"))), CWorld()
    first = world.play(pack.address, 0, 5, 5)
    assert world.copy_count(first) > 0
    world.skip(5)
    assert [event.copy for event in world.latest_events() if event.kind == FINISHED] == [first]
    numbers = {first}
    for _ in range(5000):
        numbers.add(number := world.copy_new(pack.address, 0, ANY_SEED, 0))
        world.copy_release(number)
    assert len(numbers) == 5001 and min(numbers) > 0
    assert world.copy_emit(first) == BAD_ARGUMENT
