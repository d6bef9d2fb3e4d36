"""Chromium as the reader of baked animations."""

import base64
import io
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

PEERS = Path(__file__).parents[1] / "peers"
CHROMIUM = shutil.which("chromium")
IS_INSTALLED = (
    CHROMIUM and shutil.which("node") and (PEERS / "node_modules/playwright-core").is_dir()
)
IS_USED = bool(IS_INSTALLED or os.environ.get("MOTEFX_NEEDS_CHROMIUM"))
"""The variable makes a missing browser a failure, where it would be a skip."""
needs_chromium = pytest.mark.skipif(
    not IS_USED, reason="needs chromium, node, and `npm install` in tests/peers"
)
TYPES = {"gif": "image/gif", "apng": "image/png", "webp": "image/webp"}


class Browser:
    """One Chromium for the whole run, started when it is first needed."""

    def __init__(self):
        self._process = None

    def decode(self, content, format_, with_pixels=False):
        """Each frame's milliseconds, and each frame's RGBA bytes if they are asked for."""
        assert IS_INSTALLED, "Chromium is needed, with node and `npm install` in tests/peers"
        if self._process is None:
            command = ["node", PEERS / "decode_animations.js", CHROMIUM]
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        request = {"type": TYPES[format_], "base64": base64.b64encode(content).decode()}
        print(
            json.dumps(request | {"withPixels": with_pixels}), file=self._process.stdin, flush=True
        )
        reply = json.loads(self._process.stdout.readline())
        assert "error" not in reply, reply["error"]
        return reply["durations"], reply["pixels"]

    def check(self, content, format_, frames, fps):
        """Chromium finds every frame that is stored, and plays them for frames / fps."""
        durations, _ = self.decode(content, format_)
        with Image.open(io.BytesIO(content)) as image:
            assert len(durations) == image.n_frames <= frames
        if len(durations) > 1:  # a still picture shows for ever
            rounding = 5 if format_ == "gif" else 0.5
            assert sum(durations) == pytest.approx(1000 * frames / fps, abs=rounding + 1e-6)
            assert min(durations) > 10

    def close(self):
        if self._process:
            self._process.communicate()
