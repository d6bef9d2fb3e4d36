"""Groups and selections of several layers, in the layer list and on the timeline."""

import pointing
import pytest
from benches import EMPTY, WHITE, block
from driving import activate, answering, choose, click_button, key_click, shortcut, type_text
from effects import effect_of
from inspecting import enter
from pointing import CONTROL, PLAIN, SHIFT, color_at, pixel
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from motefx.ui.timeline.scale import ROW, fold_area, mute_area, name_area, solo_area

EFFECT = effect_of(
    block(lifetime=1, x=-150),
    block(lifetime=1, x=-50, group="G", delay=0.2, tweens=[{"time": 0.3, "rotation": 0}]),
    block(lifetime=1, x=50, group="G", delay=0.4, speed=10, angle=90),
    block(lifetime=1, x=150),
    duration=2,
    loop=False,
)


class Layers:
    """A window's list and timeline. A row is named by its text."""

    def __init__(self, window):
        self.window, self.document = window, window.document
        self.list, self.tracks = window.layers.list, window.timeline.tracks

    def texts(self):
        return [self.list.item(row).text() for row in range(self.list.count())]

    def outline(self):
        """Each layer in order, after its group's name."""
        return " ".join(f"{e.group}:{e.name}".lstrip(":") for e in self.document.effect.emitters)

    def selected(self):
        return [self.texts()[row] for row in sorted(map(self.list.row, self.list.selectedItems()))]

    def at(self, text, x=120, within=0.5):
        area = self.list.visualItemRect(self.list.item(self.texts().index(text)))
        return complex(x, area.top() + area.height() * within)

    def click(self, text, keys=PLAIN, x=120):
        pointing.drag(self.list.viewport(), self.at(text, x), self.at(text, x), keys)

    def drag(self, text, onto, within):
        pointing.drag(self.list.viewport(), self.at(text), self.at(onto, within=within))

    def on_track(self, text, area):
        return complex(*area(self.texts().index(text)).center().toTuple())

    def click_track(self, text, area=name_area, keys=PLAIN):
        pointing.drag(self.tracks, self.on_track(text, area), self.on_track(text, area), keys)

    def drag_bar(self, text, start, end):
        y = self.texts().index(text) * ROW + 8
        pointing.drag(self.tracks, *(complex(self.tracks.scale.x(t), y) for t in (start, end)))

    def press(self, *keys):
        for each in keys:
            shortcut(self.window, each)

    def type_name(self, name):
        field = QApplication.focusWidget()
        type_text(field, name)
        key_click(field, "Return")
        QApplication.processEvents()

    def values(self, field):
        return [getattr(layer, field) for layer in self.document.effect.emitters]

    def undo_the_one_step(self, label):
        stack = self.document.undo_stack
        assert (stack.index(), stack.undoText()) == (1, label)
        self.press("Ctrl+Z")
        assert self.document.effect == EFFECT


@pytest.fixture
def layers(open_editor):
    return Layers(open_editor(EFFECT))


def test_ctrl_and_shift_select_several_in_the_list_and_on_the_timeline(layers):
    for click in (layers.click, lambda text, keys: layers.click_track(text, keys=keys)):
        for text, keys, selected in (
            ("a", PLAIN, "a"),
            ("d", CONTROL, "a d"),
            ("G", CONTROL, "a G b c d"),
            ("b", CONTROL, "a c d"),
            ("a", PLAIN, "a"),
            ("a", CONTROL, "a"),
            ("b", SHIFT, "a b"),
            ("d", SHIFT, "a G b c d"),
            ("G", PLAIN, "G b c"),
            ("c", PLAIN, "c"),
        ):
            click(text, keys)
            assert layers.selected() == selected.split()
    layers.click("d")
    layers.press("Shift+Up", "Shift+Up")
    assert layers.selected() == ["b", "c", "d"]
    enter(layers.window.inspector.field_at(("emitters", 3, "spin")), "90")
    assert layers.values("spin") == [0, 90, 90, 90]
    layers.undo_the_one_step("Change spin")
    layers.click("a")
    layers.press("Ctrl+A", "Del")
    assert layers.texts() == []
    layers.undo_the_one_step("Delete layers")


