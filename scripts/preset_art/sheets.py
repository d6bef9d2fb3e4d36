"""Which drawings go in which image."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from PIL import Image

from . import cels, lights, spells, things, vapors
from .brushes import Drawing, Paint, sheet


def _each(drawing: Callable[..., Paint], values: Iterable[float]) -> list[Drawing]:
    return [partial(drawing, value) for value in values]


def images() -> dict[str, Image.Image]:
    return {
        "flame": sheet(_each(vapors.flame, np.arange(48) / 48), (72, 144), 8),
        "billow": sheet(_each(vapors.billow, np.arange(25) / 24), (96, 96), 5),
        "wisps": sheet(_each(vapors.wisp, (100, 120, 140, 160)), (128, 128), 2),
        "blasts": sheet(_each(vapors.blast, (60, 70, 80, 90)), (256, 64), samples=2),
        "glow": sheet([lights.glow], (128, 128)),
        "sparkle": sheet([lights.sparkle], (64, 64), samples=3),
        "rays": sheet([lights.rays], (192, 192)),
        "wave": sheet([lights.wave], (256, 256)),
        "crescent": sheet([lights.crescent], (256, 256)),
        "slash": sheet([lights.slash], (256, 256)),
        "swirl": sheet([lights.swirl], (192, 192)),
        "spiral": sheet([lights.spiral], (256, 256)),
        "sigil": sheet([lights.sigil], (256, 256)),
        "dome": sheet([lights.dome], (256, 256)),
        "cross": sheet([lights.cross], (48, 48)),
        "strands": sheet([spells.strands], (128, 96)),
        "torrent": sheet([spells.torrent], (256, 96)),
        "starburst": sheet([spells.starburst], (256, 256)),
        "glint": sheet([spells.glint], (128, 128)),
        "comet": sheet([spells.comet], (160, 80)),
        "cloudlet": sheet([spells.cloudlet], (128, 128)),
        "needle": sheet([spells.needle], (96, 32)),
        "hoop": sheet([spells.hoop], (192, 192)),
        "pillar": sheet([spells.pillar], (128, 256)),
        "sword": sheet([spells.sword], (256, 64), samples=3),
        "pixel_wraith": sheet([spells.pixel_wraith], spells.WRAITH_SIZE),
        "rocks": sheet(_each(things.rock, range(4)), (32, 32), 4, samples=4),
        "leaves": sheet(_each(things.leaf, range(4)), (48, 48), 4, samples=4),
        "paper": sheet([things.paper], (24, 16), samples=4),
        "coin": sheet(_each(things.coin, np.arange(12) / 12), (48, 48), 6, samples=4),
        "bubble": sheet([things.bubble], (64, 64), samples=3),
        "drop": sheet([things.drop], (32, 20), samples=4),
        "snowflake": sheet([things.snowflake], (32, 32), samples=4),
        "log": sheet([things.log], (128, 28), samples=3),
        "pixel_puff": sheet(_each(things.pixel_puff, np.arange(8) / 7), (16, 16), 8),
        "level_up": sheet([things.level_up], (44, 7)),
        "cel_puffs": sheet(_each(cels.puff, (1, 2, 3, 4)), (128, 128), 2, samples=2),
        "cel_fireball": sheet(_each(partial(cels.fireball, 2), range(5)), (128, 128), 5, samples=2),
        "cel_tongue": sheet(_each(cels.tongue, np.arange(16) / 16), (72, 128), 8),
        "cel_spikes": sheet(_each(cels.spikes, (1, 2)), (256, 256), 2),
        "cel_sliver": sheet([cels.sliver], (96, 32)),
        "cel_gush": sheet(_each(cels.gush, (1, 2)), (256, 192), 2),
        "cel_ring": sheet([cels.torn_ring], (384, 384)),
        "cel_brink": sheet(_each(cels.brink, np.arange(12) / 12), (128, 48), 3),
    }
