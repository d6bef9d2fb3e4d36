import pytest
from benches import block
from driving import answering
from effects import effect_of
from inspecting import at, choose, click, enter, press, settle
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QContextMenuEvent, QScreen
from PySide6.QtWidgets import QApplication

COLOR = at("look", "color")


def open_popup(b):
    click(b.row(COLOR).swatch)
    return QApplication.activePopupWidget()


def click_color(section, color):
    click(section.grid, section.grid.cell_of(color).center())


def load_palette(popup, file):
    with answering(file):
        click(popup.load_button)
        QApplication.processEvents()
    return QApplication.activePopupWidget()


def test_hsv_and_rgb_numbers_follow_each_other_in_one_step(bench):
    b = bench()
    popup = open_popup(b)
    fields = popup.numbers.fields
    for name, text in {"Hue": "120", "Saturation": "100", "Value": "40", "Alpha": "50"}.items():
        enter(fields[name], text)
    assert (b.data(COLOR), fields["Green"].text()) == ("#00660080", "102")
    enter(fields["Blue"], "102")
    enter(fields["Red"], "256")
    assert fields["Hue"].text() == "180" and "from 0 to 255" in b.refusals[0]
    press(popup, "Return")
    assert (b.data(COLOR), b.steps) == ("#00666680", 1)


def test_used_and_kept_colors_come_back_in_another_window(bench):
    first = bench()
    for color, key in (("#112233", "Return"), ("#445566", "Return"), ("#778899", "Escape")):
        popup = open_popup(first)
        enter(popup.hex, color)
        if key == "Escape":
            click(popup.keep_button)
        press(popup, key)
    b = bench()
    popup = open_popup(b)
    assert popup.recent.grid.colors == ["#445566", "#112233"]
    click_color(popup.recent, "#112233")
    assert b.data(COLOR) == "#112233"
    click_color(popup.kept, "#778899")
    QApplication.sendEvent(
        popup.kept.grid, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(5, 5), QPoint())
    )
    choose("Remove swatch")
    press(popup, "Return")
    assert (b.data(COLOR), b.steps, open_popup(b).kept.grid.colors) == ("#778899", 1, [])
    press(QApplication.activePopupWidget(), "Escape")


def test_a_games_palette_is_loaded_picked_from_and_used_for_bakes(bench, tmp_path):
    b, file = bench({"look": {"color": "#ffffff80"}}), tmp_path / "game.hex"
    file.write_text("ff004d\n29adff\n")
    popup = load_palette(open_popup(b), file)
    assert (popup.game.title.text(), popup.game.grid.colors) == ("game.hex", ["#ff004d", "#29adff"])
    click_color(popup.game, "#29adff")
    click(popup.bake_toggle)
    assert (b.data(COLOR), b.steps) == ("#29adff80", 2)
    assert b.document.effect.bake.palette == file.as_posix()
    click(QApplication.activePopupWidget().unload_button)
    popup = QApplication.activePopupWidget()
    assert popup.game.grid.colors == ["#ff004d", "#29adff"], "the effect's own palette stays"
    click(popup.bake_toggle)
    popup = QApplication.activePopupWidget()
    assert (b.document.effect.bake.palette, popup.game.grid.colors) == (None, [])
    press(popup, "Escape")


def test_a_bad_palette_is_refused_with_its_cause(bench, tmp_path):
    b, file = bench(), tmp_path / "game.hex"
    file.write_text("ff004d\nnonsense\n")
    popup = load_palette(open_popup(b), file)
    assert popup.game.grid.colors == [] and "line 2" in b.refusals[0]
    press(popup, "Escape")


@pytest.mark.parametrize("key", [None, "Escape"])
def test_the_eyedropper_takes_a_color_from_the_preview(open_editor, key):
    window = open_editor(effect_of({"look": {"color": "#ffffff80"}}, block(200, "#336699")))
    canvas = window.preview.canvas
    canvas.finish_drawing()
    click(window.inspector.control_at(COLOR).swatch)
    popup = QApplication.activePopupWidget()
    click(popup.dropper_button)
    dropper = QApplication.activePopupWidget()
    spot = dropper.mapFromGlobal(canvas.mapToGlobal(canvas.rect().center() + QPoint(17, 23)))
    press(dropper, key) if key else click(dropper, spot)
    assert QApplication.activePopupWidget() is popup
    press(popup, "Return")
    assert window.document.get(COLOR) == ("#ffffff80" if key else "#33669980")


def test_a_gradients_stop_has_the_same_picker(bench):
    stops = [{"t": 0, "color": "#ff0000"}, {"t": 1, "color": "#0000ff"}]
    b = bench({"look": {"color": {"stops": stops}}}, curves=True)
    click(b.open(COLOR).swatch)
    popup = QApplication.activePopupWidget()
    for name in ("Green", "Blue"):
        enter(popup.numbers.fields[name], "17")
    press(popup, "Return")
    assert (b.data((*COLOR, "stops", 0, "color")), b.steps) == ("#ff1111", 1)


def test_it_opens_beside_the_preview_and_not_over_it(open_editor, monkeypatch):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, 1366, 768))
    window = open_editor()
    window.workspace.curve_requested.emit(COLOR)
    settle()
    click(window.curves.editor.swatch)
    popup, preview = QApplication.activePopupWidget(), window.preview
    assert not popup.geometry().intersects(QRect(preview.mapToGlobal(QPoint()), preview.size()))
    press(popup, "Escape")
