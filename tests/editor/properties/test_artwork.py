from pathlib import Path

from motefx import presets
from motefx.editor.properties.artwork import ready_sprites
from motefx.engine import load
from motefx.engine.model.sprite import Sprite
from motefx.engine.model.traversal import walk


def cut(sprite):
    grid = sprite.flipbook and (sprite.flipbook.columns, sprite.flipbook.rows, sprite.flipbook.mode)
    return Path(sprite.image).name, grid, sprite.smooth


def test_the_ready_sprites_are_cut_as_the_presets_cut_them():
    values = (value for name in presets.names() for _, _, value in walk(load(presets.path(name))))
    used = {cut(value) for value in values if isinstance(value, Sprite) and value.image}
    offered = set(map(cut, ready_sprites().values()))
    assert ("coin.png", (6, 2, "rate"), True) in offered and offered <= used
    assert {name for name, *_ in offered} == {name for name, *_ in used}
    assert all(Path(sprite.image).is_file() for sprite in ready_sprites().values())
