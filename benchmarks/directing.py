"""Times a large level, a long row of torches and a changing parameter, on today's presets."""

from collections.abc import Callable
from itertools import count as count_up
from math import sin

import numpy as np

from motefx import presets
from motefx.engine import Tiles, World, Zone, load
from motefx.engine.zones import Rect

from .scenes import SIZE
from .timing import Turns, milliseconds
from .workloads import STEP

FRAMES_A_TURN = 180
TILE, ROOM_TILES = 48, 10
ROOM = TILE * ROOM_TILES
FURNITURE = [(4, 2), (4, 7), (6, 3), (7, 6), (8, 1), (8, 8)]
"""The rows and columns of the blocks in a room. With its four walls, it has ten solids."""
TORCH_SPACING, TORCHES_IN_VIEW = 180, 7


def _mean_frame(world: World, before: Callable[[], object] = lambda: None) -> float:
    def frames() -> None:
        for _ in range(FRAMES_A_TURN):
            before()
            world.update(STEP)
            world.batches()

    return milliseconds(frames) / FRAMES_A_TURN


def _bouncing(level: Tiles | list[Zone]) -> Turns:
    """Ten one-shots a second, in the room whose top left is the origin."""
    world, frames = World(), count_up()
    world.level = level
    shots = [load(presets.path(name)) for name in ("debris", "sparks")]

    def shoot() -> None:
        shot, since = divmod(next(frames), 6)
        if not since:
            world.play(shots[shot % 2], ROOM / 2, ROOM / 3)

    while True:
        frame = _mean_frame(world, shoot)
        debris = [copy for copy in world.copies if copy.effect == shots[0]]
        rocks = np.concatenate([copy.particles("chunks").position for copy in debris])
        assert rocks.min() > TILE and rocks.max() < ROOM - TILE, "a rock left the room"
        yield {"frame": frame, "live": world.count}


def tiles(side: int) -> Turns:
    room = np.ones((ROOM_TILES, ROOM_TILES), bool)
    room[1:-1, 1:-1] = False
    room[tuple(zip(*FURNITURE, strict=True))] = True
    rooms = side // ROOM_TILES
    corner = -(rooms // 2) * ROOM
    return _bouncing(Tiles(np.tile(room, (rooms, rooms)), TILE, corner, corner))


def zones(count: int) -> Turns:
    """The same rooms, made of rectangles."""
    near, middle, far = TILE / 2, ROOM / 2, ROOM - TILE / 2
    room = [
        *((middle, y, ROOM, TILE) for y in (near, far)),
        *((x, middle, TILE, ROOM) for x in (near, far)),
        *((near + column * TILE, near + row * TILE, TILE, TILE) for row, column in FURNITURE),
    ]
    rooms = count // len(room)
    across = round(rooms**0.5)
    corners = np.array([divmod(number, across) for number in range(rooms)]) - across // 2
    return _bouncing(
        [
            Rect(x=left + x, y=top + y, width=width, height=height)
            for top, left in (corners * ROOM).tolist()
            for x, y, width, height in room
        ]
    )


def torches(count: int, speed: float | None) -> Turns:
    """A row of torches, and a view that scrolls along it. Without a `speed` there is no view.

    `live` counts the particles of seven torches that are in view.
    """
    world, torch, frames = World(), load(presets.path("torch")), count_up()
    first = -(count // 2) if speed is not None else 0
    for number in range(first, first + count):
        world.play(torch, 100 + number * TORCH_SPACING, 330, scale=0.6)

    def scroll() -> None:
        if speed is not None:
            world.view = (next(frames) * STEP * speed, 0, *SIZE)

    while True:
        frame = _mean_frame(world, scroll)
        left = world.view[0] if world.view else 0
        in_view = [copy for copy in world.copies if 0 <= copy.x - left < SIZE[0]]
        assert len(in_view) >= TORCHES_IN_VIEW
        drawn = sum(len(batch.position) for batch in world.batches())
        assert drawn >= sum(copy.count for copy in in_view), "a torch in view was not drawn"
        yield {"frame": frame, "live": sum(copy.count for copy in in_view[:TORCHES_IN_VIEW])}


def setting() -> Turns:
    world, frames = World(), count_up()
    rain = world.play(load(presets.path("rain")), 640, 360)

    def gust() -> None:
        rain.set("wind", sin(next(frames) / 30))

    while True:
        yield {"plain": _mean_frame(world), "set": _mean_frame(world, gust), "live": world.count}
