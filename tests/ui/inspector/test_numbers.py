import numpy as np
import pytest
from inspecting import SHIFT, at, choose, click, drag, enter, hold, let_go, press, right_click
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from motefx.engine.model.values import value_band

SPEED, SCALE = at("speed"), at("look", "scale")
ARCH = {"keys": [{"t": 0, "value": 0}, {"t": 0.25, "value": 2}, {"t": 1, "value": 0}]}


def on(track, value):
    return QPointF(track.x_of(value), 10)


def test_typing_is_one_step_that_undo_takes_back(bench):
    b = bench({"speed": 40})
    enter(b.field(SPEED), "12,5")
    assert (b.data(SPEED), b.steps) == (12.5, 1)
    b.document.undo()
    assert b.field(SPEED).text() == "40"


def test_leaving_a_field_commits_it(bench):
    b = bench()
    field = b.field(SPEED)
    click(field)
    QTest.keyClicks(field, "75")
    assert b.data(SPEED) == 0
    press(field, "Tab")
    assert b.data(SPEED) == 75


def test_tab_goes_down_the_panel_in_whatever_order_it_was_built(bench):
    b = bench()
    enter(b.field(at("angle")), "1..2")
    wanted = [b.row(SPEED).form_button, b.field(at("angle", 0)), b.field(at("angle", 1))]
    b.field(SPEED).setFocus()
    for widget in wanted:
        press(QApplication.focusWidget(), "Tab")
        assert widget.hasFocus()


def test_half_typed_text_does_not_land_in_another_layer(bench):
    b = bench({}, {})
    click(b.field(SPEED))
    QTest.keyClicks(b.field(SPEED), "75")
    b.document.select(1)
    QApplication.focusWidget().clearFocus()
    assert b.steps == 0


@pytest.mark.parametrize(
    ("path", "text", "words"),
    [
        (at("look", "fade_in"), "3", ["a > Look > Fade in: ", "from 0 to 1"]),
        (at("max_particles"), "1.5", ["a > Max particles: ", "whole number"]),
        (at("zone", "inner_radius"), "80", ["Zone > Inner radius", "at most the radius"]),
        (at("look", "color"), "#12", ["Look > Color", "#rrggbb"]),
        (at("name"), "b", ["Name", "another layer"]),
    ],
)
def test_a_refused_value_is_explained_and_changes_nothing(bench, path, text, words):
    b = bench({"zone": {"type": "disc"}}, {})
    shown = b.field(path).text()
    enter(b.field(path), text)
    assert (b.steps, b.field(path).text()) == (0, shown)
    assert all(word in b.refusals[0] for word in words)


def test_a_slider_drag_shows_at_once_and_is_one_step(bench):
    b = bench({"speed": 60})
    track = b.row(SPEED).track
    hold(track, on(track, 60), on(track, 300))
    assert (b.data(SPEED), b.steps) == (300, 0)
    let_go(track, on(track, 300))
    assert (b.steps, b.document.undo_stack.undoText()) == (1, "Change speed")


def test_escape_cancels_a_drag(bench):
    b = bench({"speed": 60})
    track = b.row(SPEED).track
    hold(track, on(track, 400), on(track, 500))
    press(QApplication.focusWidget(), "Escape")
    let_go(track, on(track, 500))
    assert (b.data(SPEED), b.document.undo_stack.count()) == (60, 0)


def test_a_click_on_the_handle_keeps_a_value_beyond_the_slider(bench):
    b = bench({"speed": 5000})
    click(b.row(SPEED).track, on(b.row(SPEED).track, 600))
    assert b.steps == 0


def test_a_range_slider_moves_either_end_or_both(bench):
    b = bench({"speed": [100, 400]})
    track = b.row(SPEED).track
    drag(track, on(track, 400), on(track, 500))
    assert b.data(SPEED) == [100, 500]
    drag(track, on(track, 300), on(track, 590))
    assert b.data(SPEED) == [200, 600]


def test_a_range_is_typed_whole_or_by_either_end(bench):
    b = bench()
    enter(b.field(SPEED), "30..10")
    assert b.data(SPEED) == [10, 30]
    enter(b.field((*SPEED, 1)), "90")
    assert b.data(SPEED) == [10, 90]
    enter(b.field((*SPEED, 0)), "120")
    assert b.data(SPEED) == [120, 120]


@pytest.mark.parametrize(("start", "modifiers", "end"), [(50, None, 110), ([0, 5], SHIFT, [6, 11])])
def test_dragging_a_label_scrubs(bench, start, modifiers, end):
    b = bench({"speed": start})
    drag(b.row(SPEED).label, QPoint(30, 8), QPoint(60, 8), *[modifiers] * bool(modifiers))
    assert (b.data(SPEED), b.steps) == (end, 1)


