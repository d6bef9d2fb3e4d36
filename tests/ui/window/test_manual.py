import pytest
from driving import LEFT, answering, choose, type_text
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest

from motefx.ui.window.manual import FOLDER, Manual


@pytest.fixture
def manual(open_editor):
    window = open_editor()
    choose(window, "Help", "Manual")
    manual = window.findChild(Manual)
    yield manual
    manual.close()


def turn_to(manual, title):
    contents = manual.contents
    (item,) = (
        contents.item(n) for n in range(contents.count()) if contents.item(n).text() == title
    )
    QTest.mouseClick(contents.viewport(), LEFT, pos=contents.visualItemRect(item).center())


def top_line(page):
    return page.cursorForPosition(QPoint(40, 8)).block().text()


def test_help_lists_every_page_and_shows_its_pictures_whole(manual):
    assert manual.contents.count() == len(list(FOLDER.glob("*.md"))) > 10
    turn_to(manual, "The editor")
    assert "Shortcuts" in manual.page.toPlainText()
    document = manual.page.document()
    picture = document.resource(document.ResourceType.ImageResource, QUrl("images/editor.png"))
    assert manual.page.width() / 2 < picture.width() < manual.page.width()
    assert manual.page.horizontalScrollBar().maximum() == 0


def test_a_link_leads_to_its_page_and_heading(manual):
    manual.page.anchorClicked.emit(QUrl("baking.md#transparency"))
    assert manual.contents.currentItem().text() == "Baking"
    assert top_line(manual.page) == "Transparency"


def test_a_word_can_be_found_in_a_page(manual):
    turn_to(manual, "Baking")
    type_text(manual.search, "DITHER")
    QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert manual.page.textCursor().selectedText().lower() == "dither"


def test_a_link_to_a_script_shows_its_folder_or_says_that_it_is_missing(
    manual, monkeypatch, tmp_path
):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    (tmp_path / "hearts.py").touch()
    manual.page.anchorClicked.emit(QUrl.fromLocalFile(tmp_path / "hearts.py"))
    with answering("OK") as said:
        manual.page.anchorClicked.emit(QUrl("../examples/absent.py"))
    assert opened == [QUrl.fromLocalFile(tmp_path)]
    assert "It is examples/absent.py in motefx's source" in said[0]
