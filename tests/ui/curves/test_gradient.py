import pytest
from inspecting import at, click, drag, enter, hold, let_go, pick, press
from PySide6.QtCore import QPointF

from motefx.editor.values.gradients import ready_ramps

COLOR = at("look", "color")
RAMP = {
    "stops": [
        {"t": 0, "color": "#ff0000"},
        {"t": 0.2, "color": "#00ff00"},
        {"t": 1, "color": "#0000ff"},
    ]
}


@pytest.fixture
def b(bench):
    b = bench({"look": {"color": RAMP, "ribbon": {}}}, curves=True)
    b.editor = b.open(COLOR)
    b.bar = b.editor.stops
    return b


def stops(b):
    return [(stop.t, stop.color) for stop in b.document.get(COLOR).stops]


def test_a_stop_is_dragged_past_another_in_one_step(b):
    drag(b.bar, b.bar.marker_at(0) + QPointF(3, 0), b.bar.marker_at(0.5) + QPointF(3, 0))
    assert stops(b) == [(0.2, "#00ff00"), (0.5, "#ff0000"), (1, "#0000ff")]
    assert (b.steps, b.editor.hex.text()) == (1, "#ff0000")


def test_a_click_adds_a_stop_in_the_color_there_and_escape_takes_it_back(b):
    point = b.bar.marker_at(0.4)
    hold(b.bar, point, point)
    assert stops(b)[2] == (0.4, "#00bf40")
    press(b.bar, "Escape")
    let_go(b.bar, point)
    assert (b.data(COLOR), b.steps) == (RAMP, 0)


def test_stops_are_removed_by_pulling_or_by_key_but_one_stays(b):
    drag(b.bar, b.bar.marker_at(0.2), b.bar.marker_at(0.2) + QPointF(0, 120))
    assert len(stops(b)) == 2
    for _ in range(2):
        press(b.bar, "Del")
    assert stops(b) == [(1, "#0000ff")]


def test_hex_alpha_place_and_step_are_set(b):
    click(b.bar, b.bar.marker_at(0.2))
    for field, text in ((b.editor.hex, "FA0"), (b.editor.alpha, "0,5"), (b.editor.time, ".3")):
        enter(field, text)
    click(b.editor.step_button)
    assert b.data((*COLOR, "stops", 1)) == {"t": 0.3, "color": "#ffaa0080", "stepped": True}


def test_the_bar_shows_a_stepped_stop_as_the_engine_does(b):
    click(b.bar, b.bar.marker_at(0.2))
    click(b.editor.step_button)
    point = b.bar.marker_at(0.9) - QPointF(0, 40)
    assert b.bar.grab().toImage().pixelColor(point.toPoint()).name() == "#00ff00"


def test_the_effect_follows_the_picker_live(b):
    picker = b.editor.picker
    hues = picker.areas()[1]
    hold(picker, hues.topLeft(), hues.center())
    assert (stops(b)[0], b.steps) == ((0, "#00ffff"), 0)
    let_go(picker, hues.center())
    assert b.steps == 1


def test_ready_ramps_flip_and_spacing(b):
    click(b.editor.reverse_button)
    click(b.editor.spread_button)
    assert stops(b) == [(0, "#0000ff"), (0.5, "#00ff00"), (1, "#ff0000")]
    click(b.editor.ramps_button)
    pick("Magic")
    assert b.document.get(COLOR) == ready_ramps()["Magic"]


def test_a_gradient_is_pasted_onto_a_ribbon(b):
    click(b.editor.copy_button)
    press(b.open(at("look", "ribbon", "color")).stops, "Ctrl+V")
    assert b.data(at("look", "ribbon", "color")) == RAMP


def test_either_side_of_a_random_blend_is_edited(bench):
    b = bench({"look": {"color": {"between": ["#ffffff", RAMP]}}}, curves=True)
    enter(b.open(COLOR).hex, "black")
    enter(b.open((*COLOR, "between", 1)).hex, "#111")
    first, second = b.document.get(COLOR).between
    assert (first.stops[0].color, second.stops[0].color) == ("#000000", "#111111")
