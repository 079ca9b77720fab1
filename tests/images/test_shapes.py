"""The fast ways of painting ground, against slow and plain ones."""

import numpy as np
import pytest
from scipy import ndimage

from assetgen import Random, Texture
from assetgen.bakes.sampler import Sampler
from assetgen.images.filters.blur import blurred, doubled
from assetgen.images.filters.resample import Resampled
from assetgen.images.noise.fractal import noise
from assetgen.images.painting import plates
from assetgen.images.painting.shapes import Swell, numbers_in, scatter, swell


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


@pytest.mark.parametrize(
    ("size", "reach", "error"),
    [(17, 6, 1e-3), (45, 1, 1e-5), (100, 2, 1e-5), (99, 5, 0.08), (360, 30, 0.12)],
)
def test_a_blur_is_two_boxes_that_wrap_round_or_nearly_if_it_is_wide(size, reach, error):
    field = wanted = np.random.default_rng(size).random((size, size), np.float32)
    for _ in range(2):
        wanted = ndimage.uniform_filter(wanted, 2 * reach + 1, mode="wrap")
    assert np.std(blurred(field, reach / size) - wanted) < error * wanted.std()
    assert blurred(field, reach / size).mean() == pytest.approx(field.mean(), abs=1e-4)


@pytest.mark.parametrize(("size", "frequency"), [(17, 3), (250, 40), (1100, 4)])
def test_any_rows_of_a_swell_are_those_of_the_whole_noise(size, frequency):
    field = Swell(Random(2), "a", size, frequency, reach=3)
    pieces = np.vstack([field[top : top + 45] for top in range(0, size, 45)])
    wanted = noise(Random(2).child("a"), size, frequency=frequency, octaves=3) * 6 - 3
    assert np.allclose(pieces, wanted, atol=0.1)


def test_things_that_share_a_shape_keep_their_own_places_and_numbers():
    heights = scatter(Random(0), 800, 640, (0.005, 0.005), lambda x, y, _: 1 - x * x - y * y)
    assert (heights > 0).mean() == pytest.approx(640 * np.pi * 0.005**2, rel=0.06)
    assert len(np.unique(numbers_in(heights))) > 200


@pytest.mark.parametrize("shape", [(9, 7), (9, 30), (41, 7), (2, 3)])
def test_any_rows_of_a_resampled_field_keep_a_parabola(shape):
    def bowl(rows, columns):
        return np.linspace(-1, 2, rows)[:, None] ** 2 + np.linspace(0, 1, columns) ** 2

    field = Resampled(bowl(9, 7), shape)
    pieces = np.vstack([field[top : top + 4] for top in range(0, shape[0], 4)])
    assert np.allclose(pieces, bowl(*shape), atol=1e-5)


def test_doubling_interpolates_between_texel_centres():
    field = np.random.default_rng(0).random((7, 7), np.float32)
    wanted = ndimage.zoom(field, 2, order=1, mode="grid-wrap", grid_mode=True)
    assert np.allclose(doubled(field), wanted, atol=1e-6)


@pytest.mark.parametrize(("use", "channels"), [("colour", 4), ("normal", 3), ("mask", 1)])
def test_texel_centres_read_the_same_by_number_as_by_uv(use, channels):
    pixels = np.random.default_rng(0).random((6, 10, channels))
    green = "down" if use == "normal" else "up"
    sampler = Sampler(Texture(pixels, use, bits=16, green=green), 0)
    centres = ((np.indices((10, 6)).reshape(2, -1) + 0.5) / [[10], [6]]).astype(np.float32)
    numbers = np.arange(60).reshape(6, 10).T.ravel()
    assert np.allclose(sampler.texels(numbers), sampler(centres), atol=1e-5)
