"""Godot scenes whose `AnimationPlayer` switches particle nodes on and off."""

import pytest
from foreign import at, opened, said
from godot_scenes import File, Sub, animation, cpu, node, player, scene
from hypothesis import given, settings
from hypothesis import strategies as st

from motefx.editor.formats.reading.godot import animations

STREAM = {"amount": 100, "lifetime": 10, "emitting": False}
"""Ten particles a second, which outlive the test."""
SHOT = {"amount": 10, "lifetime": 0.2, "explosiveness": 1, "one_shot": True, "emitting": False}
BRIEFLY = {"P:emitting": {0.5: True, 0.95: False}}


@pytest.fixture
def read(tmp_path):
    return lambda *nodes, **options: opened(tmp_path / "a.tscn", scene(*nodes, **options))


def playing(tracks, **properties):
    return player({"boom": animation(tracks, **properties)})


def counts(effect, *times, layer=0):
    return [len(at(effect, time, layer)) for time in times]


def assert_emits_briefly(imported):
    assert counts(imported.effect, 0.45, 0.55, 0.75, 5) == [0, 1, 3, 5]
    assert not imported.effect.loop and not imported.notes


def test_a_stream_becomes_a_rate_with_a_delay_and_a_length(read):
    imported = read(cpu(**STREAM), playing(BRIEFLY))
    assert_emits_briefly(imported)
    (layer,) = imported.effect.emitters
    assert (layer.delay, layer.length, layer.counters[-1].per_second) == (0.5, 0.45, 10)


def test_each_way_of_saving_an_animation(read, tmp_path):
    boom = animation(BRIEFLY)
    body = scene(node("Node", held=boom)).split("\n\n")[1].partition("\n")[2]
    (tmp_path / "boom.tres").write_text(f'[gd_resource type="Animation"]\n[resource]\n{body}')
    (tmp_path / "all.tres").write_text(
        '[gd_resource type="AnimationLibrary"]\n[ext_resource path="boom.tres" id="7"]\n'
        '[resource]\n_data = {\n&"boom": ExtResource("7")\n}'
    )
    for version, properties in [
        (3, {"anims/boom": boom}),
        (3, {"anims/boom": File("res://boom.tres")}),
        (4, {"libraries/": Sub("AnimationLibrary", _data={"boom": boom})}),
        (4, {"libraries": {"fx": File("res://all.tres")}}),
    ]:
        saved = node("AnimationPlayer", "Player", **properties)
        assert_emits_briefly(read(cpu(**STREAM), saved, version=version))


@pytest.mark.parametrize("key", ["speed_scale", "playback_speed"])
def test_the_players_speed_scales_the_keys_but_not_the_particles(read, key):
    slow = animation({"P:emitting": {1: True, 1.9: False}}, length=2)
    assert_emits_briefly(read(cpu(**STREAM), player({"boom": slow}, **{key: 2})))


def test_a_node_keeps_its_saved_emitting_until_its_first_key(read):
    effect = read(cpu(**STREAM | {"emitting": True}), playing(BRIEFLY)).effect
    assert counts(effect, 0.25, 5) == [3, 10]


def test_pulses_start_with_the_switch_and_are_cut_short_by_it(read):
    pulses = cpu(amount=10, explosiveness=0.5, emitting=False)
    effect = read(pulses, playing({"P:emitting": {0.3: True, 1.42: False}}, length=4)).effect
    assert counts(effect, 0.25, 0.42, 1.2, 2, 2.5) == [0, 3, 10, 3, 0]


def test_a_one_shot_fires_at_each_key_that_finds_it_off(read):
    imported = read(cpu(**SHOT), playing({"P:emitting": {0.1: True, 0.2: True, 0.8: True}}))
    assert counts(imported.effect, 0.05, 0.25, 0.35, 0.9, 1.2) == [0, 10, 0, 10, 0]
    assert not imported.notes
    soon = read(cpu(**SHOT), playing({"P:emitting": {0.1: True, 0.4: True}}))
    assert "Godot may skip or delay a burst" in said(soon.notes)


def test_preprocess_runs_when_the_node_is_switched_on(read):
    tracks = {"P:emitting": {0: True, 0.42: False}, "Late:emitting": {0.5: True}}
    imported = read(cpu(**STREAM, preprocess=1), cpu("Late", **SHOT), playing(tracks))
    assert counts(imported.effect, 0.05, 3) == [11, 15]
    assert counts(imported.effect, 0.45, 0.55, layer=1) == [0, 10] and not imported.notes
    late = read(cpu(**STREAM, preprocess=0.2), playing(BRIEFLY))
    assert counts(late.effect, 0.55, 3) == [3, 7] and "0.2 s before" in said(late.notes)


@pytest.mark.parametrize("loop", [{"loop": True}, {"loop_mode": 1}])
def test_the_effect_loops_if_the_animation_does(read, loop):
    tracks = {"P:emitting": {0.25: False, 0.8: True}, "Shot:emitting": {0.5: True}}
    free = cpu("Free", amount=4, lifetime=2, explosiveness=1, lifetime_randomness=0)
    imported = read(cpu(**STREAM), cpu("Shot", **SHOT), free, playing(tracks, **loop))
    assert imported.effect.loop and not imported.notes
    assert counts(imported.effect, 0.7, 1.05, 1.7, 2.7, 3.7) == [3, 6, 8, 13, 18]
    assert counts(imported.effect, 0.6, 1.4, 1.6, 2.6, layer=1) == [10, 0, 10, 10]
    assert counts(imported.effect, 1.5, 2.5, layer=2) == [4, 4]


