import shutil

import pytest
from pictures import picture, showing, sprite_colors

from motefx.editor.files.bundle import export_bundle
from motefx.engine import EffectError, load

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game").mkdir()
    return tmp_path / "game"


def names_in(folder):
    return sorted(file.name for file in folder.iterdir())


def test_images_of_one_name_never_mix_and_the_folder_stands_alone(tmp_path, game):
    picture(tmp_path / "art/a/spark.png", "red")
    picture(tmp_path / "art/b/Spark.png", "blue")
    effect = showing(tmp_path / "art/a", "spark.png", "../b/Spark.png", "./spark.png")
    export_bundle(effect, game / "fx.json")
    export_bundle(effect, game / "fx.json")
    shutil.rmtree(tmp_path / "art")
    assert names_in(game) == ["Spark-2.png", "fx.json", "spark.png"]
    assert sprite_colors(load(game / "fx.json")) == [RED, BLUE, RED]


def test_another_effects_image_is_not_overwritten(tmp_path, game):
    theirs = picture(game / "spark.png", "blue").read_bytes()
    picture(tmp_path / "spark.png")
    export_bundle(showing(tmp_path, "spark.png"), game / "fx.json")
    assert (game / "spark.png").read_bytes() == theirs
    assert sprite_colors(load(game / "fx.json")) == [RED]


@pytest.mark.parametrize("name", ["notes.txt", "notes.png", "missing.png"])
def test_what_is_not_an_image_is_refused_before_anything_is_written(tmp_path, game, name):
    picture(tmp_path / "good.png")
    for text in ("notes.txt", "notes.png"):
        (tmp_path / text).write_text("private")
    with pytest.raises(EffectError, match=rf"emitters\[1\].look.sprite.image.*{name}"):
        export_bundle(showing(tmp_path, "good.png", name), game / "fx.json")
    assert names_in(game) == []


def test_an_image_under_another_suffix_travels_as_pixels_only(tmp_path, game):
    with picture(tmp_path / "fx.json").open("ab") as file:
        file.write(b"private")
    export_bundle(showing(tmp_path, "fx.json"), game / "fx.json")
    assert b"private" not in (game / "fx.png").read_bytes()
    assert sprite_colors(load(game / "fx.json")) == [RED]


def test_a_link_in_the_folder_does_not_lead_the_copy_out_of_it(tmp_path, game):
    picture(tmp_path / "spark.png")
    try:
        (game / "spark.png").symlink_to(tmp_path / "outside.png")
    except OSError:
        pytest.skip("this user may not make links")
    export_bundle(showing(tmp_path, "spark.png"), game / "fx.json")
    assert not (tmp_path / "outside.png").exists()
    assert sprite_colors(load(game / "fx.json")) == [RED]
