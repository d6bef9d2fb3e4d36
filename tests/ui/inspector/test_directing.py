"""Parameters, bindings, triggers, markers and targets, edited with real input."""

import pytest
from effects import burst, effect_of, rate
from inspecting import at, choose, click, enter, pick, press, right_click, select, turn_to
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from motefx.ui.inspector.bindings import BindingMark

POWER = {"name": "power", "default": 0.5}
FLAME = {"name": "flame", "default": "#ff8000"}
WIND = {"type": "wind", "x": 50}


def bound(field, parameter="power"):
    return {"bindings": [{"parameter": parameter, "field": field}]}


def entries(menu):
    return [action.text() for action in menu.actions() if action.text()]


def open_choices(widget):
    """Right-clicks, and opens the list of parameters to bind to."""
    right_click(widget)
    for key in ("Up", "Right"):
        press(QApplication.activePopupWidget(), key)
    return QApplication.activePopupWidget()


def marks(b):
    return [mark for mark in b.findChildren(BindingMark) if mark.isVisible()]


def labels(choice):
    return [choice.itemText(index) for index in range(choice.count())]


@pytest.mark.parametrize(
    ("keys", "field"),
    [
        (("counters", 0, "per_second"), "rate"),
        (("counters", 1, "count"), "count"),
        (("zone", "radius"), "zone"),
        (("radius",), "radius"),
        (("speed",), "speed"),
        (("look", "alpha"), "alpha"),
        (("look", "color"), "color"),
        (("behaviors", 0, "strength"), "wind.strength"),
        (("behaviors", 1, "y"), "gravity.strength"),
        (("behaviors", 2), "acceleration.strength"),
    ],
)
def test_a_right_click_binds_a_field_and_its_mark_unbinds_it(bench, keys, field):
    forces = [WIND, {"type": "gravity"}, {"type": "acceleration"}]
    b = bench({"counters": rate(5) + burst(5), "zone": {"type": "disc"}, "behaviors": forces})
    open_choices(b.field(at(*keys)))
    choose("A new parameter")
    (binding,), (parameter,) = b.document.layer.bindings, b.document.effect.parameters
    assert (binding.field, binding.parameter, b.steps) == (field, parameter.name, 1)
    (mark,) = marks(b)
    assert parameter.name in mark.text()
    click(mark)
    choose(f"Remove binding to “{parameter.name}”")
    assert (b.document.layer.bindings, marks(b), b.steps) == ((), [], 2)


def test_only_parameters_of_the_right_kind_are_offered_and_the_default_changes_nothing(bench):
    b = bench({}, parameters=[POWER, FLAME])
    assert entries(open_choices(b.row(at("look", "color")))) == ["“flame”", "A new parameter"]
    choose("“flame”")
    assert entries(open_choices(b.row(at("speed")))) == ["“power”", "A new parameter"]
    choose("“power”")
    assert [mark.text() for mark in marks(b)] == ["power: ×0.5 to ×1.5"]
    turn_to(b.inspector, "Look")
    assert [mark.text() for mark in marks(b)] == ["tinted by flame"]
    right_click(b.row(at("max_particles")))
    assert entries(QApplication.activePopupWidget())[-1] == "Paste"
    press(QApplication.activePopupWidget(), "Escape")


def test_a_binding_is_edited_from_its_mark(bench):
    b = bench(bound("speed"), {}, parameters=[POWER, POWER | {"name": "heat"}])
    turn_to(b.inspector, "Birth")
    click(marks(b)[0])
    choose("Edit binding to “power”")
    assert b.inspector.tabs.title == "Layer"
    enter(b.field(at("bindings", 0, "end")), "3")
    select(b.field(at("bindings", 0, "parameter")), "heat")
    turn_to(b.inspector, "Birth")
    assert marks(b)[0].text() == "heat: ×0 to ×3"
    select(b.field(at("bindings", 0, "field")), "Color")
    turn_to(b.inspector, "Look")
    assert (marks(b)[0].text(), b.steps, b.refusals) == ("tinted by color", 3, [])
    b.document.select(1)
    assert not marks(b)


def test_each_list_adds_valid_members_again_and_again(bench):
    b = bench({"starts_on": "hit"}, duration=2)
    for path in (("parameters",), ("markers",), ("rehearsal",), at("bindings")):
        click(b.field(path))
        click(b.field(path))
    b.row(("parameters", 0)).header.setFocus()
    press(b.field(("parameters", 0)), "Ctrl+D")
    click(b.field(("target",)))
    effect = b.document.effect
    assert [each.name for each in effect.parameters] == ["parameter", "parameter 3", "parameter 2"]
    assert [(each.name, each.time) for each in effect.markers] == [("marker", 1), ("marker 2", 1)]
    assert [(cue.trigger, cue.time) for cue in effect.rehearsal] == [("hit", 1), ("stop", 2)]
    assert (len(b.document.layer.bindings), effect.target.x) == (2, 200)
    assert (b.steps, b.refusals) == (10, [])


def test_a_parameter_is_a_number_within_its_range_or_a_color(bench):
    b, default = bench({}, parameters=[POWER]), ("parameters", 0, "default")
    enter(b.field(("parameters", 0, "max")), "8")
    enter(b.field(default), "6")
    assert (b.row(default).track.high, b.data(default)) == (8, 6)
    enter(b.field(("parameters", 0, "max")), "4")
    assert b.data(default) == 4
    click(b.row(default).form_button)
    choose("A color")
    enter(b.field(default), "#40c0ff")
    assert (b.data(default), b.steps, b.refusals) == ("#40c0ff", 5, [])


