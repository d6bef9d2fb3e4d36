"""Writes in a child process, under a real fault. Run as a script: FAULT FOLDER.

It prints how each way of writing ended. Each works in a folder of its name, within FOLDER.
"""

import json
import os
import resource
import signal
import sys
from pathlib import Path

from motefx.editor import baking
from motefx.editor.files.bundle import export_bundle
from motefx.editor.formats.converting import convert_file
from motefx.engine import EffectError, load

ROOM = 2000
"""Bytes that a file may hold on the full disk."""
_NOBODY = 65534


def _bake(source, output):
    effect = load(source)
    baking.write(baking.bake(effect, renderer="software"), output)


WAYS = {
    "save": lambda source, folder: load(source).save(folder / "a.json"),
    "export": lambda source, folder: export_bundle(load(source), folder / "a.json"),
    "bake": lambda source, folder: _bake(source, folder / "a.png"),
    "convert": lambda source, folder: convert_file(source, folder / "a.json", "motefx"),
    "plist": lambda source, folder: convert_file(source, folder / "a.plist", "plist"),
}


def write_all(source, root):
    for name, write in WAYS.items():
        (root / name).mkdir(exist_ok=True)
        write(source, root / name)


def _bring_on(fault):
    if fault == "read-only":
        if os.geteuid() == 0:  # who is never refused
            os.setuid(_NOBODY)
    else:
        # Past the limit, a write fails. Or the system kills the process, with part of it written.
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fault == "kill" else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (ROOM, ROOM))


def _ending(name, fault, root):
    if (child := os.fork()) == 0:
        status = 2
        try:
            _bring_on(fault)
            WAYS[name](root / "new.json", root / name)
            status = 0
        except (OSError, EffectError) as error:
            expected = "Permission denied" if fault == "read-only" else "File too large"
            status = 1 if expected in str(error) and str(root / name) in str(error) else 2
            print(name, error, file=sys.stderr, flush=True)
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return {0: "written", 1: "refused", -signal.SIGXFSZ: "killed"}.get(status, status)


if __name__ == "__main__":
    root = Path(sys.argv[2])
    (root / "warm").mkdir()
    write_all(root / "new.json", root / "warm")  # so that all is imported before the fault
    print(json.dumps({name: _ending(name, sys.argv[1], root) for name in WAYS}))
