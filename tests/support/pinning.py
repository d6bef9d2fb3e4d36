"""Measures an effect for the compatibility tests. Run it to pin new fixtures."""

from pathlib import Path

import numpy as np

from motefx.engine import Batch, World, load
from motefx.engine.model.files import format_json

FIXTURES = sorted((Path(__file__).parents[1] / "compatibility").glob("version_*/*.json"))


def pins_of(fixture):
    return fixture.parent / "pinned" / fixture.name


def measure(fixture):
    """Per layer and per batch after 1.25 s: the count, then the mean and spread of each value."""
    effect, world = load(fixture), World()
    copy = world.play(effect)
    world.skip(1.25)
    found = {}
    for layer in effect.emitters:
        p = copy.particles(layer.name)
        columns = [p.position, p.velocity, p.scale, p.color, p.age, p.rotation, p.radius, p.health]
        found[layer.name] = _summary(len(p), [*columns, np.minimum(p.lifetime, 99)])
    for index, batch in enumerate(world.batches()):
        if isinstance(batch, Batch):
            columns = [batch.position, batch.size, batch.rotation, batch.frame, batch.glow]
        else:
            columns = [batch.center.reshape(-1, 2), batch.side.reshape(-1, 2)]
        columns.append(None if batch.shading is None else batch.shading.reshape(-1, 4))
        columns = [column for column in columns if column is not None]
        columns += [batch.color.reshape(-1, 4) / 255, batch.texture.frames.reshape(-1, 4) / 255]
        found[f"batch {index}: {batch.emitter}, {batch.blend}"] = _summary(len(batch), columns)
    return found


def _summary(count, columns):
    tables = [np.asarray(c, float).reshape(len(c), -1) for c in columns] if count else []
    numbers = [number for table in tables for number in (*table.mean(0), *table.std(0))]
    return " ".join(f"{number:.6g}" for number in np.round([count, *numbers], 3) + 0)


if __name__ == "__main__":
    for fixture in FIXTURES:
        if not pins_of(fixture).exists():
            pins_of(fixture).parent.mkdir(exist_ok=True)
            pins_of(fixture).write_text(format_json(measure(fixture)), encoding="utf-8")
