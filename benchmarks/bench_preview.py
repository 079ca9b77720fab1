"""Previews of the stock recipes on this machine's GL device. There is no peer."""

import tempfile
import time
from pathlib import Path

import assetgen
from assetgen.authoring.discovery import STOCK, files_in
from benchmarks.timing import medians, note


def run():
    start = time.perf_counter()
    device = assetgen.doctor()
    note("device", f"{device.renderer} through {device.backend}")
    note("imports, context and first frame", f"{time.perf_counter() - start:.2f} s")
    with tempfile.TemporaryDirectory() as out:
        for name, file in files_in(STOCK).items():
            asset = assetgen.make(file)
            bare, still, whole = medians(
                lambda n, f=file: assetgen.build(f, out=Path(out, f"bare{n}"), preview=False),
                lambda n, a=asset: assetgen.render(a, Path(out, "still.png")),
                lambda n, f=file: assetgen.build(f, out=Path(out, f"whole{n}")),
                rounds=1 if device.software else 3,
            )
            note(
                name, f"no preview {bare:.3f} s, a still {still:.3f} s, with previews {whole:.2f} s"
            )
