"""Saved work keeps opening. These files and their pinned values never change: add new ones."""

import json

import pytest
from pinning import FIXTURES, measure, pins_of
from plugins import only_built_in_parts

from motefx.engine import load
from motefx.engine.effects.schema import all_models
from motefx.engine.model.base import Model
from motefx.engine.model.describe import describe

each_fixture = pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)


@each_fixture
def test_it_reproduces_its_pinned_values(fixture):
    pinned, found = json.loads(pins_of(fixture).read_bytes()), measure(fixture)
    assert list(found) == list(pinned)
    for name, line in pinned.items():
        numbers = [[float(word) for word in text.split()] for text in (found[name], line)]
        # Sines and exponentials differ in their last digit from one processor to another.
        assert numbers[0] == pytest.approx(numbers[1], rel=1e-3, abs=0.01), name


@each_fixture
def test_it_opens_whole(fixture):
    def assert_kept(saved, read):
        if isinstance(saved, dict):
            for key, value in saved.items():
                assert_kept(value, read[key])
        elif isinstance(saved, list):
            for pair in zip(saved, read, strict=True):
                assert_kept(*pair)
        else:
            assert saved == read

    assert_kept(json.loads(fixture.read_bytes()), load(fixture).to_dict())


def models_in(value):
    if isinstance(value, Model):
        yield value
        value = tuple(value.fields().values())
    if isinstance(value, tuple):
        for item in value:
            yield from models_in(item)


def test_the_fixtures_use_every_field_and_choice():
    used = set()
    for model in models_in(tuple(map(load, FIXTURES))):
        for name, spec in describe(type(model)).items():
            value = getattr(model, name)
            if spec.choices:
                used.add((type(model), name, value))
            elif spec.required or value != spec.default:
                used.add((type(model), name, None))
    with only_built_in_parts():
        models = all_models()
    unused = [
        f"{model.__name__}.{name} {choice or ''}"
        for model in models
        for name, spec in describe(model).items()
        for choice in spec.choices or [None]
        if (model, name, choice) not in used and name != "enabled" and choice != (spec.default or 0)
    ]
    assert unused == []
