"""Writes a web page that plays a pack, and needs no other file and no server."""

import base64
import html
import json
import re
import zlib
from pathlib import Path
from string import Template

from ...engine import EffectError
from .shader import HOST_SHADER

_TEMPLATE = Path(__file__).with_name("page.html")
_PLAYER = Path(__file__).with_name("web")
"""The web player's scripts and its .wasm, which installing motefx builds from player/web."""


def page_bytes(pack: bytes, title: str) -> bytes:
    """An HTML page that plays the pack, with controls for each effect's parameters and triggers."""
    scripts = {path.name: path.read_text("utf-8") for path in sorted(_PLAYER.glob("*.js"))}
    if not scripts:
        raise EffectError(
            "this motefx was built without its web player. In a checkout, run player/build.py."
            " On Windows for ARM, install a wheel that was built on another machine"
        )
    scripts |= generated_modules((_PLAYER / "motefx.wasm").read_bytes())
    imports = {f"motefx/{name}": _data_url(script) for name, script in scripts.items()}
    page = Template(_TEMPLATE.read_text("utf-8")).substitute(
        title=html.escape(title), pack=_base64(pack), modules=json.dumps({"imports": imports})
    )
    return page.encode("utf-8", "replace")  # a file's name may hold what is not Unicode


def generated_modules(wasm: bytes) -> dict[str, str]:
    """The two modules that the web player imports besides its own sources."""
    shader = re.sub(r"\s*//.*|(?<=\n) +", "", HOST_SHADER)
    texts = {"wasm.js": _base64(zlib.compress(wasm, 9)), "shader.js": shader}
    return {name: f"export default {json.dumps(text)};\n" for name, text in texts.items()}


def _data_url(script: str) -> str:
    """A script as a data URL. It has no neighbors there, so its imports go by the import map."""
    script = re.sub(r'(from |import\()"\./', r'\1"motefx/', script)
    return f"data:text/javascript;base64,{_base64(script.encode())}"


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode("ascii")
