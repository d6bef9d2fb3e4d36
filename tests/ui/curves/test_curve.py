import numpy as np
import pytest
from effects import effect_of
from inspecting import ALT, LEFT, NONE, SHIFT, at, click, drag, enter, hold, let_go, pick, press
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from motefx.engine.model.values import value_band
from motefx.ui import theme

SCALE, ALPHA = at("look", "scale"), at("look", "alpha")


def keyed(*points):
    return {"keys": [{"t": t, "value": value} for t, value in points]}


ARCH = keyed((0, 0), (0.25, 2), (0.5, 1), (1, 0))


@pytest.fixture
def editing(bench):
    def editing(value, **look):
        b = bench({"look": {"scale": value} | look}, curves=True)
        editor = b.open(SCALE)
        return b, editor, editor.canvas, editor.plot.pixel

    return editing


def height(b, t, path=SCALE):
    return float(np.mean(value_band(b.document.get(path), np.array([t]))))


def test_the_line_and_the_band_are_drawn_where_the_engine_puts_them(editing):
    _, editor, _, pixel = editing({"start": [0, 2], "end": [1, 2], "easing": "bounce_out"})
    image = editor.plot.grab().toImage()
    low, high = (side[0] for side in value_band(editor.value, np.array([0.8])))
    line, band, outside = (
        image.pixelColor(pixel(0.8, y).toPoint()) for y in ((low + high) / 2, low + 0.23, low - 0.2)
    )
    assert line.blue() > 200 and line.hue() == pytest.approx(QColor(theme.ACCENT).hue(), abs=4)
    assert outside.name() == theme.WELL and outside.blue() + 20 < band.blue() < 120


def test_dragging_a_key_shows_at_once_and_is_one_step(editing):
    b, _, canvas, pixel = editing(ARCH)
    grab = QPointF(2, 2)
    hold(canvas, pixel(0.25, 2) + grab, pixel(0.75, 1.5) + grab)
    assert b.data(SCALE) == keyed((0, 0), (0.5, 1), (0.75, 1.5), (1, 0))
    let_go(canvas, pixel(0.75, 1.5))
    assert (b.steps, canvas.selection) == (1, {2})


def test_escape_cancels_a_drag(editing):
    b, _, canvas, pixel = editing(ARCH)
    hold(canvas, pixel(0.25, 2), pixel(0.75, 1.5))
    press(canvas, "Escape")
    let_go(canvas, pixel(0.75, 1.5))
    assert (b.data(SCALE), b.document.undo_stack.count()) == (ARCH, 0)


@pytest.mark.parametrize("by_button", [False, True])
def test_snapping(editing, by_button):
    b, editor, canvas, pixel = editing(ARCH)
    if by_button:
        click(editor.snap_button)
    drag(canvas, pixel(0.25, 2), pixel(0.312, 1.46), NONE if by_button else SHIFT)
    assert b.data((*SCALE, "keys", 1)) == {"t": 0.3, "value": 1.5}


def test_a_double_click_adds_a_key_even_to_a_number(editing):
    b, _, canvas, pixel = editing(2)
    assert b.steps == 0
    QTest.mouseDClick(canvas, LEFT, SHIFT, pixel(0.4, 0.5).toPoint())
    assert b.data(SCALE) == keyed((0, 2), (0.4, 0.5), (1, 2))


def test_a_box_selects_keys_that_then_move_and_go_together(editing):
    b, _, canvas, pixel = editing(ARCH)
    drag(canvas, pixel(0.15, 2.1), pixel(0.6, 0.6))
    assert (canvas.selection, b.steps) == ({1, 2}, 0)
    drag(canvas, pixel(0.5, 1), pixel(0.7, 1))
    press(canvas, "Right")
    assert b.data(SCALE) == keyed((0, 0), (0.46, 2), (0.71, 1), (1, 0))
    press(canvas, "Del")
    assert b.data(SCALE) == keyed((0, 0), (1, 0))
    for keys in ("Ctrl+A", "Del"):
        press(canvas, keys)
    assert b.data(SCALE) == keyed((0, 0))


def test_shift_click_adds_to_the_selection_and_takes_from_it(editing):
    _, _, canvas, pixel = editing(ARCH)
    click(canvas, pixel(0.25, 2))
    click(canvas, pixel(0.5, 1), SHIFT)
    assert canvas.selection == {1, 2}
    click(canvas, pixel(0.25, 2), SHIFT)
    assert canvas.selection == {2}


def test_a_handle_bends_a_ramp_which_stays_a_ramp(editing):
    b, _, canvas, pixel = editing({"start": 0, "end": 2, "by": "speed"})
    drag(canvas, canvas.grips()["handle", 0, 0], pixel(0.1, 1.8))
    ramp = b.document.get(SCALE)
    assert ramp.easing.bezier == pytest.approx((0.1, 0.9, 2 / 3, 2 / 3), abs=1e-3)
    assert (ramp.by, b.steps) == ("speed", 1) and height(b, 0.25) > 1


