"""Effect files as people save and mistype them, and the limits on what they hold."""

import json
import tracemalloc

import pytest
from effects import effect_of

from motefx.engine import EffectError, limits, load

CLEAN = """{
  "format": "motefx", "version": 1, "name": "Étincelle",
  "emitters": [{
    "name": "a", "counters": [{"type": "burst", "count": 3}],
    "look": {"color": "#ffaa00", "sprite": {"image": "art/spark.png"}}
  }]
}"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "mes effets é" / "feu d'été.json"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load(path)

    return read


def layer(text):
    return '{"format": "motefx", "version": 1, "emitters": [{"name": "a", ' + text + "}]}"


SAME = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "big-endian UTF-16": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "sorted keys": json.dumps(json.loads(CLEAN), sort_keys=True),
    "decimal points": CLEAN.replace("3", "3.0").replace(": 1,", ": 1.0,"),
    "upper-case color": CLEAN.replace("#ffaa00", "#FFAA00FF"),
    "short color": CLEAN.replace("#ffaa00", "#Fa0"),
    "backslashes": CLEAN.replace("art/", "art\\\\"),
    "schema": CLEAN.replace("{", '{"$schema": "motefx.schema.json",', 1),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_another_way_of_saving_reads_and_saves_the_same(read, content):
    def saved(effect):
        effect.save(effect.path)
        return effect.path.read_bytes()

    assert saved(read(content)) == saved(read(CLEAN))


MISTAKES = [
    ("", "the file is empty"),
    (CLEAN[:-3], "the file ends too soon"),
    (CLEAN.replace('"a",', '"a"'), "line 4, column 17"),
    (CLEAN.encode("cp1252"), "not JSON text in UTF-8 or UTF-16"),
    ("[]", "not a motefx effect"),
    (CLEAN.replace('"format"', '"Format"'), "key 'Format'. Did you mean 'format'?"),
    (CLEAN.replace(": 1,", ": 2,"), "version: 2 is newer than this motefx reads"),
    (layer('"x": 1,'), "remove the comma"),
    (layer('"x": 1 // left\n'), "does not allow comments"),
    (layer('"x": 1, "x": 2'), "'x' is given twice"),
    (layer('"sped": 1'), "emitters[0]: unknown key 'sped'. Did you mean 'speed'?"),
    (layer('"color": "#fff"'), "It belongs inside 'look'"),
    (layer('"gravity": 9'), """Add {"type": "gravity"} to 'behaviors'"""),
    (
        layer('"zone": {"type": "disk"}'),
        "zone.type: unknown zone type 'disk'. Did you mean 'disc'?",
    ),
    (layer('"zone": {"Type": "disc"}'), "key 'Type'. Did you mean 'type'?"),
    (layer('"speed": [5, 1]'), "emitters[0].speed: the range [5, 1] is reversed: write [1, 5]"),
    (layer('"speed": [1, NaN]'), "[1, nan] is not allowed: it should be a finite number"),
    (layer('"x": Infinity'), "x: inf is not allowed: it should be a finite number"),
    (layer('"x": null'), "x: null is not allowed: it should be a number"),
    (layer('"lifetime": 0'), "0 is not allowed: it should be from 0.0001 to 3600 s"),
    (layer('"max_particles": 1.5'), "1.5 is not allowed: it should be a whole number"),
    (layer('"radial_speed": 5'), "radial_speed: it needs a zone"),
    (layer('"look": {"color": "red"}'), """look.color: 'red' is not allowed: it should be "#rr"""),
    (layer('"look": {"scale": {"start": 1}}'), "look.scale.end: this key is required"),
    (layer('"look": {"sprite": {"shape": "circel"}}'), "Did you mean 'circle'?"),
    (layer('"look": {"sprite": {"shape": "star", "image": "a"}}'), "not allowed together"),
    (layer(r'"look": {"sprite": {"image": "art\spark.png"}}'), "write a backslash as"),
    (layer(r'"look": {"sprite": {"image": "art\tail.png"}}'), "write a backslash as"),
    (layer('"behaviors": [{"type": "hunt", "prey": "fish"}]'), "prey: unknown layer 'fish'"),
    (layer('"behaviors": [{"type": "sub_emitter", "emitter": "a"}]'), "cycle"),
    (layer('"x": 0}, {"name": "a"'), "emitters[1].name: 'a' is not allowed: another layer"),
]


