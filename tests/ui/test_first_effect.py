"""The manual's first effect can be built as its page says."""

from artist import Artist
from first_effect import build

from motefx.editor.advice.lint import lint


def test_the_steps_make_an_explosion_that_a_game_plays(open_editor, tmp_path):
    artist = Artist(open_editor("fire", time=0))
    assert list(build(artist)) == ["fireball", "explosion"]
    assert artist.canvas.view.zoom == 1, "a new effect starts at actual size"
    effect = artist.save_and_reopen(tmp_path / "explosion.json")
    assert lint(effect) == []
    copy = artist.as_in_a_game(effect, 0.2)
    counts = {layer.name: len(copy.particles(layer.name)) for layer in effect.emitters}
    assert counts == {"fireball": 24, "sparks": 40, "flash": 1}
    red, _, blue = artist.color_near(40 + 40j, reach=20)
    assert red > 180 and red > blue + 40
    assert artist.as_in_a_game(effect, 1.2).finished
