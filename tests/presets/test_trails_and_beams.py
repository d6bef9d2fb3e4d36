"""The presets that a game moves, aims or hands a sprite, used as a game would use them."""

import numpy as np
import pytest

from motefx import presets
from motefx.editor.rehearsal import Rehearsal
from motefx.engine import World, load
from motefx.engine.render import Camera, open_renderer

STEP = 1 / 60


def play(name, **options):
    world = World()
    return world, world.play(load(presets.path(name)), **options)


def picture(world, x, y, size=(8, 8)):
    with open_renderer("software") as renderer:
        return renderer.render(world.batches(exact=True), size, Camera.centered(size, x, y))


def covers(world, x, y):
    return (picture(world, x, y)[..., 3] > 250).all()


def test_a_dash_trail_lies_along_the_path_and_runs_out():
    world, dash = play("dash_trail", rotation=90)
    for step in range(1, 13):
        dash.move_to(0, 25 * step)
        world.update(STEP)
    dash.stop()
    world.update(STEP)
    assert covers(world, 0, 170) and not covers(world, 130, 170)
    world.skip(0.7)
    assert dash.finished


@pytest.mark.parametrize("way", [1, -1])
def test_a_sword_trail_lies_where_the_blade_has_been(way):
    world, sword = play("sword_trail", rotation=-60 * way)
    for _ in range(5):
        sword.rotation += 20 * way
        world.update(STEP)
    assert covers(world, 150, 0) and not covers(world, 26, 148 * way)


@pytest.mark.parametrize(("name", "wait"), [("lightning_bolt", 0.1), ("laser_beam", 0.6)])
def test_a_beam_stays_on_a_target_that_moves(name, wait):
    world, beam = play(name, target=(300, 0))
    world.skip(wait)
    beam.target = (-500, 200)
    world.skip(0.15)
    assert covers(world, -500, 200) and not covers(world, 300, 0)


@pytest.mark.parametrize("reach", [50, 1200])
def test_every_coin_reaches_a_target_that_moves(reach):
    world, coins = play("coins_to_hud", parameters={"amount": 22 / 12})
    misses = []
    for step in range(150):
        coins.target = (-reach + 3 * step, -reach / 2)
        world.update(STEP)
        misses += [np.hypot(*np.subtract((e.x, e.y), coins.target)) for e in world.events]
    assert len(misses) == 22 and max(misses) < 20


def test_disintegrate_starts_as_the_games_sprite():
    sprite = np.random.default_rng(1).integers(0, 256, (64, 64, 4), np.uint8) | (0, 0, 0, 255)
    world, copy = play("disintegrate", image=sprite.astype(np.uint8))
    world.skip(0.1)
    assert abs(picture(world, 0, 0, (64, 64)) - sprite).max() <= 1
    world.skip(2.1)
    assert copy.finished and [event.name for event in world.events] == ["gone"]


def test_a_teleport_hides_the_character_as_it_tells_the_game_to_swap():
    world, _ = play("teleport")
    while not world.events:
        world.update(STEP)
    assert (picture(world, 0, 0, (96, 120))[..., 3] > 250).all()


def test_a_spell_shows_one_group_after_another():
    world, spell = play("spell")

    def groups():
        return {e.group for e in spell.effect.emitters if len(spell.particles(e.name))}

    world.skip(2)
    assert groups() == {"cast"}
    for trigger, group in (("launch", "flight"), ("hit", "impact")):
        spell.trigger(trigger)
        world.skip(0.66)
        assert groups() == {group}


@pytest.mark.parametrize("name", ["dash_trail", "sword_trail", "laser_beam", "spell"])
def test_its_rehearsal_ends_it(name):
    world, copy = play(name)
    rehearsal = Rehearsal(world)
    rehearsal.start(copy)
    rehearsal.skip(2.5)
    assert copy.finished