def test_a_bound_parameter_keeps_its_kind_and_says_why(bench):
    b = bench(bound("speed"), parameters=[POWER])
    click(b.row(("parameters", 0, "default")).form_button)
    choose("A color")
    assert b.steps == 0 and "speed needs a parameter that is a number" in b.refusals[0]


def test_bindings_follow_a_renamed_parameter_and_go_with_a_removed_one(bench):
    b, notes = bench(bound("speed"), bound("color", "flame"), parameters=[POWER, FLAME]), []
    b.workspace.noted.connect(notes.append)
    enter(b.field(("parameters", 0, "name")), "flame")
    assert b.steps == 0 and "another parameter has that name" in b.refusals[0]
    enter(b.field(("parameters", 0, "name")), "force")
    turn_to(b.inspector, "Birth")
    assert marks(b)[0].text().startswith("force")
    click(b.row(("parameters", 0)).remove_button)
    assert [len(layer.bindings) for layer in b.document.effect.emitters] == [0, 1]
    assert notes == ["That also removed 1 binding, which depended on it."]
    b.document.undo()
    assert b.document.layer.bindings[0].parameter == "force"


def test_a_binding_goes_with_the_last_force_of_its_type(bench):
    b = bench({"behaviors": [WIND, WIND]} | bound("wind.strength"), parameters=[POWER])
    for left in (1, 0):
        click(b.row(at("behaviors", 0)).remove_button)
        assert len(b.document.layer.bindings) == left


def name_trigger(b, path, command, text, key="Return"):
    select(b.field(path), command)
    field = QApplication.focusWidget()
    assert field is b.row(path).name
    QTest.keyClicks(field, text)
    press(field, key)
    assert not field.isVisible() and b.row(path).choice.isVisible()


def test_a_trigger_is_typed_once_and_then_picked(bench):
    b = bench()
    name_trigger(b, at("stops_on"), "New trigger…", "oops", "Escape")
    name_trigger(b, at("stops_on"), "New trigger…", " hit ")
    assert labels(b.field(at("clears_on"))) == ["No trigger", "hit", "stop", "New trigger…"]
    select(b.field(at("clears_on")), "hit")
    select(b.field(at("starts_on")), "stop")
    layer = b.document.layer
    assert (layer.starts_on, layer.stops_on, layer.clears_on, b.steps) == ("stop", "hit", "hit", 3)


def test_cues_follow_their_trigger_and_go_with_its_last_use(bench):
    b = bench({"stops_on": "hit", "clears_on": "hit"}, rehearsal=[{"trigger": "hit"}, {}])
    notes = []
    b.workspace.noted.connect(notes.append)

    def cued():
        return [cue.trigger for cue in b.document.effect.rehearsal]

    name_trigger(b, at("stops_on"), "Rename everywhere…", "land")
    assert (b.document.layer.clears_on, cued(), b.steps) == ("land", ["land", "stop"], 1)
    select(b.field(at("clears_on")), "No trigger")
    name_trigger(b, at("stops_on"), "New trigger…", "burst")
    assert (cued(), notes) == (["burst", "stop"], [])
    select(b.field(at("stops_on")), "No trigger")
    assert (cued(), notes) == (
        ["stop"],
        ["That also removed 1 rehearsal cue, which depended on it."],
    )


def test_seeking_or_aiming_gives_the_effect_a_target(bench):
    b = bench()
    click(b.field(at("behaviors")))
    pick("Seek")
    assert b.document.effect.target and b.steps == 1
    b.document.undo()
    select(b.field(at("aim")), "Target")
    assert b.document.effect.target and b.steps == 1
    click(b.field(("target",)))
    enter(b.field(at("speed")), "5")
    assert b.document.effect.target is None


@pytest.mark.parametrize(("behaviors", "on"), [([], "death"), ([{"type": "collide"}], "collision")])
def test_a_new_report_tells_of_something_that_happens(bench, behaviors, on):
    b = bench({"behaviors": behaviors})
    click(b.field(at("behaviors")))
    pick("Report")
    report = b.document.layer.behaviors[-1]
    assert (report.on, report.name, report.min_speed) == (on, "a", 0)


def test_a_floor_becomes_the_level_s_stand_in_and_comes_back(bench):
    b = bench({"behaviors": [{"type": "collide", "zone": {"type": "rect", "y": 77, "width": 9}}]})
    path = at("behaviors", 0, "zone")
    floor = b.document.get(path)
    select(b.field(path), "Level")
    assert (b.document.get(path).stand_in, b.document.get(path).y) == (floor, 0)
    select(b.field(path), "Rect")
    assert b.document.get(path) == floor


def test_the_window_names_triggers_and_says_what_went_with_a_layer(open_editor):
    effect = effect_of({"starts_on": "<hit>"}, {}, rehearsal=[{"trigger": "<hit>"}])
    window = open_editor(effect)
    layers = window.layers.list
    assert "Starts on &lt;hit&gt;" in layers.item(0).toolTip() and not layers.item(1).toolTip()
    layers.setFocus()
    press(layers, "Del")
    assert window.notice.isVisible() and "1 rehearsal cue" in window.notice.text()
