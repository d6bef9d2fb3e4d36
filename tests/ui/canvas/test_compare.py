"""Holding C shows the saved version."""

from benches import EMPTY, WHITE, block
from effects import effect_of
from pointing import color_at
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

C, COLOR = Qt.Key.Key_C, ("emitters", 0, "look", "color")


def colors(bench, *places):
    return [color_at(bench.canvas, place - 12j) for place in places]


def test_the_saved_version_shows_at_the_same_moment_until_the_key_is_let_go(
    open_bench, qtbot, tmp_path
):
    bench = open_bench(block(color="#00ff00", speed=200))
    canvas, document = bench.canvas, bench.document
    document.set(COLOR, WHITE)
    document.save(tmp_path / "block.json")
    document.set(COLOR, "#ff0000")
    document.set(("emitters", 0, "speed"), 400)
    edited = document.effect
    assert colors(bench, 100, 200) == [EMPTY, "#ff0000"]

    QTest.keyPress(canvas, C)
    QTest.keyRelease(canvas, C)  # as a held key repeats
    QTest.keyPress(canvas, C)
    QTest.qWait(80)
    assert colors(bench, 100, 200) == [WHITE, EMPTY]
    assert not canvas.overlay.handles
    QTest.keyRelease(canvas, C)
    qtbot.waitUntil(lambda: colors(bench, 100, 200) == [EMPTY, "#ff0000"])
    assert (bench.playback.time, document.effect, document.undo_stack.index()) == (0.5, edited, 3)


def test_an_edit_or_a_lost_focus_ends_the_comparison(open_bench):
    bench = open_bench(block())
    bench.document.set(COLOR, "#ff0000")
    for end in (lambda: bench.document.set(("duration",), 3), bench.canvas.clearFocus):
        QTest.keyPress(bench.canvas, C)
        assert colors(bench, -12) == [WHITE], "with no file, it is as it was opened"
        end()
        assert colors(bench, -12) == ["#ff0000"]
        QTest.keyRelease(bench.canvas, C)


def test_recovered_work_is_compared_with_its_file(open_bench, qtbot, tmp_path):
    bench, file = open_bench(block(color="#0000ff")), tmp_path / "block.json"
    bench.document.save(file)
    bench.document.open(effect_of(block()), file, modified=True)
    QTest.keyPress(bench.canvas, C)
    assert colors(bench, -12) == ["#0000ff"]
    QTest.keyRelease(bench.canvas, C)

    bench.document.open(effect_of(block()), modified=True)
    with qtbot.waitSignal(bench.workspace.refused) as refusal:
        QTest.keyPress(bench.canvas, C)
    assert "never saved" in refusal.args[0]
    assert colors(bench, -12) == [WHITE]
    QTest.keyRelease(bench.canvas, C)
