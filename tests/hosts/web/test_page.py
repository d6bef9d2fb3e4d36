"""The page that `motefx pack` writes, opened from disk and used with the mouse."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from motefx.editor.packs.page import page_bytes
from motefx.editor.packs.writing import pack_bytes
from motefx.engine import Effect

ODD = '</script><img src=x onerror="throw 1"> & $pack é'


def dot(**layer):
    bindings = [
        {"parameter": "size", "field": "scale", "start": 1, "end": 3},
        {"parameter": "paint", "field": "color"},
    ]
    still = {"name": "dot", "counters": [{"type": "burst", "count": 1}], "lifetime": None}
    look = {"blend": "normal", "scale": 3}
    return Effect.from_dict(
        {
            "format": "motefx",
            "version": 1,
            "loop": False,
            "parameters": [{"name": "size", "default": 0}, {"name": "paint", "default": "#ff0000"}],
            "emitters": [still | {"speed": 0, "look": look, "bindings": bindings} | layer],
        }
    )


@pytest.fixture
def use(chromium, tmp_path):
    """Runs Playwright's statements, and gives the stage's red, green and blue pixels."""
    path = tmp_path / "page.html"
    path.write_bytes(page_bytes(pack_bytes({"plain": dot(), ODD: dot(starts_on=ODD)}), ODD))
    opening = """page.on("request", (each) => /^(data|blob):/.test(each.url()) || each.url() === url
            || page.evaluate((url) => console.error(url), each.url()));
        await page.goto(url); await page.waitForSelector("#message", {state: "hidden"});"""
    chromium.drive("page", opening, url=path.as_uri())

    def use(code=""):
        shot = """;await page.evaluate(() => new Promise(requestAnimationFrame));
            return (await page.locator("canvas").screenshot()).toString("base64");"""
        png = base64.b64decode(chromium.drive("page", code + shot, odd=ODD))
        return np.moveaxis(np.array(Image.open(io.BytesIO(png)))[..., :3] > 128, 2, 0)

    yield use
    chromium.drive("page", "await page.close()")


def test_sliders_colors_and_dragging_change_the_picture(use):
    red, green, _ = use()
    assert red.sum() > 100 and not green.any()
    larger, _, _ = use('await page.getByLabel("size").press("End")')
    assert larger.sum() == pytest.approx(9 * red.sum(), rel=0.1)
    red, green, _ = use(
        'await page.getByLabel("paint").fill("#00ff00");'
        'await page.getByLabel("size").press("Home");'
        'await page.mouse.click(200, 150); await page.getByText("Restart").click()'
    )
    assert not red.any()
    assert np.argwhere(green).mean(0) == pytest.approx([150, 200], abs=2)


def test_a_folders_list_and_triggers_work_and_names_stay_text(use, chromium):
    assert not use('await page.getByLabel("Effect", {exact: true}).selectOption(odd)').any()
    assert use('await page.getByRole("button", {name: odd}).click()').any()
    texts = (
        "return [document.title, document.querySelector('h1').textContent, document.images.length]"
    )
    assert chromium.evaluate("page", texts) == [ODD, ODD, 0]
