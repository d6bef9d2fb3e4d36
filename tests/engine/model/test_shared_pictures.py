import json

import numpy as np
import pytest
from effects import effect_of
from jsonschema import Draft202012Validator

from motefx.engine import Effect, EffectError, limits, load
from motefx.engine.effects.schema import json_schema
from motefx.engine.images import embed_image, embedded_name, read_image


def dot(shade, name):
    return embed_image(np.full((2, 2, 4), shade, np.uint8), name)


def showing(*images):
    return effect_of(*({"look": {"sprite": {"image": image}}} for image in images))


@pytest.mark.parametrize("name", ["a.png", "火, 1;2%.png", "火" * 200])
def test_an_embedded_picture_keeps_any_name(name):
    image = dot(7, name)
    assert (embedded_name(image), read_image(image).pixels[0, 0, 0]) == (name, 7)


def test_each_picture_is_stored_once_even_if_two_have_one_name(tmp_path):
    images = dot(1, "a.png"), dot(2, "a.png"), dot(3, "b.png")
    effect = showing(*images, *images[:2])
    effect.save(tmp_path / "a.json")
    text = (tmp_path / "a.json").read_text()
    assert [text.count(image) for image in images] == [1, 1, 1]
    assert load(tmp_path / "a.json") == effect
    Draft202012Validator(json_schema()).validate(json.loads(text))


def test_a_file_of_the_first_release_gains_no_key_that_it_would_refuse(tmp_path):
    effect = showing(dot(1, ""), dot(1, ""), dot(2, "a.png"))
    effect.save(tmp_path / "a.json")
    assert json.loads((tmp_path / "a.json").read_bytes()) == effect.to_dict()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([], "pictures: it should be an object"),
        ({"a": "a.png"}, "pictures.a: it should be a text"),
        ({"b": dot(1, "b")}, r"sprite.image: unknown picture 'a'"),
        ({"a": "data:image/png;base64," + "A" * (limits.FILE_BYTES // 2)}, "32 MB"),
    ],
    ids=["list", "path", "missing", "huge"],
)
def test_a_bad_table_is_refused_with_its_cause(table, message):
    with pytest.raises(EffectError, match=message):
        Effect.from_dict(showing("data:#a", "data:#a").to_dict() | {"pictures": table})
