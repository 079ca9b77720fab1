"""A grass card to a bundle without preview, beside plain Pillow + scipy + trimesh."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import assetgen
from benchmarks import plain_card
from benchmarks.timing import compare, medians, note, verdict


def ours(out, size, strands, seed):
    settings = {"size": size, "strands": strands}
    assetgen.build("grass_card", seed=seed, settings=settings, out=out / f"{seed}", preview=False)


def plain(out, size, strands, seed):
    plain_card.build(out / f"plain{seed}", size, strands, seed)


def python(*arguments):
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def run():
    with tempfile.TemporaryDirectory() as scratch:
        for size, strands in ((1024, 70), (256, 70), (1024, 400), (4096, 70)):
            job = (Path(scratch, f"{size}-{strands}"), size, strands)
            compare(
                f"API, {size}x{size}, {strands} blades",
                partial(ours, *job),
                partial(plain, *job),
                "plain",
                target={(1024, 70): 3, (256, 70): 2}.get((size, strands)),
                rounds=3 if size > 1024 else 15,
            )
        out = Path(scratch, "cold")
        build = ("-m", "assetgen", "build", "grass_card", "--no-preview")
        compare(
            "cold command, 1024x1024, 70 blades",
            lambda seed: python(*build, "--seed", seed, "--out", out / f"{seed}"),
            lambda seed: python(plain_card.__file__, out / f"plain{seed}", 1024, 70, seed),
            "plain",
            target=3,
        )
        whole, imports = medians(
            lambda seed: python(*build, "--out", out / f"again{seed}"),
            lambda _: python("-c", "import invoke, numpy, PIL.Image"),
        )
        times = whole / imports
        met = verdict("2x at most", times <= 2)
        note(
            "  over importing invoke, NumPy, Pillow", f"{times:8.2f}x {imports * 1000:.0f} ms{met}"
        )
        files = (out / "1/grass_card/textures/grass_card.png", out / "plain1/textures/card.png")
        note(
            "PNG size",
            "{:.0f} kB, plain {:.0f} kB".format(*(f.stat().st_size / 1e3 for f in files)),
        )