def test_grouping_renaming_and_ungrouping(layers):
    layers.click("d")
    layers.click("a", CONTROL)
    layers.press("Ctrl+G")
    layers.type_name("G")
    assert layers.outline() == "group:a group:d G:b G:c"
    assert "another group has that name" in layers.window.notice.text()
    layers.undo_the_one_step("Group layers")

    layers.click("G", x=36)
    pointing.double_click(layers.list.viewport(), layers.at("G"))
    layers.type_name(" <b>é ")
    assert layers.texts() == ["a", "<b>é", "d"], "it stays folded"
    layers.undo_the_one_step("Rename group")

    pointing.double_click(layers.tracks, layers.on_track("G", name_area))
    layers.type_name("hit")
    assert layers.outline() == "a hit:b hit:c d"
    layers.undo_the_one_step("Rename group")

    layers.click("a")
    point = QPoint(80, ROW + 5)
    menu_event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point)
    QApplication.sendEvent(layers.tracks, menu_event)
    pointing.pick(QApplication.activePopupWidget(), "Ungrou")
    assert (layers.outline(), layers.selected()) == ("a b c d", ["b", "c"])
    layers.undo_the_one_step("Ungroup")


def test_a_group_folds_solos_and_mutes_as_one(layers):
    def seen():
        canvas = layers.window.preview.canvas
        return [color_at(canvas, x - 12 - 8j) for x in (-150, -50, 50, 150)]

    layers.press("H")
    layers.click_track("G", fold_area)
    assert layers.texts() == ["a", "G", "d"] and layers.tracks.minimumHeight() == 3 * ROW
    layers.click_track("G", solo_area)
    assert seen() == [EMPTY, WHITE, WHITE, EMPTY]
    layers.click("G")
    layers.press("S", "Right")
    assert layers.texts() == ["a", "G", "b", "c", "d"] and not layers.document.is_modified
    layers.click_track("G", mute_area)
    assert seen() == [WHITE, EMPTY, EMPTY, WHITE]
    layers.undo_the_one_step("Hide group")
    layers.click("b", x=15)
    layers.click("G", x=15)
    layers.click("G", x=15)
    assert layers.values("enabled") == [True] * 4
    layers.click("G", x=36)
    layers.document.select(2)
    assert layers.selected() == ["c"], "a layer that is selected elsewhere comes into view"


def test_a_group_or_a_selection_is_dragged_in_time_as_one(layers):
    layers.drag_bar("G", 1, 1.5)
    assert layers.values("delay") == [0, 0.7, 0.9, 0]
    assert layers.document.effect.emitters[1].tweens[0].time == 0.8
    layers.undo_the_one_step("Drag delay")
    layers.drag_bar("G", 1.5, 0.1)
    assert layers.values("delay") == [0, 0, 0.2, 0], "it stops whole at the start"
    layers.undo_the_one_step("Drag delay")
    layers.drag_bar("c", 1, 1.5)
    assert layers.values("delay") == [0, 0.2, 0.9, 0]
    layers.undo_the_one_step("Drag delay")
    layers.click_track("a", keys=CONTROL)
    layers.drag_bar("c", 1, 1.5)
    assert layers.values("delay") == [0.5, 0.2, 0.9, 0]
    layers.undo_the_one_step("Drag delay")


