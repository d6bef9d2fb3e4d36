"""The npm package, installed from its tarball into an empty project, and Chromium to run it."""

import json
import os
import runpy
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / "player" / "web" / "node_modules"
TESTS = ROOT / "tests" / "hosts" / "web"
CHROMIUM = shutil.which("chromium")
NO_DISPLAY = {"EGL_PLATFORM": "surfaceless"}
IS_INSTALLED = CHROMIUM and shutil.which("node") and TOOLS.is_dir()


def run(*command, cwd):
    words = [shutil.which(command[0]), *map(str, command[1:])]
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(folder):
    """Builds `folder`/web, and gives a project that has its tarball, the engines and Vite."""
    built = runpy.run_path(str(ROOT / "scripts" / "dist.py"))["build"]("web", folder)
    project = folder / "project"
    project.mkdir()
    (project / "package.json").write_text('{"private": true, "type": "module"}')
    tarball = run("npm", "pack", "--pack-destination", project, cwd=built).split()[-1]
    run("npm", "install", "--offline", "--no-audit", "--no-fund", f"./{tarball}", cwd=project)
    for name in "pixi.js", "phaser", "phaser3", "vite":
        (project / "node_modules" / name).symlink_to(TOOLS / name)
    return project


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")  # as a CDN does
        super().end_headers()


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


class Chromium:
    def __init__(self):
        command, pipe = ["node", TESTS / "driver.cjs", TOOLS, CHROMIUM], subprocess.PIPE
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, encoding="utf-8", env=os.environ | NO_DISPLAY
        )

    def drive(self, tab, code, **values):
        """Runs statements in Node, where `page` is Playwright's for the tab of that name.

        Any error that the page has logged or thrown meanwhile fails the test.
        """
        request = {"tab": tab, "code": code, "values": values}
        print(json.dumps(request), file=self._process.stdin, flush=True)
        reply = json.loads(self._process.stdout.readline())
        assert not reply["errors"], "\n".join(reply["errors"])
        return reply.get("result")

    def evaluate(self, tab, code, **values):
        """Runs statements in the page."""
        call = f"(async ({{{', '.join(values)}}}) => {{{code}}})({json.dumps(values)})"
        return self.drive(tab, "return page.evaluate(call)", call=call)

    def close(self):
        self._process.communicate()
