import pytest
from effects import burst, effect_of, played, rate

from motefx.editor.advice.lint import lint
from motefx.engine import World

STREAM = {"counters": rate(10)}
ENDLESS = {"counters": burst(3), "lifetime": None}
POWER = {"parameters": [{"name": "power"}]}
SEEKER = STREAM | {"behaviors": [{"type": "seek"}]}
WAITS = {"starts_on": "hit"}


def bound(field):
    return {"bindings": [{"parameter": "power", "field": field}]}


def spawner(**fields):
    return STREAM | {"behaviors": [{"type": "sub_emitter", "emitter": "b"} | fields]}


FAULTS = {
    "no field is bound": (effect_of(STREAM, **POWER), ("parameters", 0)),
    "piles up": (effect_of(ENDLESS), ("emitters", 0, "counters", 0, "once")),
    "never fires": (effect_of(STREAM, markers=[{"name": "m", "time": 2}]), ("markers", 0, "time")),
    "no burst or maintain": (
        effect_of(STREAM | bound("count"), **POWER),
        ("emitters", 0, "bindings", 0, "field"),
    ),
    "no rate or distance": (
        effect_of({"counters": burst(1)} | bound("rate"), **POWER),
        ("emitters", 0, "bindings", 0, "field"),
    ),
    "the seek of": (effect_of(SEEKER), ("target",)),
    "the aim of": (effect_of(STREAM | {"aim": "target"}), ("target",)),
}
SOUND = {
    "bound rate": effect_of(STREAM | bound("rate"), **POWER),
    "bound children": effect_of(spawner(), bound("count"), **POWER),
    "seek with a target": effect_of(SEEKER, target={}),
    "seek for a game that hears of arrivals": effect_of(
        STREAM | {"behaviors": [{"type": "seek"}, {"type": "report", "on": "death"}]}
    ),
    "marker at the end": effect_of(STREAM, markers=[{"name": "m", "time": 1}]),
    "endless, once": effect_of(ENDLESS | {"counters": burst(3, once=True)}),
    "endless, one-shot": effect_of(ENDLESS, loop=False),
    "endless, full": effect_of(ENDLESS | {"max_particles": 3}),
    "endless impact": effect_of(ENDLESS | WAITS),
    "long-lived impact": effect_of(
        WAITS | {"counters": burst(90), "lifetime": 5, "max_particles": 100}
    ),
    "endless puff": effect_of(STREAM | WAITS | {"lifetime": None, "length": 0.5}),
    "endless until cleared": effect_of(STREAM | {"lifetime": None, "clears_on": "hit"}),
    "spaced children": effect_of(spawner(on="travel", spacing=50), {"max_particles": 30}),
    "unseen reporter": effect_of(
        STREAM | {"look": {"alpha": 0}, "behaviors": [{"type": "report"}]}
    ),
    "prewarm before an impact": effect_of(
        STREAM, WAITS | {"counters": burst(100_000), "max_particles": 100_000}, prewarm=20
    ),
}


@pytest.mark.parametrize("words", FAULTS)
def test_each_fault_is_named_at_its_field(words):
    effect, path = FAULTS[words]
    (advice,) = lint(effect)
    assert advice.path == path and words in advice.message


@pytest.mark.parametrize("name", SOUND)
def test_there_is_no_false_alarm(name):
    assert lint(SOUND[name]) == []


def test_what_is_said_to_pile_up_does():
    assert played(FAULTS["piles up"][0], 2.5).count == 9


@pytest.mark.parametrize("loop", [True, False])
@pytest.mark.parametrize("time", [1, 1.2])
def test_a_marker_is_said_never_to_fire_only_if_it_never_does(loop, time):
    effect = effect_of(STREAM, markers=[{"name": "m", "time": time}], loop=loop)
    world = World()
    world.play(effect)
    world.skip(3)
    assert bool(lint(effect)) == (not world.events)
