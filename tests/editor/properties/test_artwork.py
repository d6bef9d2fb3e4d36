from pathlib import Path

from motefx import presets
from motefx.editor.properties.artwork import ready_sprites
from motefx.engine import load


def cut(sprite):
    grid = sprite.flipbook and (sprite.flipbook.columns, sprite.flipbook.rows, sprite.flipbook.mode)
    return Path(sprite.image).name, grid, sprite.smooth


def test_the_ready_sprites_are_cut_as_the_presets_cut_them():
    layers = [layer for name in presets.names() for layer in load(presets.path(name)).emitters]
    used = {cut(layer.look.sprite) for layer in layers if layer.look.sprite.image}
    assert set(map(cut, ready_sprites().values())) == used
