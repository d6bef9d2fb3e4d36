"""Whole effects, made through the window alone as an artist would make them."""

import numpy as np
import pointing
import pytest
from artist import Artist
from benches import shown_copy
from driving import answering, choose, key_click, shortcut, type_text
from inspecting import click, drag, enter
from PySide6.QtCore import QPointF

from motefx.editor.advice.lint import lint
from motefx.ui.timeline.scale import ROW

DARK = 45
"""No channel of the empty canvas is as bright as this."""


@pytest.fixture
def artist(open_editor):
    return Artist(open_editor("fire", time=0))


def present(artist, file):
    effect = artist.save_and_reopen(file)
    assert lint(effect) == []
    shortcut(artist.window, "H")
    return effect


def is_warm(color):
    red, green, blue = color
    return red > 180 and red >= green >= blue and red > blue + 60


def drag_on_timeline(artist, start, end):
    shortcut(artist.window, "Alt+5")
    tracks, y = artist.window.timeline.tracks, (artist.window.layers.list.currentRow() + 0.5) * ROW
    pointing.drag(tracks, *(complex(tracks.scale.x(time), y) for time in (start, end)))


def test_a_five_layer_explosion(artist, tmp_path):
    artist.start_empty(duration="0.5", loop=False)

    artist.add_layer("Flash", "shockwave")
    artist.sprite("Wave", "420")
    artist.type({"lifetime": "0.35", "look.color": "#ffb070c0"})

    artist.add_layer("Burst", "smoke")
    artist.sprite("Billow", "170")
    artist.type({"lifetime": "1.4..2", "speed": "60..380", "look.color": "#686260"})
    artist.type({"look.scale.start": "0.5", "look.scale.end": "1.3"})
    artist.behavior("Gravity", y="-70")
    drag_on_timeline(artist, 0, 0.1)

    artist.add_layer("Burst", "fireball")
    artist.sprite("Billow", "150")
    artist.type({"speed": "20..420", "rotation": "-90..90", "look.glow": "0.3"})
    artist.type({"look.scale.start": "0.6", "look.scale.end": "1.2"})
    artist.ramp("Fire")

    artist.add_layer("Burst", "debris")
    artist.sprite("Rocks", "14")
    artist.type({"lifetime": "2", "speed": "260..520", "angle": "-175..-5", "spin": "-400..400"})
    artist.type({"look.color": "#b09078", "look.scale.end": "1", "look.fade_out": "0.1"})
    click(artist.row("behaviors.0").remove_button)
    artist.behavior("Gravity", y="900")
    artist.behavior("Collide", bounce="0.45", friction="0.3")
    pointing.drag_handle(artist.canvas, "Collide zone position", -50j)

    artist.add_layer("Flash", "flash")
    artist.sprite("Rays", "520")
    artist.type({"lifetime": "0.2", "look.color": "#ffe8b0"})

    effect = present(artist, tmp_path / "explosion.json")
    copy = artist.as_in_a_game(effect, 0.1)
    assert len(copy.particles("flash")) == 1 and artist.color_near(0j).min() > 200

    copy = artist.as_in_a_game(effect, 0.3)
    counts = {layer.name: len(copy.particles(layer.name)) for layer in effect.emitters}
    assert counts == {"shockwave": 1, "smoke": 24, "fireball": 24, "debris": 24, "flash": 0}
    assert copy.particles("smoke").age == pytest.approx(0.2, abs=0.011)
    assert is_warm(artist.color_near(0j))

    copy = artist.as_in_a_game(effect, 1.2)
    debris = copy.particles("debris")
    assert debris.position[:, 1].max() <= 100, "it stays above the floor"
    assert (debris.velocity[:, 1] < -20).sum() >= 5, "long after its peak, it rises by bouncing"
    smoke = artist.color_near(-30j, reach=20)
    assert smoke.min() > DARK and np.ptp(smoke) < 15

    assert artist.as_in_a_game(effect, 2.2).finished
    assert artist.picture().max() < DARK