@pytest.mark.parametrize(("content", "message"), MISTAKES, ids=[m for _, m in MISTAKES])
def test_a_mistake_is_named_with_its_file(read, content, message):
    with pytest.raises(EffectError, match=r"feu d'été\.json: ") as caught:
        read(content)
    assert message in str(caught.value)


def level(stand_in):
    return {"type": "level", "stand_in": stand_in}


def union(*zones):
    return {"type": "union", "zones": zones}


def spawning(child):
    return {"behaviors": [{"type": "sub_emitter", "emitter": child}]}


@pytest.mark.parametrize(
    ("layers", "settings", "message"),
    [
        ([{}] * 129, {}, "at most 128 items"),
        ([{"behaviors": [{"type": "drag"}] * 65}], {}, "at most 64 items"),
        ([{"look": {"alpha": {"keys": [{"t": 0, "value": 0}] * 257}}}], {}, "at most 256 items"),
        ([{"zone": union(*[union(*[{"type": "point"}] * 9)] * 8)}], {}, "72 zones"),
        ([{"zone": union(*[level(union(*[{"type": "point"}] * 8))] * 8)}], {}, "72 zones"),
        ([{"zone": union(*[{"type": "polygon", "points": [[0, 0]] * 256}] * 5)}], {}, "1280 poly"),
        ([{"max_particles": 2_000_000}] * 3, {}, "the most is 4000000"),
        ([{}], {"prewarm": 61}, "from 0 to 60 s"),
        ([{"max_particles": 2_000_000}], {"prewarm": 6}, "prewarm: 6 .* the most is 5 s"),
        ([spawning("b"), spawning("a")], {}, "cycle: . -> . -> ."),
    ],
)
def test_an_effect_past_a_limit_is_refused(layers, settings, message):
    with pytest.raises(EffectError, match=message):
        effect_of(*layers, **settings)


@pytest.mark.parametrize(
    ("piece", "times", "message"),
    [
        (" ", limits.FILE_BYTES, "larger than the limit of 32 MB"),
        ("{},", 5_000_000, "more than the limit of 200000 values"),
        ("[", 100_000, "nested more than 32 levels"),
        ("[" * 40 + "]" * 40, 1, "nested more than 32 levels"),
    ],
    ids=["bytes", "values", "far too deep", "too deep"],
)
def test_a_file_past_a_limit_is_refused_in_little_memory(read, piece, times, message):
    content = layer('"x": ' + piece * times).encode()
    tracemalloc.start()
    try:
        with pytest.raises(EffectError, match=message):
            read(content)
        assert tracemalloc.get_traced_memory()[1] < 2 * limits.FILE_BYTES
    finally:
        tracemalloc.stop()


def test_a_failed_save_leaves_the_old_file_and_no_litter(read, monkeypatch):
    def full_disk(descriptor):
        raise OSError("No space left on device")

    effect = read(CLEAN)
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        effect.changed(name="other").save(effect.path)
    assert [path.read_bytes() for path in effect.folder.iterdir()] == [CLEAN.encode()]


def test_saving_elsewhere_still_leads_to_the_same_image(read, tmp_path):
    read(CLEAN).save(tmp_path / "moved.json")
    image = load(tmp_path / "moved.json").emitters[0].look.sprite.image
    assert image == "mes effets é/art/spark.png"


def test_a_long_name_in_wide_characters_can_be_saved(tmp_path):
    path = tmp_path / f"{'火' * 83}.json"
    effect_of({}).save(path)
    assert load(path) == effect_of({})
