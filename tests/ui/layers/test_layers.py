import pytest
from benches import block, shown_copy
from driving import LEFT, activate, choose, shortcut, type_text
from effects import burst, effect_of, rate
from inspecting import pick
from pictures import picture, showing, sprite_colors
from pointing import color_at
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QToolButton

from motefx.editor.advice.lint import lint
from motefx.editor.layers.kinds import KINDS
from motefx.editor.preview.stage import Stage
from motefx.engine import World, limits, load


@pytest.fixture
def window(open_editor):
    return open_editor(effect_of({"counters": burst(3)}, {"counters": burst(5)}, {}))


def names(window):
    shown = [window.layers.list.item(row).text() for row in range(window.layers.list.count())]
    assert shown == [layer.name for layer in window.document.effect.emitters]
    assert window.layers.list.currentRow() == window.document.selected
    return shown


def at(window, row, x=120, down=0):
    rows = window.layers.list
    return QPoint(x, rows.visualItemRect(rows.item(row)).center().y() + down)


def click(qtbot, window, row, x=120):
    qtbot.mouseClick(window.layers.list.viewport(), LEFT, pos=at(window, row, x))


def test_add_duplicate_and_delete_are_each_one_labeled_step(qtbot, window):
    assert window.document.selected == 0
    click(qtbot, window, 1)
    shortcut(window, "Ctrl+D")
    assert (names(window), window.document.selected) == (["a", "b", "b 2", "c"], 2)
    add = next(b for b in window.layers.findChildren(QToolButton) if "Add" in b.toolTip())
    qtbot.mouseClick(add, LEFT)
    assert names(window) == ["a", "b", "b 2", "layer", "c"]
    click(qtbot, window, 0)
    shortcut(window, "Del")
    assert names(window) == ["b", "b 2", "layer", "c"]
    assert window.undo_action.text() == "&Undo Delete layer"
    for _ in range(3):
        shortcut(window, "Ctrl+Z")
    assert names(window) == ["a", "b", "c"]
    assert not window.undo_action.isEnabled()
    for keys in ("Ctrl+Shift+Z", "Ctrl+Y"):
        shortcut(window, keys)
    assert names(window) == ["a", "b", "b 2", "layer", "c"]


def test_delete_outside_the_list_leaves_the_layer(window):
    window.library.gallery.setFocus()
    shortcut(window, "Del")
    assert names(window) == ["a", "b", "c"]


def test_the_last_layer_can_go_and_another_come(window):
    for _ in range(3):
        choose(window, "Effect", "Delete Layer")
    assert names(window) == []
    for keys in ("Ctrl+D", "F2", "Ctrl+C", "Ctrl+L"):
        shortcut(window, keys)
    assert names(window) == ["layer"]


@pytest.mark.parametrize(
    ("typed", "name", "refusal"),
    [
        (" <b>é&</b> ", "<b>é&</b>", ""),
        ("c", "b", "another layer has that name"),
        (" ", "b", "b > Name"),
    ],
)
def test_renaming(qtbot, window, typed, name, refusal):
    click(qtbot, window, 1)
    qtbot.mouseDClick(window.layers.list.viewport(), LEFT, pos=at(window, 1))
    field = window.layers.list.findChild(QLineEdit)
    type_text(field, typed)
    qtbot.keyClick(field, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: window.document.is_modified or window.notice.isVisible())
    assert names(window) == ["a", name, "c"]
    assert refusal in window.notice.text()
    assert window.notice.textFormat() == Qt.TextFormat.PlainText


@pytest.mark.parametrize(
    ("row", "onto", "down", "order"),
    [(0, 2, 8, "bca"), (0, 2, -8, "bac"), (2, 0, -8, "cab"), (1, 1, 11, "abc")],
)
def test_dragging_reorders(qtbot, window, row, onto, down, order):
    rows, dragged = window.layers.list.viewport(), "abc"[row]
    qtbot.mousePress(rows, LEFT, pos=at(window, row))
    qtbot.mouseMove(rows, at(window, onto, down=down))
    qtbot.mouseRelease(rows, LEFT, pos=at(window, onto, down=down))
    assert names(window) == list(order)
    assert window.document.layer.name == dragged
    assert window.document.undo_stack.count() == (order != "abc")


def test_escape_cancels_a_drag_and_keys_reorder_too(qtbot, window):
    rows = window.layers.list.viewport()
    qtbot.mousePress(rows, LEFT, pos=at(window, 0))
    qtbot.mouseMove(rows, at(window, 2, down=8))
    shortcut(window, "Esc")
    qtbot.mouseRelease(rows, LEFT, pos=at(window, 2, down=8))
    assert names(window) == ["a", "b", "c"]
    for keys in ("Ctrl+[", "Ctrl+]"):
        shortcut(window, keys)
    assert names(window) == ["b", "a", "c"]


def test_shortcuts_do_not_change_the_effect_under_a_drag(qtbot, window):
    rows = window.layers.list.viewport()
    qtbot.mousePress(rows, LEFT, pos=at(window, 0))
    qtbot.mouseMove(rows, at(window, 2, down=8))
    shortcut(window, "Del")
    qtbot.mouseRelease(rows, LEFT, pos=at(window, 2, down=8))
    assert names(window) == ["b", "c", "a"]


def test_a_drag_held_below_the_list_scrolls_to_its_end(qtbot, open_editor):
    window = open_editor(effect_of(*({"name": f"n{index}"} for index in range(20))))
    rows, bar = window.layers.list.viewport(), window.layers.list.verticalScrollBar()
    below = QPoint(120, rows.height() + 5)
    qtbot.mousePress(rows, LEFT, pos=at(window, 0))
    qtbot.mouseMove(rows, below)
    qtbot.waitUntil(lambda: bar.value() == bar.maximum() > 0, timeout=60_000)
    qtbot.mouseRelease(rows, LEFT, pos=below)
    assert names(window)[-1] == "n0"


