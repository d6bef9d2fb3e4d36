"""Godot plays the SpriteFrames that a bake writes. It needs no add-on."""

import shutil

import numpy as np
import pytest
from baking import sheet_for_engines, staged_frame
from godot_host import SCRIPTS, Results, errors_in, run

from motefx.editor.baking import write

STEM = "feu d'été [2]"


def test_a_baked_resource_plays_from_any_folder(needs_godot, tmp_path):
    project = tmp_path / "game"
    project.mkdir()
    for name in ("project.godot", "recorder.gd", "baked.gd"):
        shutil.copy(SCRIPTS / name, project)
    result, sheet = sheet_for_engines(godot=True), project / "art" / "fx" / f"{STEM}.png"
    write(result, sheet)
    assert not errors_in(run(project, "--import", renderer=None))

    clips = {clip.title(STEM): clip for clip in result.clips}
    played = list(clips)[3:]
    kept = Results(project, "baked", {"file": f"res://art/fx/{STEM}.tres", "played": played})
    listed = {title: [len(clip.frames), 7, clip.loops] for title, clip in clips.items()}
    assert kept["animations"] == {"result": listed, "errors": []}
    steps = [60 * len(clips[title].frames) / 7 for title in played]
    assert kept["playing"] == {"result": pytest.approx(steps, abs=2), "errors": []}
    for title in played:
        assert np.abs(kept.picture(title) - staged_frame(result, clips[title].frames[1])).max() <= 1

    write(sheet_for_engines(godot=True, fps=8), sheet)  # Godot has left it ours to replace
