"""Packs keep playing. These files and their pinned values never change: add new ones."""

import json
import struct

import numpy as np
import pytest
from pinned_packs import FOLDER, NEWEST, every_part, play_pack
from random_effects import BUILT_IN

from motefx.editor.packs.header import HEADER_SIZE
from motefx.editor.packs.writing import pack_bytes
from motefx.engine.native.effect import _parts_of

NEW_VERSION = (
    "packs are written differently: raise VERSION in header.py and pack.c, keep the player reading"
    " the old layout, and run tests/support/pinned_packs.py"
)


@pytest.mark.parametrize("file", sorted(FOLDER.glob("packs/*.mfx")), ids=lambda file: file.stem)
def test_it_reproduces_its_pinned_values(file):
    pinned, found = json.loads(file.with_suffix(".json").read_bytes()), play_pack(file.read_bytes())
    assert list(found) == list(pinned) and all(pinned.values())
    for name, numbers in pinned.items():
        assert found[name] == pytest.approx(numbers, abs=0.002), name


def test_its_source_uses_every_built_in_part():
    used = {type(part) for layer in every_part().emitters for part in _parts_of(layer)}
    assert {kind for kinds in BUILT_IN.values() for kind in kinds} - used == set()


def without_image_files(pack):
    """Their bytes depend on the version of zlib."""
    body, start = pack[HEADER_SIZE:], 8
    for _ in range(int(*struct.unpack_from("d", body))):
        size = int(*struct.unpack_from("d", body, start + 8))
        assert body[start + 16 :].startswith(b"\x89PNG"), NEW_VERSION
        start += 16 + size + -size % 8
    return body[:8] + body[start:]


def test_the_layout_does_not_change_unless_the_version_does():
    assert NEWEST.exists(), "run tests/support/pinned_packs.py"
    packs = NEWEST.read_bytes(), pack_bytes({"every_part": every_part()})
    old, new = map(without_image_files, packs)
    assert len(old) == len(new), NEW_VERSION
    # numpy's sines differ in their last digit from one processor to another.
    with np.errstate(invalid="ignore", over="ignore"):
        doubles, floats = (
            np.isclose(np.frombuffer(old, kind), np.frombuffer(new, kind), 1e-6, 1e-9, True)
            for kind in (float, np.float32)
        )
    assert (doubles | floats.reshape(-1, 2).all(1)).all(), NEW_VERSION
