"""A full disk, a read-only folder or a kill in mid-write leaves the earlier files as they were."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from effects import burst, effect_of
from foreign import image_bytes

from motefx.engine import EffectError, limits, load

faulting = pytest.importorskip("faulting", reason="needs the resource limits of Unix")


def effect(root, name, color):
    """Its images fit on the full disk, and its text does not."""
    (root / f"{name}.png").write_bytes(image_bytes(color=color))
    layer = {"counters": burst(3), "look": {"sprite": {"image": f"{name}.png"}}}
    bake = {"frames": 16, "size": 8}
    effect_of(layer, description=name * 999, bake=bake).save(root / f"{name}.json")
    return root / f"{name}.json"


def contents(root):
    files = (path for way in faulting.WAYS for path in (root / way).iterdir())
    return {path.relative_to(root): path.read_bytes() for path in files}


@pytest.fixture
def root():
    """Unlike pytest's own folders, another user may read this one."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder).resolve()


@pytest.mark.parametrize("fault", ["full", "read-only", "kill"])
def test_a_fault_in_writing_loses_nothing(root, fault):
    faulting.write_all(effect(root, "old", "red"), root)
    effect(root, "new", "blue")
    before = contents(root)
    for way in faulting.WAYS:
        (root / way).chmod(0o555 if fault == "read-only" else 0o755)
    command = [sys.executable, faulting.__file__, fault, root]
    alone = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # threads do not survive a fork
    ran = subprocess.run(command, capture_output=True, text=True, timeout=120, env=alone)
    ending = "killed" if fault == "kill" else "refused"
    assert json.loads(ran.stdout or "0") == dict.fromkeys(faulting.WAYS, ending), ran.stderr
    after = contents(root)
    assert {path: after[path] for path in before} == before
    litter = [after[path] for path in after if path.suffix == ".tmp"]
    assert sum(len(part) == faulting.ROOM for part in litter) == (fault == "kill") * len(
        faulting.WAYS
    )
    assert fault == "kill" or not litter


def test_the_message_names_the_file_that_was_asked_for(tmp_path):
    with pytest.raises(OSError) as caught:
        effect_of({}).save(tmp_path / "gone" / "a.json")
    assert Path(caught.value.filename).name == "a.json"


KEYS = {"keys": [{"t": n / 256, "value": 1} for n in range(256)]}
EMBEDDED = "data:image/png;base64," + "A" * (limits.FILE_BYTES // 2)


@pytest.mark.parametrize(
    ("layer", "count", "message"),
    [
        ({"look": {"alpha": KEYS, "scale": KEYS}, "rate_curve": KEYS}, 90, "values"),
        ({"look": {"sprite": {"image": EMBEDDED}}}, 2, "32 MB"),
    ],
)
def test_a_save_never_leaves_a_file_too_large_to_open(tmp_path, layer, count, message):
    effect_of({}).save(tmp_path / "a.json")
    small = effect_of(layer)
    large = small.changed(emitters=[small.emitters[0].changed(name=str(n)) for n in range(count)])
    with pytest.raises(EffectError, match=message):
        large.save(tmp_path / "a.json")
    assert load(tmp_path / "a.json") == effect_of({})
