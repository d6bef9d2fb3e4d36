"""The presets' pictures, as sprites for any layer. Saving embeds the ones that are used."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from ... import presets
from ...engine.model.describe import title
from ...engine.model.sprite import Sprite


@cache
def ready_sprites() -> dict[str, Sprite]:
    """Each picture that a preset shows, cut and played as the first such preset has it.

    The presets are read as plain JSON, since validating them all would stall the gallery.
    """
    sprites: dict[str, Sprite] = {}
    for file in map(presets.path, presets.names()):
        for layer in json.loads(file.read_bytes())["emitters"]:
            for given in _sprites_in(layer.get("look", {})):
                image = Path(file).absolute().parent / given["image"]
                if (name := title(image.stem)) not in sprites:
                    changes = {"image": image.as_posix(), "size": None}
                    sprites[name] = Sprite.model_validate(given | changes)
    return dict(sorted(sprites.items()))


def _sprites_in(look: dict[str, Any]) -> list[dict[str, Any]]:
    owners = filter(None, (look, look.get("ribbon"), look.get("beam")))
    return [sprite for owner in owners if (sprite := owner.get("sprite")) and sprite.get("image")]