def test_a_torch(artist, tmp_path):
    artist.start_empty(duration="2", loop=True)
    enter(artist.window.inspector.field_at(("prewarm",)), "1")

    artist.add_layer("Flash", "handle")
    artist.sprite("Log", "110")
    artist.select("look.blend", "Normal")
    artist.type({"lifetime": "2", "rotation": "90", "y": "60", "look.color": "#a06838"})
    artist.type({"look.scale.start": "1", "look.fade_out": "0"})

    artist.add_layer("Stream", "light")
    artist.sprite("Glow", "300")
    artist.select("look.blend", "Add")
    artist.type({"counters.0.per_second": "6", "speed": "0..0", "look.color": "#ff601830"})

    artist.add_layer("Stream", "flames")
    artist.sprite("Flame", "76")
    artist.select("zone", "Disc")
    artist.type({"zone.radius": "8", "lifetime": "0.4..0.7", "speed": "20..60", "y": "-20"})
    artist.type({"look.glow": "0.25", "look.fade_in": "0.25", "counters.0.per_second": "20"})
    artist.ramp("Fire")
    artist.behavior("Gravity", y="-220")

    artist.add_layer("Stream", "embers")
    artist.type({"counters.0.per_second": "12", "look.sprite.size": "6", "y": "-20"})
    artist.ramp("Embers")
    artist.behavior("Noise")
    pointing.drag_handle(artist.canvas, "Direction and speed", -16j)

    effect = present(artist, tmp_path / "torch.json")
    for time in (0, 2.5):
        copy = artist.as_in_a_game(effect, time)
        flames, embers = copy.particles("flames"), copy.particles("embers")
        assert len(flames) == pytest.approx(20 * 0.55, abs=3)
        assert embers.position[:, 1].min() < flames.position[:, 1].min() - 30
        assert is_warm(artist.color_near(-25j))
        assert len(copy.particles("handle")) == 1 and artist.color_near(100j, 3)[0] > DARK
        red, _, blue = artist.color_near(45 + 0j)
        assert blue + 15 < red < 150, "beside the flame there is only its light"


def test_a_magic_projectile_with_a_trail_and_an_impact(artist, tmp_path):
    artist.start_empty(duration="0.5", loop=False)

    artist.add_layer("Flash", "bolt")
    artist.sprite("Sparkle", "130")
    artist.type({"x": "-200", "speed": "400", "lifetime": "3", "spin": "360"})
    artist.type({"look.scale.start": "1", "look.color": "#c0e8ff"})
    artist.behavior("Collide")
    artist.type({"behaviors.0.zone.x": "420", "behaviors.0.zone.y": "0"})
    artist.type({"behaviors.0.zone.width": "40"})
    click(artist.field("behaviors.0.kill"))

    artist.add_layer("Trail of each particle", "trail")
    artist.sprite("Wisps", "70")
    artist.type({"look.glow": "0.2", "look.alpha": "0.6", "rotation": "-180..180"})
    artist.ramp("Magic")
    artist.select_layer("bolt")
    artist.type({"behaviors.1.interval": "0.01"})

    artist.add_layer("Impact of each particle", "impact")
    artist.sprite("Sparkle", "44")
    artist.type({"speed": "60..480"})
    artist.ramp("Lightning")
    artist.select_layer("bolt")
    artist.type({"behaviors.2.count": "50"})

    effect = present(artist, tmp_path / "projectile.json")
    copy = artist.as_in_a_game(effect, 0.7)
    assert copy.particles("bolt").position == pytest.approx(np.array([[80, 0]]), abs=0.01)
    assert len(copy.particles("impact")) == 0
    assert copy.particles("trail").position[:, 0].min() < -60
    red, green, blue = artist.color_near(10 + 0j)
    assert blue > 150 and min(red, blue) > green + 30, "the trail is violet"
    assert artist.color_near(150 + 0j).max() < DARK

    copy = artist.as_in_a_game(effect, 1.2)
    impact = copy.particles("impact")
    assert (len(copy.particles("bolt")), len(impact)) == (0, 50)
    assert impact.position.mean(axis=0) == pytest.approx((200, 0), abs=12)
    assert artist.color_near(230 + 0j, reach=12)[2] > 2 * DARK


