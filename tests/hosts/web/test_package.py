"""The ways into a project: Vite, script tags and TypeScript."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
import web

PLAY_THE_EXAMPLE = """await page.goto(url);
    await page.waitForFunction(() => document.querySelector("canvas")?.onpointerup);
    for (let throws = 0; !(await page.title()).includes("coins"); throws++) {
        if (throws === 20) throw new Error("no coin has reached the purse");
        await page.mouse.click(560, 170); await page.waitForTimeout(1500);
    }
    await page.close();"""


def test_the_tarball_is_under_100_kb_and_needs_nothing(project):
    (tarball,) = project.glob("*.tgz")
    assert tarball.stat().st_size < 100_000
    lock = json.loads((project / "package-lock.json").read_text())
    assert set(lock["packages"]) == {"", "node_modules/motefx"}


@pytest.fixture(scope="module")
def example(project):
    """Without its own manifest, so that it uses the installed tarball."""
    own = shutil.ignore_patterns("package.json")
    return shutil.copytree(project.parent / "web" / "example", project / "example", ignore=own)


@contextmanager
def vite_serving(folder):
    command = ["node", web.TOOLS / "vite/bin/vite.js", "--host=127.0.0.1", "--port=0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = (re.sub(r"\x1b\[\d+m", "", line) for line in server.stdout)
            yield next(found[0] for line in lines if (found := re.search(r"http://\S+", line)))
        finally:
            server.terminate()


def test_the_example_game_scores_under_vites_server(chromium, example):
    with vite_serving(example) as url:
        chromium.drive("example", PLAY_THE_EXAMPLE, url=url)


def test_the_example_game_scores_as_vite_builds_it(chromium, example, site):
    web.run("node", web.TOOLS / "vite/bin/vite.js", "build", "--base=./", cwd=example)
    chromium.drive("example", PLAY_THE_EXAMPLE, url=f"{site}/example/dist/index.html")


SCRIPTS = {
    "": """const canvas = document.createElement("canvas");
        new motefx.WebGLRenderer(canvas).draw(world); return brightest(canvas);""",
    "pixi.js/dist/pixi.min.js": """const app = new PIXI.Application(); await app.init();
        app.stage.addChild(new motefx.pixi.MoteFXView(world));
        app.render(); return brightest(app.canvas);""",
}
SCRIPTS["phaser/dist/phaser.min.js"] = SCRIPTS["phaser3/dist/phaser.min.js"] = """
    return new Promise((resolve) => new Phaser.Game({
        type: Phaser.WEBGL, canvas: motefx.phaser.webgl2Canvas(), audio: {noAudio: true},
        scene: {create() {
            this.add.existing(new motefx.phaser.MoteFXView(this, world));
            this.game.events.once("postrender", () => resolve(brightest(this.game.canvas)));
        }}}));"""


@pytest.mark.parametrize("engine", SCRIPTS)
def test_it_draws_from_script_tags_on_another_origin(chromium, project, site, engine):
    start = """const world = await motefx.createWorld();
        world.play(await motefx.loadEffect("toon_fire.mfx"), {x: 100, y: 140}); world.skip(0.5);
        const brightest = (canvas) => {
            const copy = new OffscreenCanvas(300, 150).getContext("2d");
            copy.drawImage(canvas, 0, 0);
            const { data } = copy.getImageData(0, 0, 300, 150);
            return data.reduce((a, b, k) => k % 4 ? a : Math.max(a, b));
        };"""
    with web.serving(project / "node_modules") as cdn:
        files = filter(None, ["motefx/motefx.min.js", engine])
        tags = "".join(f'<script src="{cdn}/{file}"></script>' for file in files)
        (project / "tags.html").write_text(f"<body>{tags}")
        chromium.drive("tags", "await page.goto(url)", url=f"{site}/tags.html")
        assert chromium.evaluate("tags", start + SCRIPTS[engine]) > 200
        chromium.drive("tags", "await page.close()")


def test_typescript_checks_a_games_calls(project):
    (project / "game.ts").write_text("""
        import { createWorld, loadEffect, Tiles, type Copy } from "motefx";
        import { WebGLRenderer } from "motefx/webgl";
        import { MoteFXView } from "motefx/pixi";
        import * as phaser from "motefx/phaser";
        const world = await createWorld();
        const fire: Copy = world.play(await loadEffect("fire.mfx"), { x: 1, y: 2, seed: 3 });
        world.level = new Tiles(["#"], { size: 32 });
        world.on("event", (event) => event.copy.set("power", event.normal.y));
        new WebGLRenderer(phaser.webgl2Canvas()).draw(world, { camera: { zoom: 2 } });
        new MoteFXView(world, { layer: 1, alpha: 0.5 }).position.set(1, 2);
        export const add = (scene: Phaser.Scene) => new phaser.MoteFXView(scene, world).setDepth(1);
        // @ts-expect-error
        fire.positions("core").push(1);
        // @ts-expect-error
        world.address;
    """)
    options = "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2022"
    web.run("node", web.TOOLS / "typescript/bin/tsc", *options, "game.ts", cwd=project)
