import json
import os
import shutil
from contextlib import closing

import host_cases
import pytest
import web

ENGINES = {
    "plain": {},
    "pixi": {"pixi.js": "pixi.js/dist/pixi.min.mjs"},
    "phaser": {"phaser": "phaser/dist/phaser.esm.min.js"},
    "phaser3": {"phaser": "phaser3/dist/phaser.esm.min.js"},
}


@pytest.fixture(scope="session", autouse=True)
def needs_web_tools():
    if not web.IS_INSTALLED:
        end = pytest.fail if os.environ.get("MOTEFX_NEEDS_HOSTS") else pytest.skip
        end("needs chromium, node, and `npm install` in player/web: .ci/hosts/web does all that")


@pytest.fixture(scope="session")
def project(needs_web_tools, tmp_path_factory):
    """Has the package installed, and NAME.mfx for each of the hosts' cases."""
    folder = web.install(tmp_path_factory.mktemp("web"))
    shutil.copy(web.TESTS / "stages.js", folder)
    for name in host_cases.EFFECTS:
        (folder / f"{name}.mfx").write_bytes(host_cases.pack(name))
    return folder


@pytest.fixture(scope="session")
def site(project):
    with web.serving(project) as address:
        yield address


@pytest.fixture(scope="session")
def chromium(needs_web_tools):
    with closing(web.Chromium()) as browser:
        yield browser


@pytest.fixture(scope="session")
def open_stage(project, site, chromium):
    """Gives a function that runs statements with `motefx`, an empty `stage` and a new `world`."""
    manifest = json.loads((project / "node_modules/motefx/package.json").read_text())
    own = {
        f"motefx{entry[1:]}": f"motefx/{files['default']}"
        for entry, files in manifest["exports"].items()
        if "default" in files
    }

    def open_(engine):
        page = project / f"{engine}.html"
        if not page.exists():
            imports = {name: f"/node_modules/{to}" for name, to in (own | ENGINES[engine]).items()}
            page.write_text(f'<script type="importmap">{json.dumps({"imports": imports})}</script>')
            chromium.drive(engine, "await page.goto(url)", url=f"{site}/{page.name}")
            opening = """window.motefx = await import("motefx");
                window.stage = await (await import("/stages.js")).openStage(engine);"""
            chromium.evaluate(engine, opening, engine=engine)
        start = "stage.reset(); const world = await motefx.createWorld();"
        return lambda code, **values: chromium.evaluate(engine, start + code, **values)

    return open_


@pytest.fixture(params=ENGINES)
def on_stage(request, open_stage):
    return open_stage(request.param)
