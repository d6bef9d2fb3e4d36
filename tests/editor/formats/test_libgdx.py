"""libGDX .p files, against the runtime's own formulas."""

import numpy as np
import pytest
from foreign import active, at, drawn, image_bytes, libgdx, opened, said, scaled

from motefx.engine import EffectError
from motefx.engine.images import read_image

UP, PEAK = ((0, 0), (1, 1)), ((0, 0), (0.4, 1), (0.8, 0.25))
CROWD = {"min": 1000, "max": 1000}


@pytest.fixture
def read(tmp_path):
    (tmp_path / "dot.png").write_bytes(image_bytes())
    return lambda *emitters, **options: opened(
        tmp_path / "fx" / "effect", "\n\n".join(emitters), **options
    )


def value(t, high, low=0, curve=((0, 1),), relative=False):
    return low + (high if relative else high - low) * np.interp(t, *np.transpose(curve))


def test_all_four_generations_read_alike(read):
    imports = [read(libgdx(generation=n, Velocity=active(50))) for n in (1, 2, 3, 4)]
    assert all(each == imports[0] for each in imports)
    assert imports[0].notes == ()


def test_velocity_angle_wind_and_gravity_are_speeds_along_curves(read):
    terms = {
        "Velocity": (200, 40, PEAK),
        "Angle": (90, 30, UP, True),
        "Wind": (-60, 10, PEAK),
        "Gravity": (-300, 0, UP),
    }
    effect = read(libgdx(**{name: active(*term) for name, term in terms.items()})).effect
    t = (np.arange(9000) + 0.5) / 10_000
    speed, angle, wind, gravity = (value(t, *term) for term in terms.values())
    x = (speed * np.cos(np.radians(angle)) + wind).sum() / 10_000
    y = (speed * np.sin(np.radians(angle)) + gravity).sum() / 10_000
    assert at(effect, 0.9).position[0] == pytest.approx([x, -y], abs=0.1)


def test_nothing_moves_without_velocity(read):
    assert not at(read(libgdx(Gravity=active(-300))).effect, 0.5).position.any()


@pytest.mark.parametrize("curve", [((0, 1),), UP])
def test_rotation_is_anticlockwise_and_aligned_adds_the_angle(read, curve):
    text = libgdx(
        Velocity=active(50),
        Angle=active(40, 0, curve),
        Rotation=active(100, 20, PEAK),
        options={"aligned": True},
    )
    expected = value(0.6, 100, 20, PEAK) + value(0.6, 40, 0, curve)
    assert at(read(text).effect, 0.6).rotation[0] == pytest.approx(-expected, abs=0.5)


def test_sizes_are_pixels_and_tint_and_transparency_follow_their_curves(read):
    colors = {f"colors{index}": channel for index, channel in enumerate((1, 0, 0, 0, 0, 1))}
    tint = {"colorsCount": 6, **colors, "timelineCount": 2, "timeline0": 0, "timeline1": 0.5}
    looks = {"X_Scale": scaled(40, 8, PEAK), "Tint": tint}
    looks["Transparency"] = scaled(0.8, 0.4, UP, relative=True)
    effect = read(libgdx(**looks)).effect
    assert drawn(effect, 0.2).size[0] == pytest.approx([24, 12], abs=0.05)
    assert at(effect, 0.2).color[0] == pytest.approx([0.6, 0, 0.4, 0.48], abs=0.005)
    tall = read(libgdx(Y_Scale=active(100, 0, UP), **looks)).effect
    assert drawn(tall, 0.2).size[0] == pytest.approx([24, 20], abs=0.05)


def test_low_and_high_are_drawn_separately_in_either_order(read):
    effect = read(libgdx(Count=CROWD, X_Scale=scaled((60, 40), (10, 30), PEAK))).effect
    widths = drawn(effect, 0.2).size[:, 0]
    assert (widths.mean(), widths.std()) == pytest.approx((35, (200 / 12) ** 0.5), rel=0.06)


def test_one_particle_at_once_after_the_delay_then_the_emission_curve(read):
    delay = {"active": True, "lowMin": 500, "lowMax": 500}
    effect = read(libgdx(Delay=delay, Emission=scaled(200, 0, UP), Life=scaled(9000))).effect
    assert [len(at(effect, time)) for time in (0.45, 0.5, 1, 3)] == [0, 1, 26, 101]


