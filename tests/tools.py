"""Programs that only some tests need. A `pip`-only run skips those tests; CI fails instead."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


def program(name):
    return shutil.which(name) or missing(f"{name} is not installed")


@contextmanager
def serving(site, handler):
    """A web server for the folder, on loopback, and its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server, f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def node_package(name):
    """The folder of a package that `npm install --prefix tests` brings."""
    program("node")
    folder = ROOT / "tests" / "node_modules" / name
    return folder if folder.is_dir() else missing(f"{name} is missing: npm install --prefix tests")