def test_a_reload_during_a_drag_ends_it(qtbot, window):
    rows, start, end = window.layers.list.viewport(), at(window, 0), at(window, 2)
    qtbot.mousePress(rows, LEFT, pos=start)
    window.document.apply("Reload", window.document.effect.changed(emitters=()))
    qtbot.mouseMove(rows, end)
    qtbot.mouseRelease(rows, LEFT, pos=end)
    assert (names(window), window.document.undo_stack.count()) == ([], 1)


def test_a_refused_layer_does_not_set_the_preview_moving(open_editor):
    trail = {"counters": [{"type": "distance", "spacing": 4}]}
    window = open_editor(effect_of(*(trail | {"name": f"n{n}"} for n in range(limits.LAYERS))))
    window.playback.set_stage(Stage())
    shortcut(window, "Ctrl+Shift+L")
    pick("Burst")
    assert window.notice.is_warning
    assert window.playback.stage.motion == "still"


def test_a_small_screen_lists_ten_layers_without_scrolling(open_editor):
    rows = open_editor(effect_of(*[{}] * 10), size=(1366, 748)).layers.list
    assert rows.viewport().rect().contains(rows.visualItemRect(rows.item(9)))


def test_the_eye_hides_a_layer_without_selecting_it(qtbot, window):
    assert shown_copy(window.playback).count == 8
    click(qtbot, window, 1, x=15)
    assert not window.document.effect.emitters[1].enabled
    assert (shown_copy(window.playback).count, window.document.selected) == (3, 0)


def test_a_layer_pasted_into_another_window_keeps_its_own_image(qtbot, open_editor, tmp_path):
    windows = []
    for color in ("red", "blue"):
        picture(tmp_path / color / "dot.png", color)
        showing(tmp_path / color, "dot.png").save(tmp_path / color / "fx.json")
        windows.append(open_editor(tmp_path / color / "fx.json"))
    for window, keys in zip(windows, ("Ctrl+X", "Ctrl+V"), strict=True):
        activate(window)
        click(qtbot, window, 0)
        shortcut(window, keys)
    assert [names(window) for window in windows] == [[], ["a", "a 2"]]
    assert windows[1].document.layer.look.sprite.image == "../red/dot.png"
    shortcut(windows[1], "Ctrl+S")
    assert sprite_colors(load(tmp_path / "blue/fx.json")) == [(0, 0, 255), (255, 0, 0)]


def test_pasting_something_else_says_so_and_changes_nothing(window):
    QApplication.clipboard().setText("hello")
    choose(window, "Edit", "Paste")
    assert window.notice.isVisible()
    assert "holds no layer" in window.notice.text()
    assert not window.document.is_modified


def test_the_kinds_button_is_not_left_lit_after_a_choice(window, qtbot):
    button = window.layers.kinds_button
    # On a real display, the button is not told that the pointer has left it for the popup.
    button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    qtbot.mouseClick(button, LEFT)
    pick("Burst")
    assert not button.underMouse()


@pytest.mark.parametrize("panel", ["Inspector", "Library"])
def test_undo_reaches_the_effect_from_a_search_box_once_that_is_empty(window, panel):
    choose(window, "Effect", "Delete Layer")
    search = window.show_panel(panel).search
    activate(window)
    search.setFocus()
    type_text(search, "grav")
    shortcut(window, "Ctrl+Z")
    assert search.text() == "" and len(names(window)) == 2
    shortcut(window, "Ctrl+Z")
    assert len(names(window)) == 3


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.label)
def test_each_kind_of_layer_makes_particles_and_is_one_step(qtbot, open_editor, kind):
    window = open_editor(effect_of({"counters": burst(3), "lifetime": 0.1}), time=0)
    qtbot.mouseClick(window.layers.kinds_button, LEFT)
    pick(kind.label)
    document, world = window.document, World()
    copy = world.play(document.effect)
    for step in range(12):
        copy.move_to(step * 5, 0)
        world.update(1 / 60)
    assert len(copy.particles(document.layer.name)) > 0
    assert document.layer.name == kind.layer["name"]
    assert (document.undo_stack.count(), lint(document.effect)) == (1, [])


def test_a_first_trail_says_why_the_emitter_moves_and_keeps_it_in_view(window, qtbot):
    canvas = window.preview.canvas
    canvas.set_view(0j, 4)
    shortcut(window, "Ctrl+Shift+L")
    with qtbot.waitSignal(window.workspace.noted) as note:
        pick("Trail")
    assert "Motion > Still" in note.args[0]
    for tenths in range(30):
        spot = canvas.view.to_screen(window.playback.stage.offset(tenths / 10))
        assert canvas.rect().contains(round(spot.real), round(spot.imag))


def test_a_trail_of_each_particle_is_drawn_behind_its_parent(open_editor):
    window = open_editor(effect_of(block(color="#ff0000", speed=40)), time=0.5)
    shortcut(window, "H")
    shortcut(window, "Ctrl+Shift+L")
    pick("Trail of each")
    assert names(window) == ["trail", "a"]
    assert len(shown_copy(window.playback).particles("trail")) > 5
    assert color_at(window.preview.canvas, 18 + 2j) == "#ff0000"


@pytest.mark.parametrize("kind", ["Trail of each", "Impact of each"])
def test_a_layer_spawned_by_a_busy_one_has_room_for_its_particles(open_editor, kind):
    window = open_editor(effect_of({"counters": rate(300)}), time=0)
    shortcut(window, "Ctrl+Shift+L")
    pick(kind)
    assert window.document.layer.max_particles > 1000
    assert lint(window.document.effect) == []
