"""Phaser finds the animations of a baked sheet by Aseprite's tags."""

import base64

import numpy as np
import pytest
from baking import sheet_for_engines, staged_frame

from motefx.editor.baking import write

PLAY = """
const { scene } = stage;
scene.load.aseprite("torch", "/torch.png", "/torch.aseprite.json");
await new Promise((resolve) => {
  const pump = setInterval(() => scene.load.update(), 5);
  scene.load.once("complete", () => resolve(clearInterval(pump))).start();
});
// Phaser 3 samples at medium precision, so that smoothing mixes in a little of each neighbor.
scene.textures.get("torch").setFilter((await import("phaser")).Textures.FilterMode.NEAREST);
const made = scene.anims.createFromAseprite("torch");
const sprite = scene.add.sprite(200, 200).play("torch_2_intro");
sprite.chain({ key: "torch_2_loop", repeat: -1 });
const shown = [];
for (let time = 0; time < 2000; time += 10) {
  stage.render(10);
  shown.push(Number(sprite.frame.name));
}
const animations = made.map((each) => [each.key, each.frames.map((at) => Number(at.textureFrame))]);
return { animations, shown, picture: stage.picture() };
"""


@pytest.mark.parametrize("engine", ["phaser", "phaser3"])
def test_the_intro_leads_into_the_loop_on_time_and_at_the_pivot(open_stage, project, engine):
    result = sheet_for_engines(aseprite=True)
    write(result, project / "torch.png")
    found = open_stage(engine)(PLAY)
    assert found["animations"] == [[c.title("torch"), list(c.frames)] for c in result.clips]

    intro, loop, _ = (clip.frames for clip in result.clips[3:])
    expected = np.array([*intro, *list(loop) * 9])[np.arange(200) * 7 // 100]
    assert np.mean(expected == found["shown"]) > 0.8  # each change may be a tick or two late
    assert set(found["shown"]) == {*intro, *loop}
    picture = np.frombuffer(base64.b64decode(found["picture"]), np.uint8).reshape(400, 400, 4)
    assert np.abs(picture[::-1, :, :3] - staged_frame(result, found["shown"][-1])).max() <= 1
