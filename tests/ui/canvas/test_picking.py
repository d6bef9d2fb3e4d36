"""A click on the canvas selects the layer that is seen there."""

import pytest
from benches import block
from pointing import CONTROL, PLAIN, drag, press, release


def click_at(bench, point, keys=PLAIN):
    spot = bench.canvas.view.to_screen(point)
    press(bench.canvas, spot, keys)
    release(bench.canvas, spot, keys)
    bench.canvas.finish_drawing()
    return bench.document.selection


def test_a_click_selects_the_front_layer_and_control_adds_to_it(open_bench):
    bench = open_bench(block(y=150), block(100, x=-100), block(100, x=-60), block(2, x=90))
    assert click_at(bench, -130 - 30j) == (1,)
    assert click_at(bench, -80 - 30j) == (2,)
    assert click_at(bench, 200 - 100j) == (2,), "there is nothing there"
    assert click_at(bench, 93 + 2j, CONTROL) == (2, 3), "a near miss of a spark counts"
    assert click_at(bench, -80 - 30j, CONTROL) == (3,)
    start = bench.canvas.view.to_screen(-130 - 30j)
    drag(bench.canvas, start, start + 5)
    bench.canvas.finish_drawing()
    assert bench.document.selection == (3,), "a drag is no click"
    assert not bench.document.is_modified


@pytest.mark.parametrize(
    ("look", "is_seen"),
    [
        ({"alpha": 0.2}, False),
        ({"sprite": {"shape": "ring", "size": 300, "thickness": 0.1}}, False),
        ({"blend": "multiply", "color": "#804020"}, True),
        ({"blend": "add"}, True),
    ],
)
def test_a_click_goes_through_a_haze_and_a_hollow(open_bench, look, is_seen):
    bench = open_bench(block(y=150), block(100), block(300, look=look))
    assert click_at(bench, -30 - 30j) == (2 if is_seen else 1,)
    assert click_at(bench, -143) == (2,)
