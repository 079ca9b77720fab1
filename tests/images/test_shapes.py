"""The fast ways of painting ground, against slow and plain ones."""

import numpy as np
import pytest
from scipy import ndimage

from assetgen import Random, Texture
from assetgen.bakes.sampler import Sampler
from assetgen.images.painting import plates
from assetgen.images.painting.shapes import blurred, doubled, swell


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (3, 5), (9, 2)])
def test_plates_from_the_table_are_those_found_pixel_by_pixel(columns, rows, monkeypatch):
    warp = [swell(Random(4), name, 333, 3) * 1.2 for name in "xy"]
    fast = plates.plates(Random(1), columns, rows, warp)
    monkeypatch.setattr(plates, "_LEAST_PATCHES", np.inf)
    exact = plates.plates(Random(1), columns, rows, warp)
    assert fast.rim.min() >= 0 and not np.array_equal(fast.rim, exact.rim)
    assert np.mean(fast.level != exact.level) < 0.001
    assert np.mean(np.abs(fast.slope - exact.slope) > 1e-4) < 0.001
    near_an_edge = exact.rim < 0.03
    assert np.mean(np.abs(fast.rim - exact.rim)[near_an_edge] > 1e-3) < 0.002


@pytest.mark.parametrize(("size", "reach"), [(16, 6), (45, 1), (100, 7)])
def test_a_blur_is_two_boxes_that_wrap_round(size, reach):
    field = wanted = np.random.default_rng(size).random((size, size), np.float32)
    for _ in range(2):
        wanted = ndimage.uniform_filter(wanted, 2 * reach + 1, mode="wrap")
    assert np.allclose(blurred(field, reach / size), wanted, atol=1e-5)


def test_doubling_interpolates_between_texel_centres():
    field = np.random.default_rng(0).random((7, 7), np.float32)
    wanted = ndimage.zoom(field, 2, order=1, mode="grid-wrap", grid_mode=True)
    assert np.allclose(doubled(field), wanted, atol=1e-6)


@pytest.mark.parametrize(("use", "channels"), [("colour", 4), ("normal", 3), ("mask", 1)])
def test_texel_centres_read_the_same_alone_as_among_other_places(use, channels):
    pixels = np.random.default_rng(0).random((6, 10, channels))
    green = "down" if use == "normal" else "up"
    sampler = Sampler(Texture(pixels, use, bits=16, green=green), 0)
    centres = ((np.indices((10, 6)).reshape(2, -1) + 0.5) / [[10], [6]]).astype(np.float32)
    among = sampler(np.hstack([centres, np.float32([[0.31], [0.5]])]))
    assert np.allclose(sampler(centres), among[:, :-1], atol=1e-5)