@pytest.mark.parametrize("path", [SPEED, at("space")])
def test_the_wheel_edits_only_what_has_the_focus(bench, path):
    b = bench()
    field, point = b.field(path), QPointF(5, 5)
    still = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    for steps in (0, 1):
        field.setFocus() if steps else field.clearFocus()
        turn = QWheelEvent(point, point, QPoint(), QPoint(0, -120), *still, False)
        QApplication.sendEvent(field, turn)
        assert b.steps == steps


def test_a_changed_value_is_marked_and_the_mark_resets_it(bench):
    b = bench({"speed": 50})
    label = b.row(SPEED).label
    assert label.is_changed and not b.row(at("angle")).label.is_changed
    click(label, QPoint(5, 10))
    assert b.data(SPEED) == 0 and not label.is_changed


def test_the_context_menu_copies_pastes_and_resets(bench):
    b = bench({"look": {"scale": ARCH}})
    for path, command in (
        (SCALE, "Copy"),
        (at("look", "alpha"), "Paste"),
        (SCALE, "Reset to default"),
    ):
        right_click(b.row(path).label)
        choose(command)
    assert (b.data(at("look", "alpha")), b.data(SCALE)) == (ARCH, 1)


def test_changing_form_keeps_the_shape(bench):
    b = bench({"look": {"scale": ARCH}})
    t = np.linspace(0, 1, 41)
    wanted = value_band(b.document.get(SCALE), t)
    for form, key in (("Start and end", "start"), ("Keys", "keys")):
        click(b.row(SCALE).form_button)
        choose(form)
        assert key in b.data(SCALE)
        np.testing.assert_allclose(value_band(b.document.get(SCALE), t), wanted, atol=1e-4)
    assert b.data(SCALE) == ARCH
    for form, value in (("Random range", [0, 2]), ("Number", 1)):
        click(b.row(SCALE).form_button)
        choose(form)
        assert b.data(SCALE) == value


def test_a_label_unfolds_a_ramps_ends_with_the_fields_own_limits(bench):
    b = bench({"look": {"scale": {"start": 1, "end": 0}}})
    row = b.row(SCALE)
    height = row.height()
    click(row.label)
    assert row.height() > 4 * height
    assert b.row((*SCALE, "end")).track.high == row.track.high


def test_an_optional_value_is_taken_away_and_comes_back(bench):
    b, lifetime = bench({"lifetime": [2, 3]}), at("lifetime")
    click(b.row(lifetime).form_button)
    choose("Endless")
    assert (b.data(lifetime), b.field(lifetime).text()) == (None, "Endless")
    click(b.field(lifetime))
    assert b.data(lifetime) == [2, 3]


def test_a_size_can_have_two_sides(bench):
    b, size = bench(), at("look", "sprite", "size")
    click(b.row(size).form_button)
    choose("Width and height")
    enter(b.field((*size, 1)), "4")
    assert b.data(size) == [16, 4]


def test_a_drag_whose_release_is_lost_still_becomes_a_step(bench):
    b = bench()
    track = b.row(SPEED).track
    hold(track, on(track, 0), on(track, 300))
    b.inspector.search.setFocus()
    assert (b.data(SPEED), b.steps, b.document.in_gesture) == (300, 1, False)


def test_the_middle_of_a_wide_slider_is_a_quarter_of_its_range(bench):
    b = bench()
    track = b.row(SPEED).track
    middle = QPointF(track.width() / 2, 10)
    drag(track, middle, middle)
    assert b.data(SPEED) == 150


@pytest.mark.parametrize(
    ("scale", "caption"),
    [({"start": 1, "end": 0.3}, "1 → 0.3"), ({"start": [2, 3], "end": 0}, "0 to 3")],
)
def test_a_curves_picture_has_its_numbers_beside_it(bench, scale, caption):
    assert bench({"look": {"scale": scale}}).field(SCALE).caption == caption


def test_a_layers_position_is_named_apart_from_its_zones(bench):
    b = bench()
    assert [b.row(path).field.label for path in (at("zone", "y"), at("y"))] == ["Y", "Layer Y"]


def test_a_range_with_equal_ends_is_one_number(bench):
    b = bench({"speed": [10, 20]})
    enter(b.field(SPEED), "5..5")
    assert b.data(SPEED) == 5


def test_a_refusal_names_a_behavior_by_its_title(bench):
    b = bench({"behaviors": [{"type": "speed_limit"}]})
    enter(b.field(at("behaviors", 0, "speed")), "fast")
    assert b.refusals[0].startswith("a > Speed limit > Speed: ")


def test_a_number_that_is_switched_on_is_ready_to_be_typed(bench):
    b = bench({"lifetime": None})
    click(b.field(at("lifetime")))
    QTest.keyClicks(b.focusWidget(), "3\r")
    assert b.data(at("lifetime")) == 3
