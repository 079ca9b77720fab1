"""A small still of every stock recipe, on the software rasteriser, and how two are compared."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

from assetgen import AssetgenError, doctor, render
from assetgen.core.arrays import Array
from assetgen.renderer import egl
from manual import ROOT
from manual.tables import RECIPES

REFERENCES = ROOT / "tests" / "screenshots"
SIZE, TIME = (256, 144), 1.0
# Its plants take half a minute, and the other scenes show the like.
_QUICKER = {"valley": {"woods": 0, "size": 512}}
# Rasterisers disagree on single pixels at edges, so means of blocks are compared, in levels of 255.
# Mesa 22.3 and 25.0 differ by up to 2.2 in a block, and 0.02 on average.
_BLOCK, _MOST_IN_A_BLOCK, _MOST_ON_AVERAGE = 4, 10.0, 1.0


class NoSoftwareGL(AssetgenError):
    pass


def update() -> None:
    take(REFERENCES)


def take(folder: Path) -> None:
    """In a new process, since this one may have its context on a GPU."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        process.submit(_take_in_software, folder).result()


def _take_in_software(folder: Path) -> None:
    for index, software in egl.working_devices():
        if software:
            os.environ["EGL_DEVICE_ID"] = str(index)
    if not (device := doctor()).software:
        raise NoSoftwareGL(f"Screenshots need Mesa's software renderer, not {device.renderer}.")
    for name, recipe in RECIPES.items():
        render(recipe, folder / f"{name}.png", size=SIZE, time=TIME, settings=_QUICKER.get(name))


def mismatch(reference: Path, taken: Path, difference: Path) -> str:
    """Empty if they match. If not, `difference` shows both, and where they differ."""
    expected, seen = _pixels(reference), _pixels(taken)
    height, width, _ = seen.shape
    blocks = (seen - expected).reshape(height // _BLOCK, _BLOCK, width // _BLOCK, _BLOCK, 3)
    off = np.abs(blocks.mean((1, 3))).max(-1)
    if off.max() <= _MOST_IN_A_BLOCK and off.mean() <= _MOST_ON_AVERAGE:
        return ""
    panels = np.hstack([expected, seen, (4 * np.abs(seen - expected)).clip(0, 255)])
    difference.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(panels.astype(np.uint8)).save(difference)
    return (
        f"{taken.stem} is off by up to {off.max():.0f} of 255, and {off.mean():.1f} on average. "
        f"See {difference}. If the change is meant, run `invoke docs`."
    )


def _pixels(file: Path) -> Array:
    with Image.open(file) as picture:
        return np.asarray(picture.convert("RGB"), np.float32)