def test_what_is_still_on_stops_at_the_end_of_an_animation_that_does_not_loop(read):
    tracks = {"P:emitting": {0.5: True, 3: False}}
    imported = read(cpu(**STREAM), cpu("Free", **STREAM), playing(tracks, length=1.95))
    assert counts(imported.effect, 5) + counts(imported.effect, 5, layer=1) == [15, 20]
    assert said(imported.notes).count("stops when the animation ends") == 2


def test_a_node_that_is_kept_off_is_a_layer_that_is_off_unless_all_are(read):
    off = {"Trail:emitting": {0: False}}
    imported = read(cpu(**STREAM), cpu("Trail"), playing(BRIEFLY | off))
    assert [layer.enabled for layer in imported.effect.emitters] == [True, False]
    assert imported.effect.emitters[1].counters and "keeps it off" in said(imported.notes)
    alone = read(cpu("Trail"), playing(off))
    assert counts(alone.effect, 3.3) == [8] and "lets no node emit" in said(alone.notes)


def test_which_animation_is_followed(read):
    boom, other = animation(BRIEFLY), animation({"P:emitting": {0: True}})
    idle = animation({"Sprite:frame": {0: 1}}, loop_mode=1)
    for chosen in (
        player({"other": other, "boom": boom}, autoplay='&"boom"'),
        player({"RESET": other, "idle": idle, "boom": boom}, autoplay='"idle"'),
    ):
        assert_emits_briefly(read(cpu(**STREAM), node("Sprite2D", "Sprite"), chosen))
    both = read(cpu(**STREAM), player({"other": other, "boom": boom}))
    assert both.effect.loop and "'other', 'boom' each set emitting" in said(both.notes)


def test_each_instance_has_its_own_player_and_unique_names(read, tmp_path):
    boom = {"boom": animation({"%P:emitting": BRIEFLY["P:emitting"]})}
    inner = player(boom, "Player", "P", root_node='NodePath("../..")')
    (tmp_path / "one.tscn").write_text(scene(cpu(**STREAM), inner))
    imported = read(*(node(File("res://one.tscn"), name) for name in "AB"))
    assert_emits_briefly(imported)
    assert counts(imported.effect, 0.45, 5, layer=1) == [0, 5]


@pytest.mark.parametrize(
    ("players", "words"),
    [
        ([playing(BRIEFLY | {"P:amount": {0: 3}})], "tracks on 'P:amount' are not played"),
        ([playing({".:position": {0: 3}})], "tracks on 'Root:position' are not played"),
        ([playing(BRIEFLY, loop_mode=2)], "ping-pong"),
        ([playing(BRIEFLY, length="nan")], "length: nan is not allowed"),
        ([playing(BRIEFLY, **{"tracks/0/keys": "[1]"})], "keys of 'P:emitting' are damaged"),
        ([playing({"P:emitting": dict.fromkeys(range(257), True)})], "more than 256 keys"),
        ([player({"boom": File("res://gone.tres")})], "gone.tres' was not found"),
        ([player({"boom": animation(BRIEFLY)}, speed_scale=0)], "its speed is 0"),
        (
            [playing(BRIEFLY), player({"hum": animation(BRIEFLY, loop_mode=1)}, "Second")],
            "Second: dropped: it does not loop in step",
        ),
    ],
)
def test_what_is_not_followed_is_noted(read, players, words):
    assert words in said(read(cpu(**STREAM), *players).notes)


def test_a_track_that_is_switched_off_does_nothing(read):
    imported = read(cpu(), playing(BRIEFLY, **{"tracks/0/enabled": False}))
    assert imported.effect == read(cpu()).effect and not imported.notes


def test_limits(read, monkeypatch):
    flicker = {"P:emitting": {k / 2: k % 2 == 0 for k in range(200)}}
    assert "at most 64 bursts" in said(read(cpu(**SHOT), playing(flicker, length=100)).notes)
    monkeypatch.setattr(animations, "MOST_PROPERTIES", 3)
    assert "more than 3 properties" in said(read(cpu(), playing(BRIEFLY)).notes)


_TIMES = st.sampled_from([-1, 0, 1e-9, 0.3, 0.5, 1, 7, 900])
_NODES = st.fixed_dictionaries(
    dict.fromkeys(("lifetime", "preprocess", "explosiveness"), _TIMES)
    | dict.fromkeys(("one_shot", "emitting", "visible"), st.booleans())
    | {"amount": st.sampled_from([1, 8, 20_000]), "speed_scale": st.sampled_from([0.3, 1, 4])}
)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(_NODES, _NODES, st.dictionaries(_TIMES, st.booleans()), _TIMES, st.booleans())
def test_any_timing_opens(tmp_path_factory, timed, free, keys, length, loops):
    saved = playing({"P:emitting": keys}, length=length, loop=loops)
    text = scene(cpu(**timed), cpu("Free", **free), saved)
    imported = opened(tmp_path_factory.mktemp("any") / "a.tscn", text)
    assert imported.effect.loop == loops or "not followed" in said(imported.notes)
