import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motefx.editor.values import curves, easings, gradients
from motefx.engine.model.colors import Gradient, Stop, shade_at
from motefx.engine.model.easing import EASINGS, Bezier, Crossfade, Mix, Polyline, Steps, ease
from motefx.engine.model.values import Curve, Key, Ramp, value_band

WIDE = (-1e6, 1e6)
T = np.linspace(0.0013, 0.9983, 60)
FORMS = [
    Bezier(bezier=(0.1, 1.4, 0.7, 0.2)),
    Steps(steps=3),
    Mix(mix=("bounce_in", "smooth_stop4"), rate=0.3),
    Crossfade(crossfade=("sine_in", "back_out")),
    Polyline(points=((0, 0), (0.3, 0.9), (1, 1))),
]
times = st.lists(st.integers(0, 20), min_size=1, max_size=6, unique=True).map(sorted)


@st.composite
def any_curve(draw):
    shapes = st.sampled_from(["linear", "hold", "quad_in", "smooth_step"])
    values = st.integers(-5, 5)
    return Curve(keys=[Key(t=t / 20, value=draw(values), easing=draw(shapes)) for t in draw(times)])


@st.composite
def any_gradient(draw):
    colors = st.sampled_from(["#ff0000", "#00ff0080", "#0000ff", "#ffffff"])
    stops = [Stop(t=t / 20, color=draw(colors), stepped=draw(st.booleans())) for t in draw(times)]
    return Gradient(stops=stops)


@pytest.mark.parametrize("easing", [*EASINGS, *FORMS], ids=easings.label)
def test_a_mirrored_easing_retraces_the_original(easing):
    np.testing.assert_allclose(
        ease(easings.mirrored(easing), T), 1 - ease(easing, 1 - T), atol=2e-3
    )


@pytest.mark.parametrize("name", ["linear", "quad_in", "cubic_out", "smooth_step", "back_out"])
def test_a_cubic_easing_becomes_a_bezier_exactly(name):
    np.testing.assert_allclose(ease(easings.bendable(name), T), ease(name, T), atol=1e-3)


def test_a_bounce_offers_no_handles():
    assert easings.bendable("bounce_out") is None


@given(any_curve())
def test_flipping_in_time_reads_the_curve_backward(curve):
    flipped = Curve(keys=curves.flipped_in_time(curve.keys))
    np.testing.assert_allclose(value_band(flipped, T), value_band(curve, 1 - T), atol=1e-6)


@given(any_curve())
def test_a_curve_keeps_its_shape_as_a_ramp_and_back(curve):
    ramp = curves.as_form(curve, curves.RAMP, WIDE)
    for value in (ramp, curves.as_form(ramp, curves.KEYS, WIDE)):
        np.testing.assert_allclose(value_band(value, T), value_band(curve, T), atol=0.03)


def test_a_random_ramp_keeps_its_band_and_driver_as_keys():
    ramp = Ramp(start=(1, 2), end=(0, 5), easing="sine_in", by="speed", full_speed=7)
    curve = curves.as_form(ramp, curves.KEYS, WIDE)
    np.testing.assert_allclose(value_band(curve, T), value_band(ramp, T))
    assert curves.as_form(curve, curves.RAMP, WIDE) == ramp


def test_an_overshoot_stays_within_the_limits_as_a_range():
    assert curves.as_form(Ramp(start=0, end=1, easing="back_out"), curves.RANGE, (0, 1)) == (0, 1)


def test_a_new_key_is_as_wide_as_the_band():
    keys, chosen = curves.added(curves.keys_of(Ramp(start=(0, 2), end=0)), 0.5, 3, WIDE)
    assert (keys[1].value, chosen) == ((2.5, 3.5), {1})


@given(any_gradient())
def test_a_flipped_gradient_reads_backward_steps_and_all(gradient):
    flipped = Gradient(stops=gradients.flipped(gradient.stops))
    np.testing.assert_allclose(shade_at(flipped, T), shade_at(gradient, 1 - T), atol=1e-6)


@given(any_gradient(), st.integers(0, 100))
def test_adding_a_stop_changes_no_color(gradient, percent):
    more = Gradient(stops=gradients.added(gradient.stops, percent / 100)[0])
    np.testing.assert_allclose(shade_at(more, T), shade_at(gradient, T), atol=1 / 255)
