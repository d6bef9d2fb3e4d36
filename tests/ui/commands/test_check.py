"""`check`, `presets`, `schema` and `--plugin`."""

import json
from pathlib import Path

import pytest
from effects import effect_of, rate
from jsonschema import Draft202012Validator
from plugins import only_built_in_parts

from motefx import presets
from motefx.ui.cli import main

EXAMPLE = Path(__file__).parents[3] / "examples" / "plugin"
PLUGIN, HEARTBEAT = EXAMPLE / "hearts.py", EXAMPLE / "heartbeat.json"


@pytest.fixture
def motefx(capsys):
    def run(*arguments):
        with only_built_in_parts(), pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return (ended.value.code, *capsys.readouterr())

    return run


def test_check_reports_every_file_and_fails_on_an_error(motefx, tmp_path):
    broken = tmp_path / "[bold]broken.json"
    broken.write_text('{"format": "motefx", "version": 1, "emitters": [{"nme": "a"}]}')
    code, out, err = motefx("check", broken, tmp_path / "gone.json", "fier", "fire")
    assert (code, out) == (1, "fire: ok\n")
    first, second, third = err.splitlines()
    assert first == f"error: {broken}: emitters[0]: unknown key 'nme'. Did you mean 'name'?"
    assert "gone.json: cannot be read" in second
    assert "Did you mean 'fire'?" in third


def test_warnings_alone_do_not_fail(motefx, tmp_path):
    effect_of({"counters": rate(5), "look": {"sprite": {"image": "a.png"}}}).save(
        tmp_path / "a.json"
    )
    code, out, err = motefx("check", tmp_path / "a.json")
    assert (code, err) == (0, "")
    assert out.startswith("warning: ")
    assert "emitters[0].look.sprite.image" in out


def test_presets_prints_one_name_a_line(motefx):
    assert motefx("presets") == (0, "".join(f"{name}\n" for name in presets.names()), "")


def test_the_printed_schema_includes_plug_ins(motefx):
    data = json.loads(HEARTBEAT.read_bytes())
    assert not Draft202012Validator(json.loads(motefx("schema")[1])).is_valid(data)
    assert Draft202012Validator(json.loads(motefx("schema", "--plugin", PLUGIN)[1])).is_valid(data)


def test_plugin_may_stand_before_or_after_the_command(motefx):
    code, _, err = motefx("check", HEARTBEAT)
    assert (code, "unknown counter type 'pulse'" in err) == (1, True)
    assert motefx("--plugin", PLUGIN, "check", HEARTBEAT)[0] == 0
    assert motefx("check", HEARTBEAT, f"--plugin={PLUGIN}")[0] == 0


def test_a_missing_plugin_is_one_clear_line(motefx):
    expected = "error: gone.py: there is no such Python file\n"
    assert motefx("presets", "--plugin", "gone.py") == (1, "", expected)
