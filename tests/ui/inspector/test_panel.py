import subprocess
import sys

import pytest
from effects import burst, effect_of
from inspecting import (
    at,
    choose,
    click,
    drag,
    enter,
    hold,
    labels,
    let_go,
    pick,
    point_at,
    press,
    turn_to,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from motefx.ui.inspector.form import ModelForm
from motefx.ui.inspector.row import Row

COLOR = at("look", "color")
RAMP = {"stops": [{"t": 0, "color": "#ff0000"}, {"t": 1, "color": "#0000ff"}]}
DOT = {"counters": burst(1), "lifetime": 9, "look": {"sprite": {"shape": "circle", "size": 80}}}


def preview_shows(window, color):
    image = window.preview.grab().toImage()
    return image.pixelColor(image.width() // 2 + 17, image.height() // 2 + 23).name() == color


def test_the_effects_own_settings(bench):
    b = bench()
    for name, text in {
        "name": "Puff",
        "description": "<b>",
        "tags": "a, b ,",
        "prewarm": "2",
    }.items():
        enter(b.field((name,)), text)
    click(b.field(("loop",)))
    effect = b.document.effect
    assert (effect.name, effect.description, effect.tags) == ("Puff", "<b>", ("a", "b"))
    assert (effect.prewarm, effect.loop) == (2, False)
    assert not any(b.row((name,)) for name in ("format", "version", "emitters", "bake", "pack"))


def test_rare_fields_are_folded_unless_changed(bench):
    b = bench({"radius": 5})
    turn_to(b.inspector, "Birth")
    assert "Radius" in labels(b) and "Radial speed" not in labels(b)
    click(b.row(at("speed")).parent().more_button)
    assert "Radial speed" in labels(b)


@pytest.mark.parametrize(
    ("query", "found"),
    [("RADIAL", {"Radial speed"}), ("opacity", {"Alpha"}), ("drag", {"Strength"}), ("zzz", set())],
)
def test_search_finds_folded_fields_help_and_cards(bench, query, found):
    b = bench({"behaviors": [{"type": "drag"}, {"type": "jitter"}]})
    before = labels(b)
    QTest.keyClicks(b.inspector.search, query)
    assert set(labels(b)) == found
    press(b.inspector.search, "Escape")
    assert labels(b) == before


def test_a_reveal_selects_unfolds_and_scrolls(bench):
    b = bench({}, {"behaviors": [{"type": "wind"}] * 5 + [{"type": "drag"}]})
    QTest.keyClicks(b.inspector.search, "zzz")
    b.workspace.reveal_requested.emit(("emitters", 1, "behaviors", 5, "damping"))
    (row,) = (row for row in b.inspector.findChildren(Row) if row.label.text == "Damping")
    assert b.document.selected == 1
    assert row.visibleRegion().boundingRect().height() == row.height()


def test_selecting_and_editing_reuse_the_widgets(bench):
    b = bench(
        {"behaviors": [{"type": "drag"}], "speed": 1}, {"behaviors": [{"type": "wind"}], "speed": 2}
    )
    for index in (0, 1):
        for name in ("behaviors", "speed"):
            b.field(("emitters", index, name))
    built = b.inspector.findChildren(QWidget)
    for index in (0, 1, 0):
        b.document.select(index)
        assert b.field(("emitters", index, "speed")).text() == str(index + 1)
    enter(b.field(at("speed")), "8")
    assert set(b.inspector.findChildren(QWidget)) == set(built)


def test_with_no_layers_there_are_no_layer_settings_until_undo(bench):
    b = bench()
    b.document.set(("emitters",), ())
    assert labels(b) == []
    b.document.undo()
    assert "Scale" in labels(b)


def test_a_form_shows_any_model_and_waits_while_there_is_none(bench, qtbot):
    b, ribbon = bench(), at("look", "ribbon")
    form = ModelForm(b.workspace, ribbon)
    qtbot.addWidget(form)
    form.show()
    assert form.field_at((*ribbon, "seconds")) is None
    click(b.field(ribbon))
    enter(form.field_at((*ribbon, "seconds")), "0,7")
    assert b.field((*ribbon, "seconds")).text() == "0.7"


def test_help_is_the_tooltip(bench):
    b = bench()
    point_at(b.field(at("angle")))
    assert "-90° is up" in b.row(at("angle")).label.toolTip()


def test_every_form_of_paint_is_reached_and_keeps_its_colors(bench):
    b = bench({"look": {"color": RAMP}})
    for form, key in (
        ("Red, green and blue", "red"),
        ("Random from a palette", "palette"),
        ("Random between two", "between"),
        ("Gradient", "stops"),
    ):
        click(b.row(COLOR).form_button)
        choose(form)
        assert key in b.data(COLOR)
    assert b.data(COLOR) == RAMP


def test_a_palette_is_added_to_and_taken_from(bench):
    b, palette = bench({"look": {"color": {"palette": ["#ff0000"]}}}), (*COLOR, "palette")
    click(b.field(palette))
    enter(b.field((*palette, 1)), "0F0")
    for _ in range(2):
        click(b.row(palette).items[0].remove_button)
    assert b.data(palette) == ["#00ff00"] and "at least 1" in b.refusals[0]


def test_an_easing_is_picked_from_the_gallery_and_its_settings_unfold(bench):
    b, easing = bench({"tweens": [{"easing": "bounce_out"}]}), at("tweens", 0, "easing")
    click(b.field(easing))
    pick("Mix")
    assert "Rate" in labels(b)
    click(b.field((*easing, "mix", 1)))
    pick("Steps")
    enter(b.field((*easing, "mix", 1, "steps")), "6")
    assert b.data(easing) == {"mix": ["bounce_out", {"steps": 6}], "rate": 0.5}


def test_typing_a_color_repaints_and_undoes_from_within_the_field(open_editor, qtbot):
    window = open_editor(effect_of(DOT))
    field = window.inspector.field_at(COLOR)
    enter(field, "#ff0000")
    qtbot.waitUntil(lambda: preview_shows(window, "#ff0000"))
    press(field, "Ctrl+Z")
    assert field.text() == "#ffffff"
    qtbot.waitUntil(lambda: preview_shows(window, "#ffffff"))


def test_the_preview_follows_a_color_being_picked(open_editor, qtbot):
    window = open_editor(effect_of(DOT))
    click(window.inspector.control_at(COLOR).swatch)
    picker = QApplication.activePopupWidget().picker
    square, hues, _ = picker.areas()
    hold(picker, square.center(), square.topRight())
    qtbot.waitUntil(lambda: preview_shows(window, "#ff0000"))
    let_go(picker, square.topRight())
    drag(picker, hues.topLeft(), hues.center())
    press(picker, "Return")
    assert window.document.get(COLOR) == "#00ffff" and window.document.undo_stack.count() == 1


def test_escape_takes_back_a_picked_color(bench):
    b = bench()
    click(b.row(COLOR).swatch)
    picker = QApplication.activePopupWidget().picker
    click(picker, picker.areas()[2].center())
    assert b.data(COLOR) == "#ffffff80"
    press(picker, "Escape")
    assert (b.data(COLOR), b.document.undo_stack.count()) == ("#ffffff", 0)


def test_a_focused_card_takes_copy_and_paste_from_the_windows_menu(open_editor):
    window = open_editor(effect_of({"behaviors": [{"type": "wind"}]}))
    header = window.inspector.field_at(at("behaviors", 0))
    click(header)
    for keys in ("Ctrl+C", "Ctrl+V"):
        press(header, keys)
    assert [len(layer.behaviors) for layer in window.document.effect.emitters] == [2]


def test_the_inspector_starts_without_pyqtgraph():
    code = "import sys, motefx.ui.inspector.panel; sys.exit('pyqtgraph' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_space_still_plays_after_typing_a_number(open_editor):
    window = open_editor(effect_of(DOT))
    field = window.inspector.field_at(at("speed"))
    enter(field, "5")
    press(field, "Space")
    assert window.playback.is_playing and field.text() == "5"


def test_renaming_a_layer_does_not_unfold_its_seed(bench):
    b = bench()
    emission = b.row(at("space")).parent()
    folded = emission.more_button.text()
    enter(b.field(at("name")), "sparks")
    assert b.document.layer.seed is not None
    turn_to(b.inspector, "Emission")
    assert emission.more_button.text() == folded


def test_folded_fields_are_named(bench):
    assert "Radial speed, Aim" in bench().row(at("speed")).parent().more_button.text()
