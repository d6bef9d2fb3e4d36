"""Particles against zones: exact bounces, no tunneling, rest, and energy."""

from typing import Literal

import numpy as np
import pytest
from effects import burst, effect_of, played, run
from hypothesis import given
from hypothesis import strategies as st
from plugins import only_built_in_parts

from motefx.engine import World, Zone
from motefx.engine.images import embed_image
from motefx.engine.zones import Disc, Line, Mask, Point, Polygon, Rect, Union

with only_built_in_parts():

    class Slab(Zone):
        """A floor whose top is at y, known only by what it contains."""

        type: Literal["slab"] = "slab"
        depth: float = 50

        def contains(self, points):
            return (points[1] >= self.y) & (points[1] <= self.y + self.depth)


def mask(rows, **fields):
    return Mask(image=embed_image(np.uint8(rows)[..., None].repeat(4, 2) * 255), **fields)


def square(half):
    return [(-half, -half), (half, -half), (half, half), (-half, half)]


FLOORS = {
    "rect": Rect(y=150, width=2000, height=100),
    "line": Line(x=-1000, y=100, dx=2000),
    "polygon": Polygon(y=1100, points=square(1000)),
    "union": Union(y=50, zones=[Rect(x=x, y=100, width=900, height=100) for x in (-400, 400)]),
    "mask": mask([[0, 0], [1, 1]], y=100, scale=1000),
    "plug-in": Slab(y=100),
}
ROOMS = {
    "rect": Rect(width=200, height=120),
    "disc": Disc(radius=100),
    "ellipse": Disc(radius=100, aspect=0.5),
    "thin circle": Disc(radius=100, inner_radius=100),
    "spike": Polygon(points=[(-60, -40), (60, -40), (10, 20), (0, 200), (-10, 20)]),
    "union": Union(zones=[Disc(x=-30, radius=60), Rect(x=50, width=100, height=40)]),
    "mask": mask([[1, 1, 0], [1, 1, 1], [0, 1, 1]], scale=60),
}
floors = pytest.mark.parametrize("floor", FLOORS.values(), ids=FLOORS)
rooms = pytest.mark.parametrize("room", ROOMS.values(), ids=ROOMS)


def scene(zone, gravity=0, count=1, birth=(), **collide):
    behaviors = [{"type": "gravity", "y": gravity}, {"type": "collide", "zone": zone} | collide]
    layer = {"counters": burst(count), "lifetime": None, "behaviors": behaviors}
    return effect_of(layer | dict(birth), loop=False)


def states(effect, steps, **placement):
    world = World()
    copy = world.play(effect, **placement)
    for _ in range(steps):
        world.update(1 / 60)
        yield copy.particles()


@floors
@pytest.mark.parametrize("bounce", [0.5, 1, 1.5])
def test_collide_reflects_and_says_who_was_hit(floor, bounce):
    previous = np.array([[0.0, 0], [96, 50]])
    velocity = np.array([[3.0, 3], [10, 10]])
    position = previous + velocity
    assert floor.collide(previous, position, velocity, bounce).tolist() == [True, False]
    assert pytest.approx(np.array([[3, -10 * bounce], [3, 10]]), abs=1e-3) == velocity.T
    assert pytest.approx(np.array([[3, 100 - 6 * bounce], [3, 60]]), abs=0.03) == position.T


@floors
def test_a_dropped_ball_follows_the_closed_form(floor):
    # It lands after 0.5 s at 400 px/s, and rises at 200 px/s for the other 0.1 s.
    ball = played(scene(floor, 800, bounce=0.5, point_sized=True), 0.6).particles()
    assert ball.position[0] == pytest.approx([0, 100 - 20 + 4], abs=0.03)
    assert ball.velocity[0] == pytest.approx([0, -120], abs=0.05)


@floors
def test_resting_neither_jitters_nor_sinks(floor):
    effect = scene(floor, 900, 10, {"speed": [0, 80], "angle": [0, 180]}, bounce=0.4, friction=0.3)
    late = list(states(effect, 150))[120:]
    places = np.array([state.position for state in late])
    assert np.ptp(places, axis=0).max() < 1e-3
    assert places[..., 1] == pytest.approx(100 if isinstance(floor, Slab) else 99, abs=0.02)
    assert abs(late[-1].velocity).max() < 1e-3