def test_the_minimum_is_kept_up_and_the_maximum_holds(read):
    effect = read(libgdx(Count={"min": 20, "max": 30}, Emission=scaled(60))).effect
    assert [len(at(effect, time)) for time in (0, 0.1, 0.5)] == [20, 26, 30]


def test_life_follows_the_emitters_cycle_and_life_offset_is_a_head_start(read):
    text = libgdx(Emission=scaled(20), Life=scaled(4000, 2000, UP), Life_Offset=active(250))
    particles = at(read(text).effect, 0.9)
    assert particles.age[0] == pytest.approx(1.15)
    assert particles.lifetime == pytest.approx(2 + 2 * (1.15 - particles.age), abs=0.01)


def test_a_draw_for_each_cycle_is_noted(read):
    assert "Life: approximated" in said(read(libgdx(Life=scaled((500, 900)))).notes)
    assert read(libgdx(Life=scaled((500, 900), independent=True))).notes == ()


def spawned(read, shape, width=200, height=100, **more):
    sizes = {"Spawn_Width": scaled(width), "Spawn_Height": scaled(height)}
    return at(read(libgdx(Count=CROWD, Spawn_Shape=shape, **sizes | more)).effect, 0)


@pytest.mark.parametrize(
    ("shape", "height", "box"),
    [
        ({"shape": "line"}, 100, [0, -100, 200, 0]),
        ({"shape": "square"}, 100, [-100, -50, 100, 50]),
        ({"shape": "ellipse", "edges": False, "side": "both"}, 100, [-100, -50, 100, 50]),
        ({"shape": "ellipse", "edges": True, "side": "top"}, 100, [-100, 0, 100, 50]),
        ({"shape": "ellipse", "edges": True, "side": "bottom"}, 100, [-100, -50, 100, 0]),
        ({"shape": "ellipse", "edges": True, "side": "both"}, 0, [0, 0, 0, 0]),
    ],
)
def test_spawn_shapes(read, shape, height, box):
    position = spawned(read, shape, height=height).position
    assert [*position.min(0), *position.max(0)] == pytest.approx(box, abs=5)


def test_an_ellipses_edge_replaces_the_angle(read):
    edge = {"shape": "ellipse", "edges": True, "side": "both"}
    particles = spawned(read, edge, height=200, Velocity=active(50), Angle=active(90))
    assert particles.velocity == pytest.approx(particles.position / 2, abs=0.01)


@pytest.mark.parametrize(("shape", "width"), [("point", 0), ("line", 20)])
def test_offsets_use_their_low_range(read, shape, width):
    offsets = {"X_Offset": active(999, (10, 30)), "Y_Offset": active(0, 40)}
    position = spawned(read, {"shape": shape}, width, 0, **offsets).position
    assert position.mean(0) == pytest.approx([20 + width / 2, -40], abs=0.8)
    assert position.std(0) == pytest.approx([np.hypot(20, width) / 12**0.5, 0], abs=0.5)


def test_the_spawn_size_follows_the_cycle(read):
    text = libgdx(
        Emission=scaled(900), Spawn_Shape={"shape": "line"}, Spawn_Width=scaled(100, 0, UP)
    )
    particles = at(read(text).effect, 0.9)
    assert (particles.position[1:, 0] / (0.9 - particles.age[1:])).max() == pytest.approx(
        100, abs=2
    )


def test_continuous_emitters_keep_their_own_periods(read):
    def pulse(delay, duration):
        return libgdx(
            Delay={"active": True, "lowMin": delay, "lowMax": delay},
            Duration={"lowMin": duration, "lowMax": duration},
            Emission=scaled(100),
            Life=scaled(9000),
            options={"continuous": True},
        )

    imported = read(pulse(300, 100), pulse(300, 300))
    effect = imported.effect
    assert [layer.name for layer in effect.emitters] == ["spark", "spark 2"]
    assert (effect.loop, effect.duration, imported.notes) == (True, 1.2, ())
    assert len(at(effect, 2.25, 0)) == pytest.approx(1 + 5 * 10, abs=1)
    assert len(at(effect, 2.25, 1)) == pytest.approx(1 + 3 * 30 + 15, abs=1)


def test_no_duration_is_a_steady_stream(read):
    instant = {"lowMin": 0, "lowMax": 0}
    text = libgdx(Duration=instant, Emission=scaled(70), options={"continuous": True})
    assert len(at(read(text).effect, 2.5)) == pytest.approx(70, abs=1)


