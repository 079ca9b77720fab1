"""Encoding 2048x2048 PNGs, beside OpenCV at its defaults, which favour speed."""

import cv2
import numpy as np

import assetgen
from assetgen.formats.png import encode_png
from benchmarks.timing import compare, note

MOST_SIZE = 1.05
IMAGES = (
    ("water normals, RGB", "water_normal", {}, 0),
    ("ocean normals, RGB", "water_normal", {"preset": "ocean"}, 0),
    ("water normals, 16-bit RGB", "water_normal", {"bits": 16}, 0),
    ("water heights, 16-bit grey", "water_normal", {}, 1),
    ("foam, grey", "foam_mask", {}, 0),
    ("coverage, grey", "coverage_mask", {}, 0),
    ("grass card, RGBA", "grass_card", {}, 0),
)


def measure(title, pixels):
    # OpenCV wants blue first. It gets that outside its time.
    channels = pixels.shape[2]
    swapped = np.ascontiguousarray(pixels[..., [2, 1, 0, 3][:channels]]) if channels > 2 else pixels
    png = encode_png(pixels)
    decoded = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)
    np.testing.assert_array_equal(np.atleast_3d(decoded), swapped)

    compare(
        title, lambda _: encode_png(pixels), lambda _: cv2.imencode(".png", swapped), "OpenCV", 3
    )
    ratio = len(png) / len(cv2.imencode(".png", swapped)[1])
    verdict = f"(target {MOST_SIZE}x: {'met' if ratio <= MOST_SIZE else 'MISSED'})"
    note("  size", f"{len(png) / 1e6:8.2f} MB  {ratio:.2f}x OpenCV's  {verdict}")


def run():
    cv2.setNumThreads(1)
    for title, recipe, settings, index in IMAGES:
        asset = assetgen.make(recipe, settings={"size": 2048, **settings})
        measure(title, asset.textures[index].pixels)