def test_a_spell_with_cast_flight_and_impact_groups(artist, tmp_path):
    def transform(command, typed):
        def fill_in(dialog):
            type_text(dialog.field, typed)
            key_click(dialog.field, "Return")

        with answering(fill_in):
            choose(artist.window, "Effect", command)

    artist.start_empty(duration="1.5", loop=False)

    artist.add_layer("Flash", "glow")
    artist.add_layer("Burst", "sparks")
    artist.select_layer("glow", pointing.SHIFT)
    artist.group("cast")
    artist.type({"x": "-150", "lifetime": "0.35", "look.color": "#4080ff"})

    shortcut(artist.window, "Ctrl+D")
    shortcut(artist.window, "F2")
    artist.type_name("impact")
    artist.type({"x": "150"})
    transform("Resize", "150")
    transform("Shift Hue", "160")
    drag_on_timeline(artist, 0.5, 1.5)

    artist.select_layer("sparks")
    artist.add_layer("Flash", "bolt")
    artist.group("flight")
    artist.type({"x": "-150", "speed": "400", "lifetime": "0.75", "look.sprite.size": "70"})
    artist.type({"look.scale.start": "1", "look.fade_out": "0"})
    artist.add_layer("Trail of each particle", "trail")
    artist.type({"look.color": "#4080ff"})
    artist.select_layer("flight")
    drag_on_timeline(artist, 0.5, 0.75)

    effect = present(artist, tmp_path / "spell.json")
    assert [(layer.group, layer.name, layer.delay) for layer in effect.emitters] == [
        ("cast", "glow", 0),
        ("cast", "sparks", 0),
        ("flight", "trail", 0),
        ("flight", "bolt", 0.25),
        ("impact", "glow 2", 1),
        ("impact", "sparks 2", 1),
    ]
    assert [effect.emitter(name).look.sprite.size for name in ("glow", "glow 2")] == [200, 300]

    def alive_at(time):
        copy = artist.as_in_a_game(effect, time)
        return {layer.group for layer in effect.emitters if len(copy.particles(layer.name))}

    assert alive_at(0.1) == {"cast"}
    red, _, blue = artist.color_near(-150 + 0j)
    assert blue > 150 and blue > red + 60
    assert alive_at(0.6) == {"flight"}
    assert artist.color_near(-10 + 0j, reach=3).min() > 180, "the white bolt is before its trail"
    assert "impact" in alive_at(1.1)
    assert is_warm(artist.color_near(160 + 0j))


def test_a_newcomer_tweaks_the_fire_and_a_script_plays_what_was_saved(artist, tmp_path):
    window, document = artist.window, artist.document
    shortcut(window, "H")
    artist.go_to(1)
    original, pictures = document.effect, [artist.picture()]

    def see_the_change():
        pictures.append(artist.picture())
        assert (abs(pictures[-1] - pictures[-2]).max(axis=2) > 30).sum() > 2000
        assert document.undo_stack.count() == len(pictures) - 1

    track = artist.row("counters.0.per_second").track
    drag(track, QPointF(track.x_of(17), 10), QPointF(track.x_of(60), 10))
    assert document.layer.counters[0].per_second == 60
    see_the_change()

    click(artist.field("look.scale"))
    curve = window.curves.editor
    curve.grab()  # pyqtgraph works out its transform when it paints
    drag(curve.canvas, curve.plot.pixel(1, 0.45), curve.plot.pixel(1, 1.1))
    assert document.layer.look.scale.keys[-1].value == pytest.approx(1.1, abs=0.01)
    see_the_change()

    click(artist.field("look.color"))
    bar = window.curves.editor.stops
    drag(bar, bar.marker_at(1), bar.marker_at(0.2))
    assert [stop.t for stop in document.layer.look.color.stops] == [0, 0.2, 0.55]
    see_the_change()

    for before in pictures[-2::-1]:
        shortcut(window, "Ctrl+Z")
        np.testing.assert_array_equal(artist.picture(), before)
    assert document.effect == original and not window.isWindowModified()
    for _ in range(3):
        shortcut(window, "Ctrl+Shift+Z")
    artist.canvas.finish_drawing()
    tweaked = shown_copy(window.playback).particles("outer flames").position.copy()

    copy = artist.as_in_a_game(artist.save_and_reopen(tmp_path / "my fire.json"), 1)
    np.testing.assert_array_equal(copy.particles("outer flames").position, tweaked)
