"""Images' paths through linked folders, and from one drive to another."""

import json

import pytest
from disks import link, on_another_drive
from pictures import picture, showing, sprite_colors

from motefx.editor.properties.snippets import image_reference
from motefx.engine import load
from motefx.ui.cli import main

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def linked(tmp_path):
    """game/fx, which is a link to assets/fx."""
    (tmp_path / "assets/fx").mkdir(parents=True)
    link(tmp_path / "game/fx", "../assets/fx")
    return tmp_path / "game/fx"


def written(folder, image):
    (folder / "a.json").write_text(json.dumps(showing(folder, image).to_dict()))
    return folder / "a.json"


def image_in(file):
    return load(file).emitters[0].look.sprite.image


def test_two_dots_lead_out_of_a_links_target(tmp_path, linked):
    picture(tmp_path / "assets/art/a.png", "red")
    picture(tmp_path / "game/art/a.png", "blue")
    effect = load(file := written(linked, "../art/a.png"))
    assert sprite_colors(effect) == [RED]
    assert image_reference(effect, tmp_path / "assets/art/a.png") == "../art/a.png"
    effect.save(file)
    assert image_in(file) == "../art/a.png"
    effect.save(tmp_path / "game/b.json")
    assert image_in(tmp_path / "game/b.json") == "../assets/art/a.png"


def test_a_path_that_an_earlier_release_saved_through_a_link_still_opens(tmp_path, linked):
    picture(tmp_path / "game/art/a.png", "blue")
    effect = load(file := written(linked, "../art/a.png"))
    assert sprite_colors(effect) == [BLUE]
    effect.save(file)
    assert image_in(file) == "../../game/art/a.png"
    assert sprite_colors(load(tmp_path / "assets/fx/a.json")) == [BLUE]


def test_a_link_on_the_way_down_is_kept(tmp_path, linked):
    picture(tmp_path / "assets/fx/a.png")
    showing(tmp_path / "game", "fx/a.png").save(tmp_path / "game/b.json")
    assert image_in(tmp_path / "game/b.json") == "fx/a.png"


def test_converting_to_another_drive_says_so_and_so_does_check(tmp_path, monkeypatch, capsys):
    art = picture(tmp_path / "c/a.png")
    source, output = written(art.parent, "a.png"), tmp_path / "d/a.json"
    on_another_drive(monkeypatch, output.parent)
    for line in (["convert", source, "-o", output], ["check", output]):
        with pytest.raises(SystemExit):
            main(list(map(str, line)))
        assert f"{art.as_posix()} is an absolute path" in capsys.readouterr().out
    assert sprite_colors(load(output)) == [RED]


def test_saving_to_another_drive_from_a_program_is_logged(tmp_path, monkeypatch, caplog):
    effect = showing(picture(tmp_path / "c/a.png").parent, "a.png")
    on_another_drive(monkeypatch, tmp_path / "c")
    effect.save(tmp_path / "c/a.json")
    assert not caplog.text
    effect.save(tmp_path / "a.json")
    assert "a.png is an absolute path" in caplog.text
