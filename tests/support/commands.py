"""Runs `motefx` in this process."""

import pytest

from motefx.ui.cli import main


@pytest.fixture
def motefx(capsys):
    """Gives the exit status, the output and the errors."""

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return (ended.value.code, *capsys.readouterr())

    return run
