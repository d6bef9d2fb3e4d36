"""OpenGL in a game's context, and several off-screen renderers at once."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import hosting
import moderngl
import pytest
from numpy.testing import assert_array_equal
from scenes import BLENDS, SIZE, SOLID, flags, quads, ribbons, scatter

from motefx.engine.render import RendererError, gl_painter, open_renderer

HOST = Path(hosting.__file__).with_name("opengl_host.py")


@pytest.mark.parametrize(("host", "display"), [("pyglet", "headless"), ("pygame", "x11")])
def test_a_games_context_is_left_as_it_was(gl, host, display):
    said = hosting.run_hosted(HOST, host, display=display).stdout
    assert "all as it was" in said
    assert "no OpenGL context is current" in said or "open a window" in said


def test_each_batch_is_one_draw_call(gl, monkeypatch):
    calls, draw = [], moderngl.VertexArray.render

    def counted(*arguments, **options):
        calls.append(options.get("instances"))
        draw(*arguments, **options)

    monkeypatch.setattr(moderngl.VertexArray, "render", counted)
    gl.render([*(scatter(flags(), blend, count=500) for blend in BLENDS), ribbons()], SIZE)
    assert calls == [500] * 4 + [None]


def test_renderers_share_threads_and_outlive_each_other(gl):
    scene = [scatter(flags())]
    expected = gl.render(scene, SIZE)
    first, second = open_renderer("gl"), open_renderer("gl")
    with ThreadPoolExecutor(2) as threads:
        for picture in threads.map(lambda one: one.render(scene, SIZE), (first, second)):
            assert_array_equal(picture, expected)
        threads.submit(first.close).result()
    assert_array_equal(second.render(scene, SIZE), expected)
    second.close()
    second.close()
    assert_array_equal(gl.render(scene, SIZE), expected)
    with pytest.raises(RendererError, match="closed"):
        second.render(scene, SIZE)


def test_a_texture_that_was_dropped_is_uploaded_again(gl, monkeypatch):
    monkeypatch.setattr(gl_painter, "_TEXTURES_KEPT", 2)
    scene = [scatter(flags(), count=5, seed=seed) for seed in range(5)]
    first = gl.render(scene, SIZE)
    assert first.any()
    assert_array_equal(gl.render(scene, SIZE), first)


def test_a_picture_too_large_for_the_driver_is_refused(gl):
    with pytest.raises(RendererError, match="pixels on a side"):
        gl.render([], (100_000, 1))
    assert gl.render([quads(SOLID, (0, 0), 4)], (2, 2)).all()


@pytest.mark.skipif(sys.platform != "linux", reason="only here can OpenGL be hidden")
def test_without_opengl_the_software_renderer_takes_over_quietly():
    script = """
from motefx.engine.render import RendererError, open_renderer
print(open_renderer().name)
try:
    open_renderer("gl")
except RendererError as error:
    print(error)
"""
    done = hosting.run_hosted("-c", script, GLCONTEXT_LINUX_LIBEGL="no-such-library.so")
    assert done.stdout.startswith("Software (pygame)\nOpenGL 3.3 is not available")
    assert done.stderr == ""


@pytest.mark.parametrize(
    ("name", "absent"), [("PygameRenderer", "moderngl"), ("GLRenderer", "pygame")]
)
def test_a_game_needs_only_its_own_library(name, absent):
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["{absent}", "PySide6", "typer", "rich"]))
import motefx.engine.render, motefx.presets
print(sorted({{"pygame", "moderngl", "PIL"}} & {{n for n, m in sys.modules.items() if m}}))
from motefx.engine.render import {name}
"""
    assert hosting.run_hosted("-c", script).stdout == "[]\n"
