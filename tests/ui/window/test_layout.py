import pytest
from driving import LEFT, choose
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest

from motefx.ui.window.main_window import MainWindow


def resized(window, width, height):
    window.resize(width, height)
    QTest.qWait(30)
    return [dock.size() for dock in window.docks if dock.isVisible()]


@pytest.mark.parametrize("is_dragged", [False, True])
def test_docks_that_a_small_window_squeezed_grow_back(open_editor, is_dragged):
    window = open_editor("fountain")
    default = before = resized(window, 1366, 768)
    if is_dragged:
        separator = window.docks[2].geometry().topLeft() + QPoint(-2, 100)
        QTest.mouseMove(window, separator)
        QTest.mousePress(window, LEFT, pos=separator)
        QTest.mouseMove(window, separator - QPoint(80, 0))
        QTest.qWait(10)
        QTest.mouseRelease(window, LEFT, pos=separator - QPoint(80, 0))
        before = resized(window, 1366, 768)
        assert before[2].width() == default[2].width() + 80
    assert resized(window, 500, 300)[2].width() < before[2].width()
    after = resized(window, 1366, 768)
    assert [size.width() for size in after] == [size.width() for size in before]
    assert after[3].height() == before[3].height()


def test_a_first_window_leaves_room_for_its_title_bar(open_editor):
    window = MainWindow()
    screen = window.screen().availableSize()
    assert window.height() <= screen.height() - 30
    assert window.width() <= screen.width()
    window.launch()
    assert window.windowState() == Qt.WindowState.WindowMaximized  # the tests' screen is small
    window.close()


def test_a_curve_opens_beside_the_timeline(open_editor):
    window = open_editor("fountain")
    window.workspace.curve_requested.emit(("emitters", 0, "look", "scale"))
    QTest.qWait(30)
    timeline, curve = (
        QRect(panel.mapTo(window, QPoint()), panel.size())
        for panel in (window.timeline, window.curves)
    )
    assert window.timeline.isVisible()
    assert window.curves.isVisible()
    assert not timeline.intersects(curve)
    assert min(timeline.width(), curve.width()) > 400
    assert window.size().toTuple() == (1366, 768)
    choose(window, "View", "Reset Layout")
    assert not window.curves.isVisible()


def test_the_layers_and_the_library_share_the_height_that_a_curve_takes(open_editor):
    window = open_editor("fountain")
    layers, library, *_, curve = window.docks
    QTest.qWait(30)
    before = layers.height(), library.height()
    window.workspace.curve_requested.emit(("emitters", 0, "look", "scale"))
    QTest.qWait(30)
    assert library.height() < before[1]
    assert library.height() / layers.height() == pytest.approx(before[1] / before[0], rel=0.05)
    curve.close()
    QTest.qWait(30)
    assert (layers.height(), library.height()) == pytest.approx(before, abs=4)
