"""Every preset, with both of Godot's rendering drivers."""

import host_cases
import pytest
from godot_host import RENDERERS, Results, errors_in, make_project


@pytest.fixture(scope="module")
def project(imported, tmp_path_factory):
    packs = {name: host_cases.pack(name) for name in host_cases.EFFECTS}
    return make_project(tmp_path_factory.mktemp("presets") / "game", imported, packs)


@pytest.fixture(scope="module", params=RENDERERS)
def played(project, request):
    cases = [host_cases.case(name) for name in host_cases.EFFECTS]
    return Results(project, "presets", cases, renderer=request.param)


def test_godot_reports_no_error_and_no_leak(played):
    assert not errors_in(played.output)


@pytest.mark.parametrize("name", host_cases.EFFECTS)
def test_the_particles_and_the_picture_are_the_editors(played, name):
    host_cases.assert_same_positions(name, played["presets"]["result"][name])
    host_cases.assert_same_picture(name, played.picture(name))