@pytest.mark.parametrize(
    "wall",
    [
        Line(x=-1e5, y=100, dx=2e5),
        Line(x=-1e5, y=99, dx=2e5, dy=2),
        Rect(y=100, width=2e5, height=0.01),
        Polygon(points=[(-1e5, 100), (0, 99), (1e5, 100)], style="path"),
        Disc(radius=100, inner_radius=99.9),
        mask([[0] * 600, [1] * 600, [0] * 600], y=100),
    ],
)
@pytest.mark.parametrize("speed", [500, 20_000, 1_000_000])
def test_no_speed_tunnels_through_a_thin_wall(wall, speed):
    birth = {"speed": [speed * 0.9, speed], "angle": [45, 135]}
    for state in states(scene(wall, 0, 50, birth, point_sized=True), 20):
        assert state.position[:, 1].max() < 101


def test_a_probed_wall_stops_fast_particles():
    effect = scene(Slab(y=100, depth=1.5), 0, 50, {"speed": [5000, 50_000], "angle": [45, 135]})
    assert played(effect, 0.1).particles().velocity[:, 1].max() < 0


def test_a_fast_ball_is_deflected_by_a_peg_that_only_its_rim_meets():
    # The line of centers is at 30°, so the ball leaves at 120°.
    previous, position = np.array([[-500.0], [10]]), np.array([[500.0], [10]])
    velocity = position - previous
    assert Disc(radius=5).collide(previous, position, velocity, radius=14.99)[0]
    assert velocity[:, 0] == pytest.approx([-500, 500 * 3**0.5], abs=0.1)


def test_a_corner_sends_a_ball_straight_back():
    for corner in (Rect(x=150, y=150), Point(x=100, y=100)):
        ball = played(
            scene(corner, birth={"speed": 600, "angle": 45, "radius": 5}), 0.5
        ).particles()
        assert ball.velocity[0] == pytest.approx([-600 / 2**0.5] * 2, abs=0.5)


@rooms
@pytest.mark.parametrize(("speed", "bounce"), [(400, 0), (1_000_000, 1), (400, 100)])
def test_nothing_leaves_a_container(room, speed, bounce):
    birth = {"speed": [speed / 2, speed], "angle": [0, 360], "radius": [0, 6]}
    inside = Disc(radius=100) if room is ROOMS["thin circle"] else room
    for state in states(scene(room, 900, 60, birth, container=True, bounce=bounce), 30):
        assert inside.contains(state.position.T).all()


@rooms
def test_bounce_1_adds_no_energy(room):
    birth = {"speed": 300, "angle": [0, 360], "radius": 3}
    for state in states(scene(room, 500, 40, birth, container=True), 90):
        energy = (state.velocity**2).sum(1) / 2 - 500 * state.position[:, 1]
        assert energy.max() < 45_000 * 1.005
    assert np.median(energy) > 45_000 * 0.99


def test_a_ball_slides_round_a_bowl_as_a_pendulum_swings():
    # Released 10° from the bottom of a 100 px bowl, it is at the far side after half a period.
    start = {"x": -100 * np.sin(np.radians(10)), "y": 100 * np.cos(np.radians(10))}
    birth = {"zone": {"type": "point"} | start}
    effect = scene(Disc(radius=101.01), 100 * np.pi**2, birth=birth, container=True, bounce=0)
    swing = np.array([state.position[0, 0] for state in states(effect, 70)]) / -start["x"]
    assert swing.argmax() + 1 == pytest.approx(60, abs=1)
    assert swing.max() == pytest.approx(1, abs=1e-3)


def height(state, gravity):
    """How high each particle could rise with the energy that it has."""
    return (state.velocity**2).sum(1) / (2 * gravity) - state.position[:, 1]


