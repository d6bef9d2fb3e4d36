"""How files are laid out, and what a save clears away."""

import json
import os
import time

import pytest

from motefx.engine.model.files import format_json, replacing, write_atomically


def test_long_and_nested_data_is_indented_and_reads_back_the_same():
    data = {"a": [{"image": "é" * 200, "size": [1, 2.5]}, None], "b": {}}
    text = format_json(data)
    assert json.loads(text) == data
    assert text.replace("é" * 200, "…").splitlines() == [
        "{",
        '  "a": [',
        "    {",
        '      "image": "…",',
        '      "size": [1, 2.5]',
        "    },",
        "    null",
        "  ],",
        '  "b": {}',
        "}",
    ]


@pytest.mark.parametrize("inner", [[1] * 12, {"é": "\n", "b": [[], {}]}, []])
def test_a_value_stays_on_one_line_exactly_while_that_is_under_100_columns(inner):
    line = json.dumps(inner, ensure_ascii=False)
    key = "k" * (99 - len(f'  "": {line}'))
    assert format_json({key: inner}) == f'{{\n  "{key}": {line}\n}}\n'
    assert line not in format_json({key + "k": inner})


def killed_while_saving(path, age):
    with pytest.raises(KeyboardInterrupt), replacing(path) as temporary:
        raise KeyboardInterrupt
    return written(temporary, age)


def written(path, age):
    path.write_text("{")
    os.utime(path, (time.time() - age,) * 2)
    return path


@pytest.mark.parametrize("stem", ["a", "[a]+ (1)$", "é" * 80])
def test_a_save_clears_only_what_killed_saves_of_that_file_left(tmp_path, stem):
    file = tmp_path / f"{stem}.json"
    left = [killed_while_saving(file, age) for age in (30, 1e7)]
    kept = [
        killed_while_saving(file, age=-5),  # or still being written by another program
        killed_while_saving(tmp_path / f"{stem}.json.json", 1e7),
        killed_while_saving(tmp_path / f"{stem}2.json", 1e7),
        written(left[0].with_name(left[0].name[:-12] + "my notes.tmp"), 1e7),
        written(left[0].with_name(left[0].name + ".keep"), 1e7),
    ]
    write_atomically(file, b"{}")
    assert set(tmp_path.iterdir()) == {file, *kept}


def test_a_save_that_fails_clears_nothing(tmp_path):
    left = killed_while_saving(written(tmp_path / "a.json", 0), 1e7)
    killed_while_saving(tmp_path / "a.json", 0)
    assert left.exists()
