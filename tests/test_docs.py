"""The manual's code runs, its links lead somewhere, and its generated pages are current."""

import json
import re
import runpy
from pathlib import Path

import pytest
from plugins import only_built_in_parts

from motefx import presets
from motefx.engine import Effect, limits, load

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    """Each block's code, after enough blank lines that a traceback gives its line in the page."""
    text = page.read_text(encoding="utf-8")
    found = re.finditer(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return ["\n" * text.count("\n", 0, match.start(1)) + match[1] for match in found]


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_python_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("fountain", "explosion"):
        load(presets.path(name)).save(f"{name}.json")
    namespace = {"__name__": "__main__"}
    with only_built_in_parts():
        for code in blocks(page, "python"):
            exec(compile(code, str(page), "exec"), namespace)


def test_the_example_file_is_valid():
    (example,) = blocks(ROOT / "docs" / "effect-files.md", "json")
    assert Effect.from_dict(json.loads(example)).emitters


@each_page
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_generated_pages_are_current():
    with only_built_in_parts():
        pages = runpy.run_path(str(ROOT / "scripts" / "reference.py"))["pages"]()
    stale = [n for n, text in pages.items() if (ROOT / "docs" / n).read_text("utf-8") != text]
    assert not stale, "run python scripts/reference.py"


def test_every_limit_is_stated():
    stated = (ROOT / "docs" / "effect-files.md").read_text("utf-8").partition("## Limits")[2]
    numbers = {name: value for name, value in vars(limits).items() if name.isupper()}
    assert [name for name, value in numbers.items() if f"{value:,}" not in stated] == []
