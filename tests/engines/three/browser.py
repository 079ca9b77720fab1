"""One Chromium, and a site that holds three.js, our module and the tests' bundles."""

import base64
import io
import json
import shutil
import subprocess
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from urllib.parse import quote

import numpy as np
from PIL import Image

from assetgen.engines import three
from tests.tools import node_package, program, serving

HERE = Path(__file__).parent


class Quiet(SimpleHTTPRequestHandler):
    def handle(self):
        # The module hangs up once it has a large field's ground.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


class Browser:
    def __init__(self, site, address, driver):
        self.site, self.address, self._driver = site, address, driver
        self.requests = []
        """Made for the last call."""

    def url(self, path):
        return f"{self.address}/{quote(path.relative_to(self.site).as_posix())}"

    def run(self, script, data):
        """The result of a function body, which sees what harness.js has set up from `data`."""
        return self._ask(url=f"{self.address}/harness.html", script=script, data=data)

    def visit(self, page, *steps, **options):
        """What each "read" and "look" among the steps saw. drive.cjs has the steps and options."""
        url = page if isinstance(page, str) else self.url(page)
        seen = self._ask(**{"url": url, "steps": steps, "webgl": True} | options)
        kinds = [action for action, *_ in steps if action in ("read", "look")]
        pairs = zip(kinds, seen, strict=True)
        return [decoded(each) if kind == "look" else each for kind, each in pairs]

    def _ask(self, failing=False, **request):
        print(json.dumps(request), file=self._driver.stdin, flush=True)
        reply = json.loads(self._driver.stdout.readline())
        self.requests = reply["requests"]
        assert reply["result"] if failing else not reply["errors"], "\n".join(reply["errors"])
        return reply["result"]


def decoded(png):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")).astype(float)


@contextmanager
def browsing(site):
    node_package("playwright-core")
    command = [program("node"), HERE / "drive.cjs", program("chromium")]
    for folder in ("node_modules", "module"):
        (site / folder).mkdir()
    (site / "node_modules/three").symlink_to(node_package("three"), target_is_directory=True)
    for name in ("harness.html", "harness.js"):
        shutil.copy(HERE / name, site)
    for name, data in three.shared_files().items():
        (site / "module" / name).write_bytes(data)
    with (
        serving(site, Quiet) as (_, address),
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node,
    ):
        yield Browser(site, address, node)