def test_world_units_are_enlarged_and_noted(read):
    imported = read(libgdx(X_Scale=scaled(0.25), Velocity=active(2)))
    assert drawn(imported.effect, 0.5).size[0, 0] == pytest.approx(25)
    assert at(imported.effect, 0.5).position[0, 0] == pytest.approx(100)
    assert "world units" in said(imported.notes)


@pytest.mark.parametrize(
    "sections",
    [
        {},
        {"Velocity": active(2), "Gravity": active(-90)},
        {"Velocity": active(9), "Spawn_Shape": {"shape": "line"}, "Spawn_Width": scaled(800)},
    ],
    ids=["still", "falling", "across a screen"],
)
def test_small_dots_stay_pixels_unless_everything_else_is_small_too(read, sections):
    imported = read(libgdx(X_Scale=scaled(2), **sections))
    assert drawn(imported.effect, 0.5).size[0, 0] == pytest.approx(2)
    assert drawn(imported.rescaled, 0.5).size[0, 0] == pytest.approx(200)
    assert "read as pixels" in said(imported.notes)


def test_a_chosen_unit_replaces_the_guess(read):
    imported = read(libgdx(X_Scale=scaled(0.25), Velocity=active(2)), pixels_per_unit=32)
    assert drawn(imported.effect, 0.5).size[0, 0] == pytest.approx(8)
    assert (imported.notes, imported.rescaled) == ((), None)


@pytest.mark.parametrize(
    ("sections", "rotation"),
    [
        ({"Velocity": active(50), "Angle": active(40)}, -40),
        ({"Velocity": active(50), "Angle": active(40, 0, UP)}, 0),
        ({"Velocity": active(50), "Angle": active(40, 0, UP), "Rotation": active(7)}, -7),
        ({"Angle": active(40)}, 0),
        ({"Angle": active(40), "Rotation": active(7)}, -47),
        ({"Angle": active(40), "Rotation": active(10, 0, UP)}, -5),
    ],
)
def test_aligned_counts_only_where_the_runtime_sets_the_rotation(read, sections, rotation):
    effect = read(libgdx(options={"aligned": True}, **sections)).effect
    assert at(effect, 0.5).rotation[0] == pytest.approx(rotation, abs=0.1)


@pytest.mark.parametrize(("emission", "per_second"), [(0.9, 0), (2.9, 2), ((1, 3), 1.5), (7, 7)])
def test_emission_is_cut_to_whole_numbers(read, emission, per_second):
    long = {"lowMin": 20_000, "lowMax": 20_000}
    imported = read(libgdx(Duration=long, Emission=scaled(emission), Life=scaled(60_000)))
    assert len(at(imported.effect, 10.05)) == 1 + 10 * per_second
    assert ("whole numbers" in said(imported.notes)) == (emission != 7)


def test_options_and_several_images(read, tmp_path):
    (tmp_path / "small.png").write_bytes(image_bytes((4, 4), (100, 50, 0, 100)))
    options = dict.fromkeys(("attached", "additive", "premultipliedAlpha"), True)
    paths = ("/C:/WINDOWS/system32/dot.png", "art\\small")
    layer = read(
        libgdx(images=paths, options=options | {"spriteMode": "animated"})
    ).effect.emitters[0]
    assert (layer.space, layer.look.blend, layer.look.sprite.flipbook.mode) == (
        "local",
        "add",
        "life",
    )
    second = read_image(layer.look.sprite.images[1]).pixels
    assert second.shape == (8, 8, 4)
    assert second[4, 4] == pytest.approx([255, 127, 0, 100], abs=2)


def test_quirks_change_nothing(read):
    clean = libgdx(Velocity=active(0.0001))
    quirky = clean.replace("0.0001", "1.0E-4").replace(" - \n", " -\n").replace("\n", "\r\n")
    assert read(quirky + "\r\n\r\n") == read(clean)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (
            "shape: point",
            "shape: piont",
            "Spawn Shape.shape: unknown value 'piont'. Did you mean 'point'",
        ),
        ("max: 1000", "max: NaN", "spark.Count.max: 'NaN' is not allowed"),
        ("max: 1000", "max 1000", "line 9, column 1: 'max 1000' is not allowed"),
        ("scalingCount: 1", "scalingCount: 2", "scaling1: it is missing"),
        ("- Image Paths -\ndot.png", "", "cut short"),
    ],
)
def test_refusals_name_the_cause(read, old, new, reason):
    with pytest.raises(EffectError, match=reason):
        read(libgdx().replace(old, new))
