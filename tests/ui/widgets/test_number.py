import pytest
from inspecting import enter, press
from PySide6.QtCore import QLocale
from PySide6.QtTest import QTest

from motefx.ui.widgets.number import NumberField, parse_number


@pytest.fixture
def field(qtbot):
    field = NumberField(unit="px", step=0.5, limits=(-10, 2000))
    field.heard, field.refusals = [], []
    field.committed.connect(field.heard.append)
    field.committed.connect(field.set_value)
    field.refused.connect(field.refusals.append)
    qtbot.addWidget(field)
    field.show()
    return field


@pytest.mark.parametrize("locale", ["en_US", "de_DE"])
@pytest.mark.parametrize("text", ["1.5", "1,5", " 1.5 px", "+1,50", "15e-1"])
def test_both_decimal_marks_are_read_in_any_locale(field, locale, text):
    field.setLocale(QLocale(locale))
    enter(field, text)
    assert (field.heard, field.text()) == ([1.5], "1.5")


def test_a_typeset_minus_is_a_minus():
    assert parse_number("−2") == -2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("wide", "should be a number"),
        ("nan", "should be a number"),
        ("1,000", "write 1 or 1000"),
        ("-11", "from -10 to 2000 px"),
    ],
)
def test_what_cannot_be_used_is_refused_with_the_reason(field, text, reason):
    field.set_value(7)
    enter(field, text)
    assert (field.heard, field.text()) == ([], "7")
    assert reason in field.refusals[0]


def test_a_value_that_was_only_shown_is_never_written_back(field):
    field.set_value(0.00412345678)
    press(field, "Return")
    assert (field.heard, field.text()) == ([], "0.00412346")


def test_escape_drops_what_was_typed(field):
    QTest.keyClicks(field, "125")
    press(field, "Escape")
    press(field, "Return")
    assert (field.heard, field.text()) == ([], "0")


def test_arrows_step_as_far_as_the_limits(field):
    for keys in ("Up", "Shift+Down", "Shift+Down", "Shift+Down"):
        press(field, keys)
    assert field.heard == [0.5, -4.5, -9.5, -10]
