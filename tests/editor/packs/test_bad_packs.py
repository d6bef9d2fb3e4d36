"""A bad pack is an error: never a crash, a hang or a huge allocation. `.ci/sanitized` runs more."""

import faulthandler
import os
import struct
import sys
from collections import Counter

import pytest
from bad_packs import Body, Memory, play_all
from c_player import (
    BAD_DATA,
    NEWER_PACK,
    NOT_A_PACK,
    OK,
    OPEN_PICTURE,
    OUT_OF_MEMORY,
    CWorld,
    Pack,
    c,
    load_pack,
)
from effects import burst, effect_of, rate
from pinned_packs import every_part
from random_effects import BUILT_IN, IMAGE, Dice, with_images

from motefx.editor.packs.header import HEADER_SIZE, VERSION, with_header
from motefx.engine import Behavior

SEEDS = range(*map(int, os.environ.get("MOTEFX_FUZZ_SEEDS", "0:3").split(":")))
MB = 2**20


def status_of(data):
    """Of loading it, which must take little memory and leave none."""
    memory = Memory(lambda memory, size: size < 99 * MB)
    status, address = load_pack(data, memory.host)
    c.pack_free(address)
    assert memory.is_all_back and memory.peak < 20 * len(data) + 2**16
    assert bool(address) == (status == OK)
    return status


@pytest.mark.parametrize("seed", SEEDS)
def test_a_pack_with_random_faults_is_refused_or_plays(seed):
    dice, kinds = Dice(seed), BUILT_IN[Behavior]
    effect = with_images(dice.effect(dice.model(kinds[seed % len(kinds)])))
    body = Body(only=effect if seed % 4 else every_part())
    statuses, accepted = Counter(), body.pack
    for case in range(100):
        # Faults that the loader accepts pile up for a while, so that they meet.
        data = body.damaged(dice, accepted := accepted if case % 12 else body.pack)
        faulthandler.dump_traceback_later(60, exit=True, file=sys.__stderr__)
        try:
            statuses[status := status_of(data)] += 1
            if status == OK:
                memory = Memory(lambda memory, size: memory.held + size < 8 * MB)
                play_all(memory.host, accepted := data, body.pack)
                assert memory.is_all_back, case
        finally:
            faulthandler.cancel_dump_traceback_later()
    assert set(statuses) == {OK, BAD_DATA}


BUSY = effect_of(
    {
        "counters": rate(200) + burst(9),
        "max_particles": 777,
        "lifetime": [0.05, 0.2],
        "speed": 300,
        "angle": [0, 360],
        "look": {"ribbon": {"run_out": True}, "merge": {}},
        "behaviors": [
            {"type": "collide", "zone": {"type": "level"}},
            {"type": "hunt", "prey": "b", "turn_rate": 91},
            {"type": "sub_emitter", "emitter": "b", "on": "death", "count": 11},
            {"type": "report", "on": "death", "name": "pop", "min_speed": 92},
        ],
    },
    {"max_particles": 778, "space": "local", "behaviors": [{"type": "health"}]},
    {"starts_on": "go", "counters": burst(2), "max_particles": 779, "look": {"beam": {}}},
    prewarm=0.05,
    seed=4321,
    duration=13,
)


@pytest.fixture(scope="module")
def busy():
    return Body(busy=BUSY)


def test_a_pack_that_is_cut_short_is_refused_even_if_its_checksum_fits(busy):
    whole = Body(only=every_part())
    assert status_of(whole.pack) == OK
    assert {load_pack(with_header(whole.data[: span[0]])).status for span in whole.spans} == {
        BAD_DATA
    }
    assert status_of(with_header(busy.data + bytes(8))) == BAD_DATA
    assert [status_of(busy.pack[:size]) for size in range(HEADER_SIZE + 2)] == (
        [NOT_A_PACK] * 4 + [BAD_DATA] * (HEADER_SIZE - 2)
    )


def test_a_newer_pack_is_known_as_one(busy):
    newer = busy.pack[:8] + struct.pack("<I", VERSION + 1) + b"another layout"
    assert status_of(newer) == NEWER_PACK


def changed(body, *changes):
    """Each change is some numbers to look for, how far from the first to write, and what."""
    data = bytearray(body.data)
    for near, offset, *numbers in changes:
        place = body.data.index(struct.pack(f"{len(near)}d", *near)) + 8 * offset
        struct.pack_into(f"{len(numbers)}d", data, place, *numbers)
    return with_header(bytes(data))


# The layers are a's hidden one, a, b and c. Behaviors count them from 1.
ORDER = 4, 0, 1, 3, 2
FAULTS = {
    "a layer steps twice": [(ORDER, 1, 0, 1, 2, 2)],
    "children step before their parents": [(ORDER, 1, 0, 2, 1, 3)],
    "a layer spawns into itself": [((11, 0.05), -2, 2)],
    "a layer spawns into a hidden one": [(ORDER, 1, 1, 0, 3, 2), ((11, 0.05), -2, 1)],
    "a layer spawns into no layer": [((11, 0.05), -2, 5)],
    "a layer hunts itself": [((91,), -2, 2)],
    "a report has no name": [((92,), -1, 1)],
    "a count is not whole": [((778,), 0, 778.5)],
    "a layer is too large": [((778,), 0, 2_000_001)],
    "too many ribbons": [((777,), 0, 50_001)],
    "too many beams": [((779,), 0, 20_001)],
    "too long a prewarm": [((778,), 0, 1e6), ((4321,), 1, 3600)],
    "too short a cycle": [((780,), 0, 0.01)],
    "an endless cycle": [((780,), 0, float("inf"))],
}


