"""A project with a recipe that builds in a moment, and that can be made to wait or to fail."""

from pathlib import Path

from assetgen import build_library

RECIPE = """
import os, time
from contextlib import suppress
from pathlib import Path
import numpy as np
import assetgen as ag
from _tones import DARKEST

def told(name):
    # Unlike exists(), lstat is not recorded, so the signal leaves the bundle up to date.
    with suppress(FileNotFoundError):
        return os.lstat(name)

@ag.recipe
def speck(rng: ag.Random, side: int = 16, image: ag.ImageFile = "") -> ag.Asset:
    while os.environ.get("SPECK_WAITS") == str(rng.seed) and not told("go"):
        Path("waiting").touch()
        time.sleep(0.02)
    if os.environ.get("SPECK_FAILS") == str(rng.seed):
        raise ValueError("unlucky")
    pixels = rng.stream("noise").uniform(DARKEST, 1, (side, side))
    return ag.Asset(ag.Texture(pixels, "mask", name="noise", tiles=False))
"""


def project(count=3, more="", file="pack/lib.toml"):
    file = Path(file)
    file.parent.mkdir(exist_ok=True)
    (file.parent / "speck.py").write_text(RECIPE)
    (file.parent / "_tones.py").write_text("DARKEST = 0.0\n")
    file.write_text(f'[[assets]]\nrecipe = "speck.py"\ncount = {count}\n{more}\n', "utf-8")
    return file


def run(file="pack/lib.toml", out="out", **options):
    return build_library(file, out, preview=False, jobs=1, **options)


def pending(file="pack/lib.toml", out="out"):
    return run(file, out, dry_run=True).pending


def bundles(out="out"):
    return sorted(path.parent.name for path in Path(out).glob("*/manifest.json"))


def texture(name, out="out"):
    return next(Path(out, name, "textures").glob("*.png"))
