import numpy as np
import pytest
from effects import effect_of

from motefx.engine import Effect, EffectError, crossfade, ease, mix
from motefx.engine.model.easing import EASINGS

AT_A_QUARTER = {
    "immediate": 1,
    "linear": 0.25,
    "flip": 0.75,
    "smooth_start": 0.25**2,
    "smooth_start3": 0.25**3,
    "smooth_start4": 0.25**5,
    "smooth_start5": 0.25**6,
    "smooth_stop": 1 - 0.75**2,
    "smooth_stop3": 1 - 0.75**3,
    "smooth_stop4": 1 - 0.75**5,
    "smooth_stop5": 1 - 0.75**6,
    "smooth_step": 3 * 0.25**2 - 2 * 0.25**3,
    "smooth_step5": 0.75 * 0.25**6 + 0.25 * (1 - 0.75**6),
}
# In, out and in-out at a quarter, from Robert Penner's equations.
PENNER = {
    "sine": (0.076120, 0.382683, 0.146447),
    "quad": (0.0625, 0.4375, 0.125),
    "cubic": (0.015625, 0.578125, 0.0625),
    "quart": (0.003906, 0.683594, 0.03125),
    "quint": (0.000977, 0.762695, 0.015625),
    "expo": (0.005524, 0.823223, 0.015625),
    "circ": (0.031754, 0.661438, 0.066987),
    "back": (-0.064137, 0.817410, -0.099682),
    "elastic": (-0.005524, 0.911612, 0.011969),
    "bounce": (0.027344, 0.472656, 0.117188),
}


def test_the_named_easings_at_a_quarter():
    expected = AT_A_QUARTER | {
        f"{family}_{way}": value
        for family, values in PENNER.items()
        for way, value in zip(("in", "out", "in_out"), values, strict=True)
    }
    assert {name: ease(name, 0.25) for name in expected} == pytest.approx(expected, abs=1e-6)


def test_easings_run_from_0_to_1_and_clamp_their_progress():
    for name in EASINGS.keys() - {"immediate", "flip"}:
        assert ease(name, np.array([-1, 0, 1, 2])) == pytest.approx([0, 0, 1, 1], abs=1e-9), name
    assert ease("immediate", 0) == 1


def test_beziers_steps_and_points():
    assert ease({"bezier": [0.25, 0.1, 0.25, 1]}, 0.5) == pytest.approx(
        0.8024, abs=1e-4
    )  # CSS ease
    assert ease({"steps": 4}, np.array([0.24, 0.25, 0.99, 1])).tolist() == [0, 0.25, 0.75, 1]
    assert ease({"points": [[0.2, 0], [0.6, 2]]}, np.array([0, 0.3, 1])) == pytest.approx(
        [0, 0.5, 2]
    )


def test_mixes_and_crossfades_compute_and_save():
    blend = crossfade(mix("linear", "flip", 0.2), "immediate")
    assert blend(0.25) == pytest.approx(0.75 * (0.8 * 0.25 + 0.2 * 0.75) + 0.25)
    effect = effect_of({"look": {"scale": {"start": 0, "end": 1, "easing": blend}}})
    assert Effect.from_dict(effect.to_dict()).emitters[0].look.scale.easing == blend


def test_mixes_cannot_double_without_end():
    blend = "linear"
    for _ in range(4):
        blend = mix(blend, blend)
    with pytest.raises(EffectError, match="17 mixed easings are not allowed: the most is 16"):
        crossfade(blend, "flip")
