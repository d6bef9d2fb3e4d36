from typing import Literal

import numpy as np
import pytest
from effects import burst, effect_of, rate

from motefx import presets
from motefx.editor.advice.demand import demands
from motefx.editor.advice.lint import lint
from motefx.editor.advice.plug_ins import plug_ins
from motefx.editor.edits import get_at, new_effect
from motefx.engine import Behavior, World, Zone, load
from motefx.engine.images import embed_image

STREAM = {"counters": rate(10)}


def spawner(child="b", **fields):
    return [{"type": "sub_emitter", "emitter": child} | fields]


def maintain(count):
    return [{"type": "maintain", "count": count}]


def styled(**look):
    return {"counters": burst(1), "look": look}


def along(layer=""):
    return STREAM | {"behaviors": [{"type": "along_beam", "layer": layer}]}


SOLID = embed_image(np.full((20, 20, 4), 255, np.uint8))
GRADED = embed_image(np.linspace(0, 255, 1600).astype(np.uint8).reshape(20, 20, 4))
PIXELS = {"counters": [{"type": "pixels", "image": SOLID}], "lifetime": 0.2}
RING = {"shape": "ring"}

FAULTS = {
    "ribbon at rest": ([styled(ribbon={})], ("space",), "draws nothing"),
    "ribbon carried along": (
        [styled(ribbon={"stays_behind": False}) | {"space": "local"}],
        ("look", "ribbon", "stays_behind"),
        "draws nothing",
    ),
    "raised cell": ([PIXELS | {"max_particles": 100}], ("max_particles",), "cells of 2 pixels"),
    "images that overlap": (
        [PIXELS | {"max_particles": 500, "lifetime": 1.5}],
        ("max_particles",),
        "about 800",
    ),
    "crowded beam": ([STREAM | {"look": {"beam": {}}}], ("counters",), "about 10 particles"),
    "beam of no width": ([styled(beam={}, scale=0)], ("look", "scale"), "never be seen"),
    "hard erosion": ([styled(sprite=RING, erode={})], ("look", "erode", "noise"), "at once"),
    "hard merge": ([styled(sprite={"image": SOLID}, merge={})], ("look", "sprite"), "not fuse"),
    "eroded away": ([styled(erode={"amount": 1})], ("look", "erode"), "never be seen"),
    "along no beam": ([along("b"), STREAM], ("behaviors", 0, "layer"), "has no beam"),
    "unseen along a beam": (
        [along("b") | {"look": {"alpha": 0}}, styled(beam={})],
        ("look", "alpha"),
        "never be seen",
    ),
    "fast stream": ([{"counters": rate(600), "lifetime": 2}], ("max_particles",), "about 1,200"),
    "large burst": ([{"counters": burst(150), "max_particles": 100}], ("max_particles",), "150"),
    "large crowd": ([{"counters": maintain(11), "max_particles": 10}], ("max_particles",), "11"),
    "endless stream": ([STREAM | {"lifetime": None}], ("max_particles",), "never die"),
    "no alpha": ([STREAM | {"look": {"alpha": 0}}], ("look", "alpha"), "never be seen"),
    "ribbon without alpha": (
        [STREAM | {"speed": 9, "look": {"alpha": 0, "ribbon": {}}}],
        ("look", "alpha"),
        "never be seen",
    ),
    "no scale": (
        [STREAM | {"look": {"scale": {"start": 0, "end": 0}}}],
        ("look", "scale"),
        "never be seen",
    ),
    "clear color": ([STREAM | {"look": {"color": "#ff000000"}}], ("look", "color"), "transparent"),
    "black light": (
        [STREAM | {"look": {"color": "#000000", "blend": "add"}}],
        ("look", "color"),
        "no light",
    ),
    "late start": ([STREAM | {"delay": 1}], ("delay",), "never starts"),
    "no length": ([STREAM | {"length": 0}], ("length",), "never emits"),
    "flat rate curve": ([STREAM | {"rate_curve": 0}], ("rate_curve",), "never emits"),
    "late burst": (
        [{"counters": burst(5, time=0.6), "delay": 0.5}],
        ("counters", 0, "time"),
        "due at 1.1 s",
    ),
    "no counter": ([{}], ("counters",), "never seen"),
    "zero rate": ([{"counters": rate(0)}], ("counters",), "never seen"),
    "missing image": (
        [STREAM | {"look": {"sprite": {"image": "gone.png"}}}],
        ("look", "sprite", "image"),
        "no such file",
    ),
    "runaway": (
        [{"counters": rate(100), "behaviors": spawner(on="travel", count=20)}, {}],
        ("behaviors", 0, "count"),
        "runaway",
    ),
    "unset link": (
        [STREAM | {"behaviors": spawner("")}],
        ("behaviors", 0, "emitter"),
        "no layer is chosen",
    ),
    "prey without health": (
        [STREAM | {"behaviors": [{"type": "hunt", "prey": "b"}]}, STREAM],
        ("behaviors", 0, "prey"),
        "cannot be hurt",
    ),
}

