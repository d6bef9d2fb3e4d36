"""Every way of asking for the editor opens it on the same file."""

import pytest

from motefx import presets
from motefx.engine import load
from motefx.ui import application
from motefx.ui.cli import main

FIRE = presets.path("fire")


@pytest.mark.parametrize(
    ("arguments", "opened"),
    [([], None), (["edit"], None), (["fire"], FIRE), ([FIRE], FIRE), (["edit", FIRE], FIRE)],
)
def test_the_editor_is_opened_and_gives_the_exit_status(monkeypatch, arguments, opened):
    paths = []
    monkeypatch.setattr(application, "run", lambda path: paths.append(path) or 7)
    with pytest.raises(SystemExit) as ended:
        main(list(map(str, arguments)))
    assert (paths, ended.value.code) == ([opened], 7)


@pytest.mark.parametrize(
    ("argument", "status", "said"),
    [("fier", 1, "'fire'"), ("no.such", 1, "error: no.such"), ("--no.such", 2, "--no.such")],
)
def test_a_mistake_is_one_message(monkeypatch, capsys, argument, status, said):
    monkeypatch.setattr(application, "run", load)
    with pytest.raises(SystemExit) as ended:
        main([argument])
    assert ended.value.code == status
    assert said in capsys.readouterr().err
