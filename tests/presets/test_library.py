"""What holds for every preset."""

import json
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest
from typer.testing import CliRunner

from motefx import presets
from motefx.engine import Batch, EffectError, World, load
from motefx.engine.model.values import ends
from motefx.engine.render import Camera, RendererError, open_renderer
from motefx.ui.commands.app import app

PROMISED = """
fire torch campfire flamethrower smoke steam embers explosion sparks muzzle_flash shockwave
dust_landing debris water_splash rain snow falling_leaves fog fireflies bubbles fountain portal heal
charge_up shield_aura magic_projectile fairy_trail galaxy fireworks confetti coin_burst level_up
pixel_trail pixel_torch pixel_explosion hunters shoal sword_slash electric_orb poison_cloud
"""
SIZE = (256, 256)
VIEW = Camera.centered(SIZE, zoom=0.5)
every_preset = pytest.mark.parametrize("name", presets.names())


class Run(NamedTuple):
    counts: list[int]
    layers_seen: set[str]
    is_finite: bool
    finished: bool
    showpiece: list
    """What is drawn after a second of a loop, or a quarter of a one-shot's cycle."""


@cache
def run_of(name):
    """Four seconds, after the prewarm, looked at twenty times a second."""
    effect, world = load(presets.path(name)), World()
    copy = world.play(effect)
    counts, seen, is_finite = [], set(), True
    shown = 19 if effect.loop else int(effect.duration * 5)
    for moment in range(80):
        world.skip(0.05)
        counts.append(world.count)
        if moment == shown:
            showpiece = world.batches(exact=True)
        if moment % 20 == 19 or len(seen) < len(effect.emitters):
            for layer in effect.emitters:
                p = copy.particles(layer.name)
                arrays = p.position, p.velocity, p.scale, p.color, p.rotation
                is_finite &= all(np.isfinite(array).all() for array in arrays)
                if (p.color[:, 3] > 0.02).any():
                    seen.add(layer.name)
    return Run(counts, seen, is_finite, copy.finished, showpiece)


def layers_seen_when_directed(name):
    """With every number at its most, after each trigger in turn, and after stopping it."""
    effect, seen = load(presets.path(name)), set()
    most = {each.name: each.max for each in effect.parameters if not each.is_color}
    for triggers in (effect.triggers, ["stop"]):
        world = World()
        copy = world.play(effect, parameters=most)
        for trigger in triggers:
            copy.trigger(trigger)
            for _ in range(6):
                world.skip(0.05)
                names = (layer.name for layer in effect.emitters)
                seen |= {name for name in names if copy.particles(name).color[:, 3].any()}
    return seen


@pytest.fixture(scope="module", params=["gl", "software"])
def renderer(request):
    try:
        opened = open_renderer(request.param)
    except RendererError as error:
        pytest.skip(str(error))
    with opened:
        yield opened


def test_names_once_shipped_stay():
    assert set(PROMISED.split()) <= set(presets.names())


def test_a_misspelled_name_gets_the_nearest():
    with pytest.raises(EffectError, match="campfire"):
        presets.path("campfier")


def test_check_has_nothing_to_say():
    result = CliRunner().invoke(app, ["check", *presets.names()])
    assert result.exit_code == 0
    assert result.output.splitlines() == [f"{name}: ok" for name in presets.names()]


@every_preset
def test_is_labeled(name):
    effect = load(presets.path(name))
    assert effect.name.lower() == name.replace("_", " ")
    assert 20 < len(effect.description) <= 100
    assert "\n" not in effect.description
    assert ("loop" if effect.loop else "one-shot") in effect.tags[1:]


@every_preset
def test_saves_back_byte_for_byte(name, tmp_path):
    original, copy = presets.path(name).read_bytes(), tmp_path / "copy.json"
    copy.write_bytes(original)
    load(copy).save(copy)
    assert copy.read_bytes() == original
    assert load(copy).to_dict() == json.loads(original)


@every_preset
def test_stays_finite_and_small_and_shows_every_layer(name):
    run = run_of(name)
    assert run.is_finite
    assert 0 < max(run.counts) <= 2000
    unseen = {layer.name for layer in load(presets.path(name)).emitters} - run.layers_seen
    assert not unseen or unseen <= layers_seen_when_directed(name)


@every_preset
def test_finishes_or_settles(name):
    effect, run = load(presets.path(name)), run_of(name)
    assert run.finished != effect.loop
    if effect.loop:
        earlier, later = np.mean(run.counts[20:50]), np.mean(run.counts[50:])
        assert later == pytest.approx(earlier, rel=0.25)
        for layer in effect.emitters:
            is_fed = any(counter.type in ("rate", "distance") for counter in layer.counters)
            assert not is_fed or ends(layer.lifetime)[1] < 15


@pytest.mark.parametrize("name", ["embers", "electric_orb", "pixel_torch", "water_splash", "shoal"])
def test_stays_finite_when_turned_scaled_and_sped_up(name):
    world = World()
    world.play(load(presets.path(name)).changed(prewarm=0), rotation=30, scale=0.5, speed=4)
    world.skip(0.2)
    quads = [batch for batch in world.batches() if isinstance(batch, Batch)]
    assert quads
    assert all(np.isfinite([batch.position, batch.size]).all() for batch in quads)


@every_preset
def test_draws_without_blowing_out(name, renderer):
    batches = run_of(name).showpiece
    assert not [problem for batch in batches for problem in batch.texture.problems]
    picture = renderer.render(batches, SIZE, VIEW, "#000000")[..., :3]
    lit, white = (picture.max(axis=2) > 24).sum(), (picture.min(axis=2) > 245).sum()
    assert lit >= (4 if name == "pixel_trail" else 150)
    assert white <= 0.15 * lit


@pytest.mark.parametrize("name", ["smoke", "steam", "fog", "dust_landing", "debris", "fire"])
@pytest.mark.parametrize("shade", [0, 255])
def test_shows_on_light_and_dark(name, shade, renderer):
    picture = renderer.render(run_of(name).showpiece, SIZE, VIEW, "#" + f"{shade:02x}" * 3)
    assert (abs(picture[..., :3].astype(int) - shade).max(axis=2) > 30).sum() > 400
