"""A water normal map and its heights to a bundle, beside plain NumPy FFT + Pillow."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import assetgen
from assetgen.nature.water.waves import SEAS
from benchmarks import plain_water
from benchmarks.timing import compare, note, peak_bytes

MOST_GB = 1.5


def ours(out, preset, size, seed):
    settings = {"size": size, "preset": preset}
    assetgen.build("water_normal", seed=seed, settings=settings, out=out / f"{seed}", preview=False)


def plain(out, preset, size, seed, **png_options):
    sea = SEAS[preset]
    given = (sea.metres, sea.wind_speed, sea.fetch, sea.shortest, sea.strength)
    plain_water.build(out / f"plain{seed}", size, seed, given, **png_options)


def run():
    with tempfile.TemporaryDirectory() as scratch:
        for preset, size in (("ripples", 2048), ("ocean", 2048), ("ripples", 512)):
            job = (Path(scratch, f"{preset}{size}"), preset, size)
            title, target = f"{preset}, {size}x{size}", 10 if size == 2048 else None
            compare(title, partial(ours, *job), partial(plain, *job), "plain", target, rounds=3)
            files = (job[0].glob(pattern) for pattern in ("1/*/textures/*", "plain1/*"))
            sizes = (sum(file.stat().st_size for file in each) / 1e6 for each in files)
            note("  both PNGs", "{:.1f} MB, plain {:.1f} MB".format(*sizes))
            job = (job[0] / "fast", preset, size)
            fastest = partial(plain, *job, compress_level=1)
            compare(
                "  Pillow at its fastest level", partial(ours, *job), fastest, "plain", rounds=3
            )

    if sys.platform == "win32":
        note("peak memory", "not measured on Windows")
        return
    for job in (
        ("water_normal",),
        ("water_normal", "preset=ocean", "bits=16"),
        ("foam_mask",),
        ("caustics",),
        ("coverage_mask",),
        ("packed_masks",),
    ):
        peak = peak_bytes(*job, "size=8192") / 1e9
        verdict = "met" if peak < MOST_GB else "MISSED"
        note(f"8192 {' '.join(job)}", f"{peak:8.2f} GB peak  (target {MOST_GB} GB: {verdict})")
