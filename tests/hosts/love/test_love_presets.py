"""Every preset has Python's positions and picture in LÖVE, and a bad pack is an error."""

import host_cases
import pytest
from host_cases import EFFECTS, PLACE, SEED
from love_game import Game, lua


@pytest.fixture(scope="module")
def played(package, tmp_path_factory):
    game = Game(package, tmp_path_factory.mktemp("presets"))
    for name in EFFECTS:
        (game.folder / f"{name}.mfx").write_bytes(host_cases.pack(name))
    positions = game.run(f"""
        local found = {{}}
        for _, case in ipairs({lua([host_cases.case(name)._asdict() for name in EFFECTS])}) do
          local world, pack = motefx.newWorld(), motefx.load(case.name .. ".mfx")
          local copy = world:play(pack, {{x = {PLACE[0]}, y = {PLACE[1]}, seed = {SEED}}})
          for _, move in ipairs(case.moves) do
            copy:moveTo(unpack(move))
            world:skip(1 / 60)
          end
          found[case.name] = {{}}
          for _, name in ipairs(case.emitters) do
            found[case.name][name] = copy:getPositions(name)
          end
          snap(case.name, function() world:draw() end)
        end
        return found""")
    return game, positions


@pytest.mark.parametrize("name", EFFECTS)
def test_a_preset_plays_as_in_python(played, name):
    game, positions = played
    host_cases.assert_same_positions(name, positions[name])
    host_cases.assert_same_picture(name, game.picture(name))


def test_a_bad_pack_is_an_error_that_names_the_file_and_the_cause(game):
    bad = host_cases.bad_packs()
    for name, (data, _) in bad.items():
        (game.folder / f"{name}.mfx").write_bytes(data)
    errors = game.run(f"""
        local errors = {{}}
        for _, name in ipairs({lua([*bad, "missing"])}) do
          errors[name] = errorOf(motefx.load, name .. ".mfx")
        end
        return errors""")
    for name, (_, words) in (bad | {"missing": (None, "not exist")}).items():
        assert f"{name}.mfx" in errors[name] and words in errors[name]