@pytest.mark.parametrize("bounce", [0, 0.5, 1])
def test_a_slide_round_a_loop_keeps_its_energy_and_strikes_nothing(bounce):
    birth = {"zone": Point(y=100), "speed": [100, 700]}
    effect = scene(Disc(radius=101.01), 300, 20, birth, container=True, bounce=bounce)
    world = World()
    copy = world.play(effect.changed(emitters=[effect.emitters[0], {"name": "sparks"}]))
    start = copy.particles("a")
    # The others leave the wall on their way up, and fall.
    stays = (start.velocity[:, 0] ** 2 < 2 * 300 * 100) | (
        start.velocity[:, 0] ** 2 > 6 * 300 * 100
    )
    run(world, 1.5)
    end = copy.particles("a")
    assert stays.sum() > 10
    assert height(end, 300)[stays] == pytest.approx(height(start, 300)[stays], rel=0.005, abs=0.1)

    copy.clear().add_behavior({"type": "sub_emitter", "emitter": "sparks", "on": "collision"}, "a")
    assert len(copy.burst(1, "a", speed=500).skip(1).particles("sparks")) == 0


def test_friction_in_a_bowl_is_that_of_a_floor():
    birth = {"zone": Point(y=100), "speed": 200}
    bowl = Disc(y=-900, radius=1001.01)
    ball = played(scene(bowl, 100, 1, birth, container=True, bounce=0, friction=0.1), 10 / 60)
    assert np.hypot(*ball.particles().velocity[0]) == pytest.approx(200 * 0.9**10, abs=0.3)


@pytest.mark.parametrize(
    ("room", "birth"),
    [
        (Union(zones=[Disc(x=-30, radius=60), Disc(x=40, radius=50)]), {"radius": 8}),
        (Disc(radius=60, aspect=0.6), {"zone": Point(y=35.9), "angle": [-8, 8], "radius": 0}),
        (Disc(radius=60, start_angle=20, arc=250), {"zone": Point(x=-55), "angle": [85, 95]}),
    ],
    ids=["across a buried rim", "along an ellipse", "off a curve into a wall"],
)
def test_no_step_adds_energy(room, birth):
    birth = {"speed": [200, 500], "angle": [0, 360]} | birth
    heights = [height(s, 600) for s in states(scene(room, 600, 150, birth, container=True), 40)]
    assert np.diff(heights, axis=0).max() < 0.1


@pytest.mark.parametrize(("bounce", "radius"), [(0, 1), (0.5, 0), (1, 1)])
def test_one_collider_sends_nothing_through_another(bounce, radius):
    funnel = [Line(x=side * 100, y=-400, dx=side * -110, dy=550) for side in (1, -1)]
    walls = [{"type": "collide", "zone": line, "bounce": bounce} for line in funnel]
    layer = {"counters": burst(100), "zone": Point(y=40), "speed": [0, 400], "angle": [0, 180]}
    layer |= {"radius": radius, "behaviors": [{"type": "gravity", "y": 600}, *walls]}
    for state in states(effect_of(layer), 40):
        x, y = state.position.T
        assert (abs(x) < (100 - y) / 5).all()


def test_a_corner_of_two_colliders_holds_nothing_back():
    walls = [Rect(y=150, width=900), Rect(x=150, height=900)]
    layer = {"counters": burst(1), "zone": Point(y=98.99), "speed": 310}
    layer["behaviors"] = [{"type": "gravity", "y": 600}]
    layer["behaviors"] += [{"type": "collide", "zone": wall} for wall in walls]
    ball = played(effect_of(layer), 0.5).particles()
    assert ball.position[0] == pytest.approx([2 * 98.99 - 155, 98.99], abs=0.01)


def test_particles_born_where_a_solids_members_overlap_come_out():
    solid = Union(zones=[Disc(x=-20), Disc(x=20), Rect(width=30, height=160)])
    ball = played(scene(solid, 0, 200, {"zone": solid}), 2 / 60).particles()
    assert not solid.contains(ball.position.T).any()
    assert solid.outline().nearest(ball.position.T)[1].max() < 2


def test_a_ball_comes_to_rest_in_a_narrow_wedge():
    wedge = Polygon(points=[(-20, 0), (0, 100), (20, 0)], style="path")
    effect = scene(wedge, 900, birth={"zone": {"type": "point", "x": 6}, "radius": 4}, bounce=0.2)
    late = list(states(effect, 100))[80:]
    places = np.array([state.position[0] for state in late])
    assert np.ptp(places, axis=0).max() < 0.02
    assert places[-1] == pytest.approx([0, 100 - 4 * 26**0.5], abs=0.3)
    assert abs(late[-1].velocity).max() < 1


