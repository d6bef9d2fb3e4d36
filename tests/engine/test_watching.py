import logging

import numpy as np
import pytest
from effects import STEP, burst, effect_of, rate, run
from PIL import Image

from motefx.engine import EffectError, World, load
from motefx.engine.control import watching

RED, GREEN = [255, 0, 0, 255], [0, 255, 0, 255]


def colored(color, **layer):
    return effect_of({"counters": rate(60), "lifetime": 10, "look": {"color": color}} | layer)


def colors(world):
    return np.unique(np.vstack([batch.color for batch in world.batches()]), axis=0).tolist()


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "é ffect.json"
    colored("#ff0000").save(path)
    return path


@pytest.fixture
def world():
    return World()


@pytest.fixture
def wait(world, monkeypatch):
    """Plays frames while the wall clock moves with them."""
    now = [0.0]
    monkeypatch.setattr(watching, "monotonic", lambda: now[0])

    def wait(seconds=0.25, dt=STEP):
        for _ in range(round(seconds / STEP)):
            now[0] += STEP
            world.update(dt)

    return wait


def test_a_save_reaches_running_copies_without_restarting_them(world, wait, file):
    effect = world.watch(file)
    copies = world.play(effect), world.play(effect, x=50)
    wait(1)
    assert colors(world) == [RED]
    colored("#00ff00").save(file)
    wait(0.25)
    assert colors(world) == [GREEN]
    assert [copy.count for copy in copies] == [75, 75]


def test_the_old_object_plays_the_latest_version(world, wait, file):
    effect = world.watch(file)
    for color in ("#0000ff", "#00ff00"):
        colored(color).save(file)
        wait()
    world.play(effect)
    run(world, 0.1)
    assert colors(world) == [GREEN]


def test_an_effect_that_was_loaded_earlier_catches_up(world, wait, file):
    effect, unwatched = load(file), load(file)
    world.play(effect)
    other = world.play(unwatched)
    colored("#00ff00").save(file)
    assert world.watch(effect) is effect
    wait()
    assert colors(world) == [GREEN, RED] and other.effect is unwatched


def test_a_copy_that_was_idle_during_the_save_follows_once_revived(world, wait, file):
    copy = world.play(world.watch(file), emit=False)
    wait()
    colored("#00ff00").save(file)
    wait()
    copy.burst(3)
    wait()
    assert colors(world) == [GREEN]


def test_a_paused_game_still_reloads_and_keeps_its_own_changes(world, wait, file):
    copy = world.play(world.watch(file)).configure(speed=40)
    wait()
    colored("#00ff00").save(file)
    wait(dt=0)
    assert colors(world) == [GREEN]
    wait()
    assert np.hypot(*copy.particles().velocity[-1]) == pytest.approx(40)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:60]), "invalid JSON at line"),
        (lambda path: path.write_bytes(b""), "invalid JSON"),
        (lambda path: path.write_text(path.read_text().replace("#ff0000", "red")), "look.color"),
        (lambda path: path.unlink(), "cannot be read"),
    ],
)
def test_a_bad_file_keeps_the_last_good_effect_and_says_why_once(
    world, wait, file, caplog, spoil, reason
):
    world.play(world.watch(file))
    spoil(file)
    wait(1)
    assert colors(world) == [RED]
    (record,) = [record for record in caplog.records if record.levelno == logging.WARNING]
    assert reason in record.getMessage() and file.name in record.getMessage()
    colored("#00ff00").save(file)
    wait()
    assert colors(world) == [GREEN]


def test_a_file_that_was_locked_for_a_moment_is_tried_again(world, wait, file, monkeypatch):
    def locked(path):
        raise EffectError("cannot be read: Permission denied", file=path)

    world.play(world.watch(file))
    colored("#00ff00").save(file)
    monkeypatch.setattr(watching, "load", locked)
    wait(0.2)
    assert colors(world) == [RED]
    monkeypatch.setattr(watching, "load", load)
    wait()
    assert colors(world) == [GREEN]


def test_a_changed_image_is_reloaded_but_a_half_written_one_is_not(world, wait, file, caplog):
    image = file.with_name("dot.png")
    Image.new("RGBA", (2, 2), tuple(RED)).save(image)
    effect_of({"counters": burst(1), "lifetime": 9, "look": {"sprite": {"image": "dot.png"}}}).save(
        file
    )
    world.play(world.watch(file))

    def shown():
        wait()
        return world.batches()[0].texture.frames[0, 0, 0].tolist()

    assert shown() == RED
    image.write_bytes(image.read_bytes()[:20])
    assert shown() == RED and "dot.png" in caplog.text
    Image.new("RGBA", (3, 3), tuple(GREEN)).save(image)
    assert shown() == GREEN


def test_the_disk_is_asked_ten_times_a_second_and_an_unchanged_file_is_not_read(
    world, wait, file, monkeypatch
):
    effect = world.watch(file)
    assert world.watch(file) is effect
    copy, asked, stamp = world.play(effect), [], watching.file_stamp
    wait()
    monkeypatch.setattr(watching, "file_stamp", lambda path: asked.append(path) or stamp(path))
    monkeypatch.setattr(watching, "load", None)
    wait(2)
    assert 15 <= len(asked) <= 20 and copy.effect is effect


def test_what_cannot_be_watched_is_refused(world, tmp_path):
    with pytest.raises(EffectError, match="no file to watch"):
        world.watch(colored("#ffffff"))
    with pytest.raises(EffectError, match=r"missing\.json: cannot be read"):
        world.watch(tmp_path / "missing.json")


def save_mask(path, row):
    Image.fromarray(np.uint8([row]) * 255).save(path)


MASK = {"type": "mask", "image": "mask.png", "scale": 100}


def test_a_changed_mask_moves_births_but_a_half_written_one_does_not(world, wait, file):
    image = file.with_name("mask.png")
    save_mask(image, [1, 0])
    effect_of({"counters": rate(600), "lifetime": 0.1, "zone": MASK}).save(file)
    copy = world.play(world.watch(file))

    def sides(seconds):
        wait(seconds)
        return set(copy.particles().position[:, 0] // 100)

    assert sides(0.1) == {-1}
    save_mask(image, [0, 1])
    assert sides(0.25) == {0}
    image.write_bytes(image.read_bytes()[:20])
    assert sides(2.2) == {0}


@pytest.mark.parametrize("zone", [MASK, {"type": "union", "zones": [MASK]}], ids=["mask", "union"])
@pytest.mark.parametrize("kind", ["collide", "kill", "confine"])
@pytest.mark.parametrize("reload", ["watch", "reload_images", "load"])
def test_a_changed_mask_moves_its_wall(world, wait, file, zone, kind, reload):
    def reach(row):
        """How far a shot from x = -150 gets."""
        save_mask(file.with_name("mask.png"), np.equal(row, kind != "confine"))
        if reload == "reload_images":
            world.reload_images()
        wait(0.15)
        copy = world.play(load(file) if reload == "load" else effect)
        seen = []
        for _ in range(6):
            world.update(STEP)
            seen += copy.particles().position[:, 0].tolist()
        return max(seen)

    shot = {"counters": burst(1), "zone": {"type": "point", "x": -150}, "speed": 2700}
    effect_of(shot | {"behaviors": [{"type": kind, "zone": zone}]}).save(file)
    effect = world.watch(file) if reload == "watch" else load(file)
    assert -45 < reach([0, 0, 1, 1]) < 0
    assert 55 < reach([0, 0, 0, 1]) < 100