def test_rows_are_dragged_into_out_of_and_past_groups_and_keep_their_colors(layers):
    def color_of_a():
        (x,) = {34 + 16 * bool(e.group) for e in layers.document.effect.emitters if e.name == "a"}
        return pixel(layers.list.viewport(), layers.at("a", x + 1))

    assert (color := color_of_a()) == layers.window.workspace.layer_color(0).name()
    for text, onto, within, outline in (
        ("a", "b", 0.8, "G:b G:a G:c d"),
        ("a", "c", 0.8, "G:b G:c G:a d"),
        ("a", "d", 0.2, "G:b G:c a d"),
        ("d", "G", 0.6, "a G:d G:b G:c"),
        ("c", "G", 0.1, "a c G:b d"),
        ("G", "d", 0.8, "a d G:b G:c"),
        ("G", "a", 0.2, "G:b G:c a d"),
    ):
        layers.drag(text, onto, within)
        assert (layers.outline(), layers.selected()[0], color_of_a()) == (outline, text, color)
        layers.undo_the_one_step("Move group" if text == "G" else "Move layer")
    layers.click("a")
    for outline in ("G:a G:b G:c d", "G:b G:a G:c d", "G:b G:c G:a d", "G:b G:c a d"):
        layers.press("Ctrl+]")
        assert layers.outline() == outline
    layers.click("G", x=36)
    layers.press("Ctrl+[")
    assert layers.outline() == "a G:b G:c d", "a folded group is passed over"
    layers.drag("d", "G", 0.5)
    assert layers.outline() == "a G:b G:c G:d"


def test_a_group_is_duplicated_pasted_and_deleted_as_one(layers):
    layers.click("G")
    layers.press("Ctrl+D")
    assert layers.outline() == "a G:b G:c G 2:b 2 G 2:c 2 d"
    assert layers.selected() == ["G 2", "b 2", "c 2"]
    layers.undo_the_one_step("Duplicate group")
    layers.press("Ctrl+C")
    layers.click("b")
    layers.press("Ctrl+V")
    assert layers.outline() == "a G:b G:c G 2:b 2 G 2:c 2 d", "not inside another group"
    layers.undo_the_one_step("Paste layer")
    layers.press("Ctrl+D", "Ctrl+L")
    assert layers.outline() == "a G:b G:b 2 G:layer G:c d"
    layers.press("Ctrl+Z", "Ctrl+Z")
    layers.click("G")
    layers.press("Del")
    assert (layers.outline(), layers.selected()) == ("a d", ["d"])
    layers.undo_the_one_step("Delete group")


def test_resize_and_retime_act_on_the_selection_or_on_the_whole_effect(layers):
    def transform(command, typed, scope=None):
        def fill_in(dialog):
            type_text(dialog.field, typed)
            if scope:
                click_button(dialog, scope)
            click_button(dialog, "OK")

        with answering(fill_in):
            choose(layers.window, "Effect", command)

    layers.click("c")
    layers.click("d", SHIFT)
    transform("Resize", "50")
    assert [look.sprite.size for look in layers.values("look")] == [40, 40, 20, 20]
    assert layers.values("x") == [-150, -50, 75, 125]
    layers.undo_the_one_step("Resize")
    transform("Resize", "50", "Whole effect")
    assert layers.values("x") == [-75, -25, 25, 75]
    layers.undo_the_one_step("Resize")
    layers.click("G")
    transform("Retime", "200")
    assert layers.values("lifetime") == [1, 2, 2, 1]
    assert (layers.values("delay"), layers.document.effect.duration) == ([0, 0.2, 0.6, 0], 2)
    layers.undo_the_one_step("Retime")


@pytest.mark.parametrize("button", ["OK", "Cancel"])
def test_a_half_typed_value_outlasts_a_dialog_that_is_opened_from_the_menu(layers, button):
    field = layers.window.inspector.field_at(("emitters", 0, "spin"))
    field.setFocus()
    type_text(field, "90")

    def fill_in(dialog):
        activate(dialog)
        type_text(dialog.field, "50")
        click_button(dialog, button)

    with answering(fill_in):
        choose(layers.window, "Effect", "Resize")
    assert layers.values("spin")[0] == 90
    assert layers.document.undo_stack.text(0) == "Change spin"
