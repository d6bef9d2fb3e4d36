"""The folder works wherever a game keeps it, and however the game is shipped."""

import shutil
from pathlib import Path

import host_cases
import pytest

PLAY = """
    world:play(motefx.load("fire.mfx"))
    world:skip(1)
    if love.graphics then world:draw() end
    return world:getCount()
"""


@pytest.fixture
def game(game):
    (game.folder / "fire.mfx").write_bytes(host_cases.pack("fire"))
    return game


def zipped(game):
    archive = Path(shutil.make_archive(game.folder, "zip", game.folder))
    return archive.replace(archive.with_suffix(".love"))


def copies(game):
    return sorted(game.home.rglob("*libmotefx*"))


@pytest.mark.parametrize(
    ("place", "loading"),
    [
        ("lib/fx", 'motefx = require "lib.fx"'),
        ("lib/fx", 'require "lib/fx/init"; motefx = require "lib/fx"'),
        (
            "lib/fx",
            'love.filesystem.setRequirePath "lib/?.lua;lib/?/init.lua" motefx = require "fx"',
        ),
        ("../fx", 'package.path = "../?.lua;../?/init.lua"; motefx = require "fx"'),
    ],
)
def test_it_is_required_from_any_path_without_copying(game, place, loading):
    (game.folder / place).parent.mkdir(exist_ok=True)
    (game.folder / "motefx").rename(game.folder / place)
    assert game.run(PLAY, loading=loading) > 0
    assert not copies(game)


def test_a_server_needs_no_window(game):
    assert game.run(PLAY, settings="t.modules.window, t.modules.graphics = false, false") > 0


def test_a_fused_game_plays(game):
    game.write(f"assert(love.filesystem.isFused()) {PLAY}")
    fused = game.folder.with_name("fused")
    fused.write_bytes(Path(shutil.which("love")).read_bytes() + zipped(game).read_bytes())
    fused.chmod(0o755)
    assert game.result(game.start(fused)) > 0


def test_instances_and_versions_of_a_love_file_share_the_save_folder(game):
    game.write(PLAY)
    archive = zipped(game)
    for process in [game.start("love", archive) for _ in range(4)]:
        assert game.result(process) > 0
    [first] = copies(game)

    whole = first.read_bytes()
    first.write_bytes(whole[:5000])
    assert game.result(game.start("love", archive)) > 0
    repaired = first.stat()

    [library] = game.folder.rglob("libmotefx.so")
    library.write_bytes(whole + b"another version")
    assert game.result(game.start("love", zipped(game))) > 0
    assert {path.read_bytes() for path in copies(game)} == {whole, library.read_bytes()}
    assert first.stat().st_mtime_ns == repaired.st_mtime_ns


def test_a_missing_library_is_named(game):
    shutil.rmtree(game.folder / "motefx" / "lib")
    with pytest.raises(AssertionError, match=r"no library for Linux on \w+ loads from motefx/lib/"):
        game.run(PLAY)


def test_the_example_pays_coins_for_a_hit(game, package):
    shutil.copy(package / "example" / "effects.mfx", game.folder)
    shutil.copy(package / "example" / "main.lua", game.folder / "example.lua")
    label = game.run("""
        require "example"
        love.load()
        love.mousepressed(565, 305)
        for _ = 1, 240 do love.update(1 / 60) end
        love.focus(true)
        local label
        function love.graphics.print(text) label = text end
        snap("example", love.draw)
        return label""")
    assert int(label.split()[0]) > 0