def test_values_are_typed(editing):
    b, editor, canvas, pixel = editing(ARCH)
    click(canvas, pixel(0.25, 2))
    for field, text in ((editor.time, "0,6"), (editor.low, "30"), (editor.high, "40")):
        enter(field, text)
    assert b.data((*SCALE, "keys", 2)) == {"t": 0.6, "value": [30, 40]}
    assert editor.plot.span[1] >= 40
    enter(editor.time, "2")
    assert "from 0 to 1" in b.refusals[0] and b.steps == 3


def test_alt_drag_opens_a_random_range_whose_edges_are_dragged(editing):
    b, _, canvas, pixel = editing(ARCH)
    drag(canvas, pixel(0.5, 1), pixel(0.5, 1.5), ALT)
    drag(canvas, pixel(0.5, 0.5), pixel(0.5, 0.2))
    assert b.data((*SCALE, "keys", 2, "value")) == [0.2, 1.5]


def test_keys_stop_at_the_fields_limits(bench):
    b, glow = bench({"look": {"glow": keyed((0, 0.5), (1, 0.5))}}, curves=True), at("look", "glow")
    editor = b.open(glow)
    drag(editor.canvas, editor.plot.pixel(0, 0.5), editor.plot.pixel(-1, 3))
    assert (b.data((*glow, "keys", 0)), b.refusals) == ({"t": 0, "value": 1}, [])


def test_the_gallery_sets_the_selected_segment(editing):
    _, editor, canvas, pixel = editing(ARCH)
    click(canvas, pixel(0.5, 1))
    click(editor.easing)
    pick("Bounce out")
    assert [key.easing for key in editor.value.keys] == ["linear"] * 2 + ["bounce_out", "linear"]


def test_a_crossfade_opens_its_own_editor_and_comes_back(editing):
    b, curve_editor, _, _ = editing({"start": 0, "end": 1, "easing": "quad_in"})
    click(curve_editor.easing)
    pick("Crossfade")
    editor = b.curves.editor
    click(editor.row.locate(("crossfade", 1)).editor)
    pick("Sine out")
    assert b.data((*SCALE, "easing")) == {"crossfade": ["quad_in", "sine_out"]}
    click(editor.back_button)
    assert b.curves.editor is curve_editor


def test_an_easings_handles_and_points_are_dragged(bench):
    points = {"points": [[0, 0], [0.5, 0.5], [1, 1]]}
    b = bench({"tweens": [{}, {"easing": points}]}, curves=True)
    click(b.row(at("tweens", 0, "easing")).open_button)
    editor = b.open(b.curves.path)
    drag(editor.canvas, editor.canvas.grips()["handle", 0, 1], editor.plot.pixel(0.5, 1))
    assert b.data(at("tweens", 0, "easing", "bezier"))[2:] == [0.5, 1]
    b.open(at("tweens", 1, "easing"))
    drag(editor.canvas, editor.plot.pixel(0.5, 0.5), editor.plot.pixel(0.2, 0.9))
    assert b.data(at("tweens", 1, "easing", "points", 1)) == [0.2, 0.9]


def test_flips(editing):
    b, editor, _, _ = editing({"start": 0, "end": 2, "easing": "quad_in"})
    click(editor.reverse_button)
    assert b.data(SCALE) == {"start": 2, "end": 0, "easing": "quad_out"}
    click(editor.invert_button)
    assert b.data(SCALE) == {"start": 0, "end": 2, "easing": "quad_out"}


def test_a_curve_is_pasted_into_a_field_picked_from_the_list(editing):
    b, editor, canvas, _ = editing(ARCH)
    press(canvas, "Ctrl+C")
    entries = b.curves.list
    click(entries.viewport(), entries.visualItemRect(entries.item(1)).center())
    click(editor.paste_button)
    assert b.data(ALPHA) == ARCH
    click(b.open(at("look", "glow")).paste_button)
    assert "Look > Glow" in b.refusals[0] and b.steps == 1


def test_the_panel_starts_on_a_curve_and_follows_the_selection(bench):
    wind = {"behaviors": [{"type": "wind", "strength": ARCH}]}
    b = bench({"look": {"alpha": ARCH}} | wind, {}, curves=True)
    assert b.curves.path == ALPHA
    b.document.select(1)
    assert b.curves.path == ("emitters", 1, "look", "alpha")
    click(b.field(at("behaviors", 0, "strength")))
    assert b.curves.path == at("behaviors", 0, "strength")
    b.document.set(at("behaviors"), ())
    assert b.curves.path == ALPHA
    b.document.set(("emitters",), ())
    assert b.curves.path is None


def test_a_thumbnail_opens_the_windows_curve_panel(open_editor):
    window = open_editor(effect_of({"look": {"scale": ARCH}}))
    click(window.inspector.field_at(SCALE))
    canvas = window.curves.editor.canvas
    window.grab()
    click(canvas, canvas.key_pixel(1))
    press(canvas, "Del")
    assert len(window.document.get(SCALE).keys) == 3
