"""The playhead, saved curves and gradients, and the narrow arrangement."""

import pytest
from driving import answering
from effects import burst
from inspecting import at, click, enter, pick, press, select, settle
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit

from motefx.ui import theme
from motefx.ui.widgets.picker import cross_of

SCALE, ALPHA, COLOR = at("look", "scale"), at("look", "alpha"), at("look", "color")
ARCH = {"keys": [{"t": 0, "value": 0}, {"t": 0.3, "value": 3}, {"t": 1, "value": 0}]}
RAMP = {"stops": [{"t": 0, "color": "#ff0000"}, {"t": 1, "color": "#0000ff"}]}


def go_to(b, time):
    playback = b.workspace.playback
    playback.pause()
    playback.seek(time)
    playback.wait()


def names(gallery):
    return [gallery.list.item(row).text() for row in range(gallery.list.count())]


def save_as(button, name):
    click(button)
    enter(QApplication.activePopupWidget().name, name)
    press(QApplication.activePopupWidget(), "Escape")


def test_over_life_the_playhead_is_at_the_particles_age(bench):
    layer = {"counters": burst(3), "delay": 0.25, "lifetime": 2, "look": {"color": RAMP}}
    b = bench(layer, curves=True, loop=False)
    editor = b.open(SCALE)
    go_to(b, 0.1)
    assert editor.canvas.playhead.line is None
    go_to(b, 1.05)
    assert editor.canvas.playhead.line == pytest.approx(0.4, abs=0.005)
    spot, image = editor.plot.pixel(0.4, 0.55).toPoint(), editor.plot.grab().toImage()
    assert theme.TEXT in [image.pixelColor(spot + QPoint(x, 0)).name() for x in (-1, 0, 1)]
    assert b.open(COLOR).stops.playhead == editor.canvas.playhead


def test_in_a_stream_it_follows_one_particle_and_ticks_mark_the_rest(bench):
    b = bench({"counters": [{"type": "rate", "per_second": 4}], "lifetime": 1}, curves=True)
    go_to(b, 2.6)
    canvas = b.open(SCALE).canvas
    b.workspace.playback.wait()
    assert canvas.playhead.ticks == pytest.approx([0.1, 0.35, 0.6, 0.85], abs=0.01)
    go_to(b, 2.8)
    assert canvas.playhead.line == pytest.approx(0.8, abs=0.01)


@pytest.mark.parametrize(
    ("path", "places"),
    [
        (at("rate_curve"), [None, 0.25, 0.75]),
        (at("tweens", 0, "easing"), [0.25, 0.75, None]),
        (ALPHA, [None] * 3),
    ],
)
def test_over_the_cycle_it_is_the_layers_time_and_by_chance_there_is_none(bench, path, places):
    look = {"alpha": {"start": 0, "end": 1, "by": "random"}}
    layer = {"counters": burst(1), "delay": 0.5, "length": 1, "tweens": [{"x": 5}], "look": look}
    b = bench(layer, curves=True, duration=2)
    canvas = b.open(path).canvas
    for time, place in zip((0.25, 0.75, 3.25), places, strict=True):
        go_to(b, time)
        assert canvas.playhead.line == place


def test_a_saved_curve_is_used_in_another_effect_and_removed(bench):
    button = bench({"look": {"scale": ARCH}}, curves=True).open(SCALE).gallery_button
    for _ in range(2):
        save_as(button, "Pop/<b>")
    b = bench({"look": {"alpha": {"start": 0, "end": 1, "by": "speed"}}}, curves=True)
    button = b.open(ALPHA).gallery_button
    click(button)
    pick("Pop/<b> 2")
    assert (b.data(ALPHA), b.steps) == (ARCH | {"by": "speed"}, 1)
    b.document.undo()
    for answer, left in (("Cancel", ["Pop/<b>", "Pop/<b> 2"]), ("Remove", ["Pop/<b> 2", "Grow"])):
        click(button)
        entries = QApplication.activePopupWidget().list
        with answering(answer):
            click(entries.viewport(), cross_of(entries.visualItemRect(entries.item(0))).center())
            QApplication.processEvents()
        assert (names(QApplication.activePopupWidget())[:2], b.steps) == (left, 0)
        press(QApplication.activePopupWidget(), "Escape")


def test_a_saved_gradient_outlives_a_damaged_neighbor(bench, private_settings):
    b = bench({"look": {"color": RAMP, "ribbon": {}}}, curves=True)
    save_as(b.open(COLOR).ramps_button, "Mine")
    (private_settings / "gradients" / "torn.json").write_text('{"name": "Torn", "stops": [')
    click(b.open(at("look", "ribbon", "color")).ramps_button)
    pick("Mine")
    assert b.data(at("look", "ribbon", "color")) == RAMP and "torn.json" in b.refusals[0]


def test_every_editor_fits_a_small_panel_and_the_list_drops_down(bench):
    b = bench({"tweens": [{}], "look": {"scale": ARCH, "color": RAMP}}, curves=True)
    panel = b.curves
    panel.setFixedSize(380, 200)
    settle()
    for label in ("Color", "Tween easing", "Scale"):
        select(panel.choice, label)
        assert panel.editor.minimumSizeHint().width() <= panel.editor.width() <= 380
        kinds = (QAbstractButton, QLineEdit, QComboBox)
        for control in (each for kind in kinds for each in panel.findChildren(kind)):
            assert (
                not control.isVisible() or control.visibleRegion().boundingRect() == control.rect()
            )
    assert panel.path == SCALE and not panel.list.isVisible()
    assert panel.editor.plot.width() > 360 and panel.editor.plot.height() > 110
