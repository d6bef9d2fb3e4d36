"""Plays a pack for the compatibility tests. Run it to add the fixture for a new pack version."""

from ctypes import c_float
from pathlib import Path

import numpy as np
from c_player import ANY_SEED, OK, CWorld, EffectInfo, c, load_pack

from motefx.editor.packs.header import VERSION
from motefx.editor.packs.writing import pack_bytes
from motefx.engine import load
from motefx.engine.model.files import format_json

FOLDER = Path(__file__).parents[1] / "compatibility"
NEWEST = FOLDER / "packs" / f"version_{VERSION}.mfx"


def every_part():
    """The effect in the newest pack: that of the first, with layers for the parts added since."""
    first, more = (
        load(FOLDER / "version_1" / f"{n}.json") for n in ("every_part", "thrust_spiral")
    )
    return first.changed(emitters=first.emitters + more.emitters)


def play_pack(data):
    """After a second: each emitter's positions, the events, and what is drawn."""
    status, pack = load_pack(data)
    assert status == OK, c.status_text(status)
    world = CWorld()
    copy = world.copy_new(pack, c.find_effect(pack, b"every_part"), ANY_SEED, 0)
    c.pack_free(pack)
    info = world.copy_effect(copy)
    world.copy_emit(copy)
    world.copy_set_number(copy, c.find_parameter(info, b"power"), 4)
    world.copy_trigger(copy, c.find_trigger(info, b"hit"))
    world.copy_move_to(copy, 50, 0, False)
    world.skip(1)
    found = {
        f"emitter {place}": world.positions(copy, place).ravel()
        for place in range(EffectInfo.from_address(info).emitter_count)
    }
    for place, event in enumerate(world.latest_events()):
        found[f"event {place}: {event.name.decode()}"] = event.time, event.x, event.y
    listed = world.draw_list()
    found["blends"] = sorted({each.blend for each in listed.commands[: listed.command_count]})
    world.copy_bounds(copy, bounds := (c_float * 4)())
    found["bounds"] = bounds[:]
    return {name: np.round(np.array(each, float), 3).tolist() for name, each in found.items()}


if __name__ == "__main__" and not NEWEST.exists():
    NEWEST.parent.mkdir(exist_ok=True)
    NEWEST.write_bytes(written := pack_bytes({"every_part": every_part()}))
    NEWEST.with_suffix(".json").write_text(format_json(play_pack(written)), encoding="utf-8")