def test_a_ball_slides_down_a_slope_at_g_sin():
    slope = Line(x=-400, y=-300, dx=800, dy=600)
    birth = {"zone": {"type": "point", "x": 0.606, "y": -0.808}}
    ball = played(scene(slope, 100, birth=birth, bounce=0), 1).particles()
    assert ball.velocity[0] == pytest.approx([48, 36], abs=0.05)


@floors
def test_friction_takes_its_share_at_a_touch(floor):
    birth = {"speed": 500 * 2**0.5, "angle": 45}
    ball = played(scene(floor, birth=birth, friction=0.25), 0.3).particles()
    assert ball.velocity[0] == pytest.approx([375, -500], abs=0.1)


def test_a_floor_and_a_wall_in_one_step_add_no_speed():
    walls = [Line(x=-200, y=300, dx=400, dy=-400), Rect(y=150, width=900)]
    behaviors = [{"type": "collide", "zone": wall} for wall in reversed(walls)]
    layer = {"counters": burst(300), "speed": 900, "angle": [70, 110], "behaviors": behaviors}
    for state in states(effect_of(layer), 20):
        assert np.hypot(*state.velocity.T) == pytest.approx(900, abs=0.5)


@pytest.mark.parametrize("zone", [Rect(y=50), Polygon(y=50, points=square(50)), Disc(y=50)])
@pytest.mark.parametrize("depth", [0, 5])
def test_particles_born_on_or_in_a_solid_come_out(zone, depth):
    birth = {"zone": {"type": "point", "y": depth}, "speed": 100, "angle": [60, 120]}
    assert played(scene(zone, 0, 20, birth), 0.1).particles().position[:, 1].max() < -1


def test_a_particle_beyond_a_containers_sharp_corner_is_brought_in():
    room, birth = Polygon(), {"zone": {"type": "point", "x": 40, "y": -85}}
    assert room.contains(
        played(scene(room, 0, 1, birth, container=True), 0.05).particles().position[0]
    )


def test_nothing_slides_out_where_a_unions_members_meet():
    room = Union(zones=[Disc(x=20.82324, y=-3.066), Polygon()])
    previous = np.stack([np.linspace(-16.67, -16.6, 200), np.full(200, 30.01)])
    previous = previous[:, room.contains(previous)]
    velocity = np.zeros_like(previous) + np.array([[-3.2], [1.2]])
    position = previous + velocity
    assert room.collide(previous, position, velocity, bounce=0.3, container=True).all()
    assert room.contains(position).all()


def test_a_pinned_floor_stays_while_an_unpinned_one_turns_with_the_copy():
    world, birth = World(), {"speed": 300, "angle": 90}
    pinned = world.play(scene(FLOORS["rect"], 0, 1, birth, pinned=True, bounce=0), y=-20, scale=2)
    turned = world.play(scene(FLOORS["rect"], 0, 1, birth, bounce=0), x=7, rotation=90, scale=2)
    run(world, 0.5)
    assert pinned.particles().position[0] == pytest.approx([0, 98], abs=0.02)
    assert turned.particles().position[0] == pytest.approx([7 - 198, 0], abs=0.02)


coordinate = st.integers(-100, 100)
solids = st.one_of(
    st.builds(Polygon, points=st.lists(st.tuples(coordinate, coordinate), min_size=3, max_size=12)),
    st.builds(Rect, width=st.integers(0, 200), height=st.integers(0, 200)),
    st.builds(
        Disc,
        radius=st.just(90),
        inner_radius=st.integers(0, 89),
        arc=st.integers(1, 360),
        aspect=st.sampled_from([1, 0.4]),
    ),
)


@given(
    solids, st.booleans(), st.floats(0, 1), st.floats(0, 1), st.floats(0, 8), st.integers(1, 900)
)
def test_no_path_ends_on_the_wrong_side_or_gains_speed(
    zone, container, bounce, friction, radius, speed
):
    random = np.random.default_rng(speed)
    previous = random.uniform(-110, 110, (2, 200))
    container &= bool(zone.encloses(zone.sample(64)).any())
    previous = previous[:, zone.encloses(previous) == container]
    velocity = random.normal(0, speed, previous.shape)
    position, speeds = previous + velocity, np.hypot(*velocity)
    zone.collide(previous, position, velocity, bounce, friction, radius, container)
    assert (zone.encloses(position) == container).all()
    assert (np.hypot(*velocity) <= speeds * 1.000001).all()