@pytest.mark.parametrize("fault", FAULTS)
def test_parts_that_do_not_fit_together_are_refused(busy, fault):
    *others, last = FAULTS[fault]
    assert status_of(changed(busy, *others)) == OK
    assert status_of(changed(busy, *others, last)) == BAD_DATA


def test_an_effect_is_held_to_the_total_that_a_file_may_have():
    body = Body(big=effect_of(*({"max_particles": most} for most in (2e6, 1_999_223, 777))))
    assert [status_of(changed(body, ((777,), 0, most))) for most in (777, 778)] == [OK, BAD_DATA]


def test_an_image_cannot_claim_more_pixels_than_it_could_hold(busy):
    place = busy.data.index(b"IHDR") + 4
    data = busy.data[:place] + struct.pack(">II", 16384, 16384) + busy.data[place + 8 :]
    assert status_of(with_header(data)) == BAD_DATA


@pytest.mark.parametrize("stays_out", [False, True], ids=["once", "from then on"])
def test_memory_may_run_out_at_any_allocation_and_nothing_leaks(busy, stays_out):
    plenty = Memory()
    assert set(play_all(plenty.host, busy.pack, busy.pack)) == {OK}
    assert plenty.is_all_back and plenty.requests > 150
    told = 0
    for refused in range(1, plenty.requests + 1):
        memory = Memory(
            lambda memory, _, n=refused: (
                memory.requests < n or (memory.requests > n and not stays_out)
            )
        )
        told += OUT_OF_MEMORY in play_all(memory.host, busy.pack, busy.pack)
        assert memory.refusals and memory.is_all_back, refused
    assert told > 0.8 * plenty.requests  # the other calls give 0, NULL or -1


def test_a_copy_that_could_not_start_does_not_play_on_without_an_id(busy):
    _, pack = load_pack(busy.pack)
    for refused in range(2, 999):
        memory = Memory(lambda memory, _, n=refused: memory.requests != n)
        world = CWorld(memory.host)
        copy = world.play(pack, 0, 0, 0)
        world.update(0.1)
        assert bool(copy) == (world.count() > 0)
        del world
        if copy:
            break
    c.pack_free(pack)
    assert refused > 9


def test_the_last_draw_list_keeps_its_pack(busy):
    memory = Memory()
    world, (_, pack) = CWorld(), load_pack(busy.pack, memory.host)
    world.play(pack, 0, 0, 0)
    c.pack_free(pack)
    assert world.draw_list().command_count
    world.clear()
    world.skip(20), world.skip(20)
    assert not memory.is_all_back
    world.draw_list(), world.skip(20)
    assert memory.is_all_back


AT_THE_LIMITS = [
    effect_of({"max_particles": 2e6}, {"max_particles": 2e6}, prewarm=2.5, duration=0.001),
    effect_of({"max_particles": 50_000, "look": {"ribbon": {"run_out": True}}}, duration=3600),
    effect_of({"max_particles": 10_000, "look": {"beam": {"branches": 1}}}, prewarm=60),
    effect_of(*[{"look": {"ribbon": {"run_out": True}, "beam": {}, "snap": 1e-9}}] * 128),
    effect_of(),
]


def test_no_valid_effect_is_refused():
    extremes = [with_images(Dice(seed, extreme=0.3).effect()) for seed in SEEDS]
    for effect in AT_THE_LIMITS + extremes:
        assert status_of(Body(only=effect).pack) == OK


@pytest.mark.parametrize(("snap", "grid"), [(2, 2), (1e-6, 0)])
def test_a_grid_too_fine_to_show_asks_for_no_huge_picture(snap, grid):
    layer = {"counters": burst(1), "speed": 99, "look": {"ribbon": {}, "snap": snap}}
    pack, world = Pack(fine=effect_of(layer)), CWorld()
    world.play(pack.address, 0, 0, 0)
    world.skip(0.2)
    opening = world.draw_list(view=(-99, -99, 99, 99)).commands[0]
    assert (opening.kind, opening.grid) == (OPEN_PICTURE, grid)


@pytest.mark.parametrize(("pixel", "status"), [(0, OK), (-1, BAD_DATA), (2**20, BAD_DATA)])
def test_a_mask_s_lit_pixels_are_within_it(pixel, status):
    effect = effect_of({"zone": {"type": "mask", "image": IMAGE}})
    body, lit = Body(mask=effect), effect.emitters[0].zone._pixels()[1].astype("i4").tobytes()
    data = body.data.replace(lit, struct.pack("i", pixel) + lit[4:])
    assert lit in body.data and status_of(with_header(data)) == status
