"""The benchmarks' verdicts and tables. Nothing here is timed."""

import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def runner(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from benchmarks import __main__

    return __main__


@pytest.mark.parametrize(
    ("released", "ending"),
    [
        (20, "| released, 20 ms | 20× faster | 20× faster | yes |"),
        (19, "| released, 19 ms | 19× faster | 20× faster | **no** |"),
        (0.5, "| released, 0.5 ms | 2× slower | 20× faster | **no** |"),
    ],
)
def test_a_row_says_whether_its_target_holds(runner, released, ending):
    sides = {"motefx": {"start": 1, "live": 100}, "released": {"start": released, "live": 101}}
    ((line, holds),) = runner.TABLES["scenes"]["level-start"].compare(sides)
    assert line.endswith(ending) and holds == ("yes" in ending)


def test_sides_that_do_different_work_are_refused(runner):
    sides = {"motefx": {"start": 1, "live": 90}, "released": {"start": 30, "live": 100}}
    with pytest.raises(SystemExit, match="different numbers of particles"):
        runner.TABLES["scenes"]["level-start"].compare(sides)


def test_cases_are_chosen_by_table_name_or_pattern(runner):
    chosen = runner.choose(["control", "*-start", "crowd"])
    assert {table: list(cases) for table, cases in chosen.items()} == {
        "scenes": ["level-start", "arena-start"],
        "pools": ["crowd"],
        "control": ["pausing", "recoloring"],
    }
    with pytest.raises(SystemExit, match="No benchmark is named levle"):
        runner.choose(["levle"])


def test_each_table_is_rewritten_in_its_place(runner):
    page = runner.PAGE.read_text(encoding="utf-8")
    for name in ("machine", *runner.choose(["*"]).keys() - runner.UNPUBLISHED):
        once = runner.with_block(page, name, "| new |")
        assert f"<!-- {name} -->\n\n| new |\n\n<!-- end -->" in once
        assert runner.with_block(once, name, "| new |") == once
        assert once.count("\n## ") == page.count("\n## ")


def test_the_example_is_the_level_that_is_timed(runner, monkeypatch):
    from benchmarks.scenes import FRAMES_A_SHOT, SCENES

    monkeypatch.syspath_prepend(ROOT / "examples" / "level")
    example, level = runpy.run_path(str(ROOT / "examples" / "level" / "game.py")), SCENES["level"]
    timed = [(name, *place) for name, places in level.fixtures.items() for place in places]
    played = [(name, *place, scale) for name, place, scale, _ in example["FIXTURES"]]
    assert sorted(played) == sorted(timed)
    assert list(example["SHOTS"]) == level.shots
    assert example["SHOT_INTERVAL"] == FRAMES_A_SHOT / 60