SOUND = {
    "a stream that just fits": [{"counters": rate(1000)}],
    "a burst as large as the pool": [{"counters": burst(100), "max_particles": 100, "lifetime": 3}],
    "a pool kept full": [{"counters": maintain(100), "max_particles": 100, "lifetime": None}],
    "rain that dies on the floor": [
        {"counters": rate(600), "lifetime": 9, "behaviors": [{"type": "collide", "kill": True}]}
    ],
    "an unseen parent": [STREAM | {"look": {"alpha": 0}, "behaviors": spawner()}, {}],
    "a ribbon alone": [STREAM | {"speed": 9, "look": {"scale": 0, "ribbon": {}}}],
    "a trail behind the copy": [styled(ribbon={}, scale=0) | {"space": "local"}],
    "a falling ribbon": [styled(ribbon={}) | {"behaviors": [{"type": "gravity"}]}],
    "a beam alone": [styled(beam={}, scale_y=0)],
    "births on the line to the target": [along()],
    "an unseen beam that guides births": [along("b"), styled(beam={}, alpha=0)],
    "an image that fits": [PIXELS | {"max_particles": 400, "length": 0}],
    "a hard shape eroded by noise": [styled(sprite=RING, erode={"noise": 0.5})],
    "a soft image that erodes and merges": [styled(sprite={"image": GRADED}, erode={}, merge={})],
    "a burst at the very end": [{"counters": burst(5, time=1)}],
    "a muted layer": [{"enabled": False, "look": {"alpha": 0}}],
    "harmless homing": [
        STREAM | {"behaviors": [{"type": "hunt", "prey": "b", "damage_per_second": 0}]},
        STREAM | {"look": {"alpha": 0}},
    ],
    "no layers": [],
}


@pytest.mark.parametrize("name", FAULTS)
def test_each_fault_gets_one_warning_at_its_field(name):
    layers, path, words = FAULTS[name]
    effect = effect_of(*layers)
    (advice,) = lint(effect)
    assert advice.path == ("emitters", 0, *path)
    assert words in advice.message
    get_at(effect, advice.path)


@pytest.mark.parametrize("name", SOUND)
def test_what_is_done_on_purpose_gets_no_warning(name):
    assert lint(effect_of(*SOUND[name])) == []


def test_a_new_effect_and_the_presets_get_no_warning():
    assert lint(new_effect()) == []
    warned = {name: lint(load(presets.path(name))) for name in presets.names()}
    assert {name: advice for name, advice in warned.items() if advice} == {}


@pytest.mark.parametrize("on", ["birth", "death", "travel"])
@pytest.mark.parametrize("loop", [True, False])
def test_demand_is_close_to_what_playing_gives(on, loop):
    roomy = {"max_particles": 100_000}
    parent = {
        "counters": rate(300) + burst(80, time=0.2, repeat=3),
        "rate_curve": {"start": 2, "end": 0},
        "delay": 0.1,
        "lifetime": [0.5, 1.5],
        "behaviors": spawner(on=on, count=2),
    }
    effect = effect_of(parent | roomy, {"lifetime": 0.5} | roomy, loop=loop)
    world, peaks = World(), {"a": 0, "b": 0}
    copy = world.play(effect)
    for _ in range(60):
        world.update(0.05)
        peaks = {name: max(peak, len(copy.particles(name).age)) for name, peak in peaks.items()}
    for name, demand in demands(effect).items():
        assert demand.peak == pytest.approx(peaks[name], rel=0.1)


CROWD = {"counters": rate(100_000), "max_particles": 100_000}


PLUGGED = STREAM | {"behaviors": [{"type": "idle"}]}


@pytest.fixture
def plug_in_types(monkeypatch):
    for kind in (Behavior, Zone):
        monkeypatch.setattr(kind, "types", dict(kind.types))

    class Idle(Behavior):
        type: Literal["idle"] = "idle"

    class Hoop(Zone.types["disc"]):
        type: Literal["hoop"] = "hoop"


def numbered(layers, **settings):
    return effect_of(*(each | {"name": str(n)} for n, each in enumerate(layers)), **settings)


@pytest.mark.parametrize(
    ("layers", "settings", "words"),
    [
        ([PLUGGED] + [STREAM] * 7, {}, "Python plays 3,600 steps of 8 layers"),
        ([PLUGGED], {"duration": 0.001}, "Python plays 60,000 cycles of 0.001 s"),
        ([CROWD], {}, "it plays 3,600 steps of up to 100,000 particles"),
    ],
)
def test_a_prewarm_that_would_stall_a_game_is_warned_of(plug_in_types, layers, settings, words):
    effect = numbered(layers, **settings)
    (advice,) = lint(effect.changed(prewarm=60))
    assert (advice.path, words in advice.message) == (("prewarm",), True)
    assert lint(effect.changed(prewarm=2)) == []


def test_many_layers_and_cycles_do_not_slow_the_players_prewarm():
    assert lint(numbered([STREAM] * 32, prewarm=60, duration=0.001)) == []


@pytest.mark.parametrize(
    ("layer", "found"),
    [
        ({"behaviors": [{"type": "collide"}]}, None),
        (PLUGGED, "Idle"),
        ({"behaviors": [{"type": "idle", "enabled": False}]}, "Idle"),
        (PLUGGED | {"enabled": False}, "Idle"),
        ({"zone": {"type": "union", "zones": [{"type": "disc"}, {"type": "hoop"}]}}, "Hoop"),
        ({"behaviors": [{"type": "collide", "zone": {"type": "hoop"}}]}, "Hoop"),
    ],
)
def test_plug_ins_are_found_just_when_python_plays_the_effect(plug_in_types, layer, found):
    effect = effect_of(STREAM, layer)
    assert plug_ins(effect) == ([("b", found)] if found else [])
    assert World().play(effect).engine == ("python" if found else "native")


def test_a_long_prewarm_of_little_work_gets_no_warning():
    assert lint(effect_of(STREAM | {"max_particles": 100_000}, STREAM, prewarm=60)) == []
    assert lint(effect_of(STREAM, prewarm=60, duration=0.001, loop=False)) == []
