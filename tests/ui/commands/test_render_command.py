import numpy as np
import pytest
from effects import burst, effect_of
from hosting import has_opengl, run_hosted
from numpy.testing import assert_allclose
from PIL import Image

from motefx.ui.cli import main


@pytest.fixture
def render(tmp_path, monkeypatch, capsys):
    """Runs the command on a white square that moves right, and gives its status and its errors."""
    monkeypatch.chdir(tmp_path)

    def render(*options, **look):
        look = {"sprite": {"shape": "pixel", "size": 4}} | look
        layer = {"counters": burst(1), "speed": 400, "angle": 0, "lifetime": 2, "look": look}
        effect_of(layer, loop=False).save("dot.json")
        with pytest.raises(SystemExit) as ending:
            main(
                ["render", "dot.json", "-o", "out.png", "--size", "40x20", "--time", "0", *options]
            )
        out, errors = capsys.readouterr()
        assert out == ""
        return ending.value.code, errors

    return render


def picture():
    with Image.open("out.png") as image:
        return np.asarray(image)


@pytest.mark.parametrize("renderer", ["gl", "software"])
def test_it_draws_the_very_instant_asked_for(render, renderer):
    if renderer == "gl" and not has_opengl():
        pytest.skip("there is no OpenGL")
    assert render("--time", "0.025", "--background", "#123", "--renderer", renderer) == (0, "")
    expected = np.full((20, 40, 4), (0x11, 0x22, 0x33, 255))
    expected[8:12, 28:32] = 255
    assert (picture() == expected).all()


@pytest.mark.parametrize("blend", ["normal", "add"])
def test_without_a_background_alpha_is_straight(render, blend):
    render("--zoom", "2", alpha=0.5, blend=blend)
    assert_allclose(picture()[6:14, 16:24].reshape(-1, 4), [(255, 255, 255, 128)] * 64, atol=1)
    assert np.count_nonzero(picture()[..., 3]) == 64


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--time", "-1"], "--time: -1.0 is not allowed: it should be a number from 0 to 600"),
        (["--time", "nan"], "--time: nan is not allowed"),
        (["--time", "1e9"], "--time: 1000000000.0 is not allowed"),
        (["--time", "soon"], "--time"),
        (["--zoom", "nan"], "--zoom: nan is not allowed"),
        (["--size", "0x5"], "--size: '0x5' is not allowed"),
        (["--background", "red"], "--background: 'red' is not allowed"),
        (["--background", ""], "--background: '' is not allowed"),
        (["--renderer", "vulkan"], "--renderer"),
        (["-o", "nowhere/out.png"], "there is no folder nowhere"),
        (["-o", "out.gif"], "must end in .png"),
        (["-o", "dot.json"], "must end in .png"),
        (["-o", "."], "this is a folder"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(render, tmp_path, options, message):
    status, errors = render(*options)
    assert status and message in errors and "Traceback" not in errors
    assert [path.name for path in tmp_path.iterdir()] == ["dot.json"]


def test_an_empty_frame_and_a_missing_image_are_warned_of(render):
    status, errors = render("--time", "5")
    assert status == 0 and "no particle is alive at 5 s" in errors and not picture().any()
    status, errors = render(sprite={"image": "gone.png"})
    assert status == 0 and errors.count("gone.png") == 1 and picture().any()


def test_a_preset_renders_with_no_display_and_prints_nothing(tmp_path, monkeypatch):
    monkeypatch.delenv("PYGAME_HIDE_SUPPORT_PROMPT", raising=False)
    output = tmp_path / "fé u.PNG"
    done = run_hosted("-m", "motefx.ui.cli", "render", "fire", "-o", output, "--renderer=software")
    assert done.stdout == done.stderr == ""
    with Image.open(output) as image:
        red, _, blue, alpha = np.asarray(image).reshape(-1, 4).T
    assert image.size == (512, 512) and red[alpha > 200].mean() > blue[alpha > 200].mean() + 80
