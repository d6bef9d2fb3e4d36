"""What stays in memory once effects are gone."""

import gc
import weakref

import numpy as np
import pytest

from motefx.engine import images
from motefx.engine.caches import SharedCache
from motefx.engine.drawing.textures import shape_texture, sprite_texture
from motefx.engine.model.sprite import Sprite
from motefx.engine.zones.mask import Mask

MEGABYTE = 2**20


def megabytes_kept(references):
    gc.collect()
    return sum(array.nbytes for one in references if (array := one()) is not None) / MEGABYTE


def test_the_least_recently_used_goes_first_and_keys_count():
    cache, made = SharedCache(3, len), []

    def get(key, size=MEGABYTE, key_bytes=0):
        cache.get(key, lambda: made.append(key) or bytes(size), key_bytes)

    for key in "abcadab":
        get(key)
    get("e", 0, 3 * MEGABYTE)
    get("b")
    get("f", 9 * MEGABYTE)
    get("f")
    assert "".join(made) == "abcdbebf"


@pytest.mark.parametrize("kind", ["sprite", "mask"])
def test_large_images_that_were_dropped_do_not_pile_up(kind, tmp_path, monkeypatch):
    kept = []

    def decode(file):  # real files of this size would take seconds
        pixels = np.zeros((2048, 2048, 4), np.uint8)
        kept.append(weakref.ref(pixels))
        return pixels

    monkeypatch.setattr(images, "decode_image", decode)
    for number in range(20):
        (path := tmp_path / f"{number}.png").touch()
        if kind == "sprite":
            kept.append(weakref.ref(sprite_texture(Sprite(image=str(path)))[0].frames))
        else:
            assert Mask(image=str(path)).area == 1
    assert 16 <= megabytes_kept(kept) <= (296 if kind == "sprite" else 192)


def test_large_shapes_do_not_pile_up():
    kept = [weakref.ref(shape_texture("pixel", (1024, 1000 + n)).frames) for n in range(16)]
    assert 4 <= megabytes_kept(kept) <= 32
