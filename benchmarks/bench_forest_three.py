"""CPU time a frame of the forest in three.js, beside npm's @three.ez/instanced-mesh."""

import json
import shutil
import subprocess
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import assetgen
from assetgen.engines import three
from benchmarks.bench_forest import forest
from benchmarks.peers import HERE, install_node_peers
from benchmarks.timing import note, verdict

TREES, FRAMES, TARGET = 200_000, 600, 2


class Isolated(SimpleHTTPRequestHandler):
    def end_headers(self):
        # Without these the browser rounds its clock to a tenth of a millisecond.
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def handle_error(self, *_):
        """The module hangs up once it has a large field's ground."""


@assetgen.recipe
def woods() -> assetgen.Asset:
    """Oaks and pines."""
    return forest(TREES)


def write_site(site):
    assetgen.build(woods, out=site, engines="three", preview=False)
    (site / "module").mkdir()
    for name, data in three.shared_files().items():
        (site / "module" / name).write_bytes(data)
    shutil.copy(HERE / "forest_three.html", site)
    (site / "node_modules").symlink_to(HERE / "node_modules", target_is_directory=True)


def timed(site, chromium):
    with Server(("127.0.0.1", 0), partial(Isolated, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = f"http://127.0.0.1:{server.server_port}/forest_three.html?frames={FRAMES}"
        printed = subprocess.check_output(["node", HERE / "in_browser.mjs", chromium, page])
        server.shutdown()
    return json.loads(printed)


def run():
    chromium = shutil.which("chromium")
    if not (chromium and install_node_peers("@three.ez/instanced-mesh")):
        note("skipped", "it needs Node, npm and Chromium")
        return
    with tempfile.TemporaryDirectory() as site:
        write_site(Path(site))
        results = timed(site, chromium)
    for name, each in results.items():
        note(name, f"{each['ms']:8.2f} ms  {each['draws']} draws  {each['triangles']:,} triangles")
    ratio = results["peer"]["ms"] / results["ours"]["ms"]
    note("ratio", f"{ratio:8.1f}x{verdict(f'{TARGET}x', ratio >= TARGET)}")
