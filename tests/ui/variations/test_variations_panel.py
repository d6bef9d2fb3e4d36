import pytest
from driving import LEFT, answering, choose, click_button, key_click, type_text
from effects import effect_of, rate
from PySide6.QtCore import QPoint, Qt, QTimer

EFFECT = effect_of(
    {"counters": rate(40), "speed": [20, 60], "angle": [0, 360], "look": {"color": "#ff0000"}},
    prewarm=1,
)


@pytest.fixture
def window(open_editor):
    return open_editor(EFFECT)


def ready(qtbot, window):
    panel = window.show_panel("Variations")
    qtbot.waitUntil(lambda: bool(panel.variants and panel.grid.images), timeout=20_000)
    return panel


def test_nine_play_and_a_click_adopts_one_as_one_step(qtbot, window):
    panel = ready(qtbot, window)
    variants, first = panel.variants, panel.grid.images
    assert (len(set(variants)), variants[4]) == (9, EFFECT)
    qtbot.waitUntil(lambda: all(a != b for a, b in zip(first, panel.grid.images, strict=True)))
    qtbot.mouseClick(panel.grid, LEFT, pos=panel.grid.cell(2).center())
    assert window.document.effect == variants[2]
    assert ready(qtbot, window).variants[4] == variants[2]
    window.undo_action.trigger()
    assert window.document.effect == EFFECT


def test_locks_strength_shuffle_and_seeds(qtbot, window):
    panel = ready(qtbot, window)
    qtbot.mouseClick(panel.locks["color"], LEFT)
    qtbot.keyClick(panel.strength, Qt.Key.Key_Home)
    variants = ready(qtbot, window).variants
    assert {variant.emitters[0].look.color for variant in variants} == {"#ff0000"}
    assert all(abs(variant.emitters[0].lifetime - 1) < 0.05 for variant in variants)
    qtbot.mouseClick(panel.shuffle, LEFT)
    assert set(ready(qtbot, window).variants) & set(variants) == {EFFECT}
    qtbot.keyClick(panel.mode, Qt.Key.Key_Down)
    variants = ready(qtbot, window).variants
    assert {variant.emitters for variant in variants} == {EFFECT.emitters}
    assert len({variant.seed for variant in variants}) == 9


def test_a_variant_from_before_an_edit_cannot_take_the_edit_back(qtbot, window):
    panel = ready(qtbot, window)
    window.workspace.set(("duration",), 3)
    qtbot.mouseClick(panel.grid, LEFT, pos=panel.grid.cell(0).center())
    assert window.document.effect.duration == 3


def test_out_of_sight_it_rests(qtbot, window):
    panel = ready(qtbot, window)
    window.show_panel("Library")
    assert not any(timer.isActive() for timer in panel.findChildren(QTimer))


@pytest.mark.parametrize(
    ("command", "typed", "path", "value"),
    [
        ("Resize", "150", ("speed",), (30, 90)),
        ("Retime", "12,5", ("lifetime",), 0.125),
        ("Shift Hue", "-120", ("look", "color"), "#0000ff"),
    ],
)
def test_a_typed_transform_is_one_step_that_enter_confirms(window, command, typed, path, value):
    def fill_in(dialog):
        type_text(dialog.field, typed)
        key_click(dialog.field, "Return")
        assert not dialog.isVisible()

    with answering(fill_in):
        choose(window, "Effect", command)
    assert window.document.get(("emitters", 0, *path)) == value
    window.undo_action.trigger()
    assert window.document.effect == EFFECT


def test_a_refused_number_keeps_the_dialog_open(window):
    def fill_in(dialog):
        type_text(dialog.field, "big")
        key_click(dialog.field, "Enter")
        type_text(dialog.field, "0")
        click_button(dialog, "OK")
        assert dialog.isVisible()
        type_text(dialog.field, "50")
        click_button(dialog, "OK")

    with answering(fill_in):
        choose(window, "Effect", "Resize")
    assert window.document.layer.speed == (10, 30)


def test_the_preview_follows_the_slider_and_cancel_leaves_no_trace(qtbot, window):
    def slide(dialog):
        qtbot.mouseClick(dialog.track, LEFT, pos=QPoint(round(dialog.track.x_of(200)), 10))
        assert window.document.layer.speed[0] == pytest.approx(40, abs=1)
        click_button(dialog, "Cancel")

    with answering(slide):
        choose(window, "Effect", "Resize")
    assert (window.document.effect, window.document.undo_stack.count()) == (EFFECT, 0)
