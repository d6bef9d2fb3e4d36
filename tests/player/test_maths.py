"""The player's own mathematics, against numpy's."""

import ctypes
import runpy
from pathlib import Path

import numpy as np
import pytest

HERE = Path(__file__).parent
SPECIAL = [0, 0.5, 1, 1.5, 2, 2.5, 3, 1e-320, 1e-42, 2**23 - 0.5, 2**52 - 0.5, 1e30, 1e308]
SPECIAL = np.array([*SPECIAL, *np.negative(SPECIAL), -0.0, np.inf, -np.inf, np.nan])


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    pytest.importorskip("ziglang", reason="needs zig, which cannot start under Wine")
    build = runpy.run_path(str(HERE.parents[1] / "player" / "build.py"))
    target = build["host_target"]()
    output = tmp_path_factory.mktemp("maths") / build["library_name"](target)
    files = [build["CORE"] / "src" / name for name in ("maths.c", "freestanding.c")]
    build["compile_library"]([*files, HERE / "maths_arrays.c"], output, target)
    return ctypes.CDLL(str(output))


def apply(library, name, a, b):
    out = np.empty_like(a)
    pointers = [ctypes.c_void_p(array.ctypes.data) for array in (a, b, out)]
    getattr(library, f"{name}_{a.dtype}_of")(*pointers, len(a))
    return out


@pytest.mark.parametrize(
    ("name", "kind", "ulps"),
    [
        *((name, "f8", 4) for name in ("sin", "cos", "exp", "log", "power", "arctan2")),
        *((name, "f4", 3) for name in ("sin", "cos", "exp", "arctan2")),
        *((name, kind, 0) for name in ("sqrt", "floor", "ceil", "rint") for kind in ("f4", "f8")),
        ("fmod", "f8", 0),
    ],
)
@np.errstate(all="ignore")
def test_a_function_agrees_with_numpy(library, name, kind, ulps):
    random = np.random.default_rng(1)
    a, b = random.normal(size=(2, 100_000)) * 10 ** random.uniform(-3, 4, (2, 100_000))
    a = np.concatenate([a, SPECIAL.repeat(len(SPECIAL))]).astype(kind)
    b = np.concatenate([b, np.tile(SPECIAL, len(SPECIAL))]).astype(kind)
    if name in ("sin", "cos"):
        a = a[~((abs(a) > 1e6) & np.isfinite(a))]
    elif name == "power":
        a[:90_000], b[:90_000] = abs(a[:90_000]), b[:90_000] % 40 - 20
    function = getattr(np, name)
    expected = function(*(x.astype("f8") for x in (a, b)[: function.nin])).astype(kind)
    found = apply(library, name, a, b)
    finite = np.isfinite(expected)
    np.testing.assert_array_equal(found[~finite], expected[~finite])
    assert (abs(found - expected) / np.spacing(abs(expected)))[finite].max() <= ulps


@pytest.mark.parametrize("kind", ["f4", "f8"])
def test_a_huge_angle_still_gives_a_point_on_the_circle(library, kind):
    angles = np.geomspace(1e6, np.finfo(kind).max / 2, 2000, dtype=kind)
    sine, cosine = (apply(library, name, angles, angles) for name in ("sin", "cos"))
    np.testing.assert_allclose(np.hypot(sine, cosine), 1, atol=1e-6)
    np.testing.assert_allclose(sine[angles < 1e9], np.sin(angles[angles < 1e9]), atol=1e-6)


@pytest.mark.parametrize("to", [0, 39, 40, 41, 57, 100])
def test_overlapping_bytes_are_moved_whole(library, to):
    found, expected = np.arange(256, dtype="u1"), np.arange(256, dtype="u1")
    expected[to : to + 101] = found[40:141]
    start = found.ctypes.data
    library.move_bytes(*map(ctypes.c_void_p, (start + to, start + 40, 101)))
    np.testing.assert_array_equal(found, expected)
