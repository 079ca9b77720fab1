import numpy as np
import pytest

from assetgen.bakes.raster import rasterise, signed_areas
from assetgen.meshes.grid import grid_triangles


def hits(corners, width, height):
    counts = np.zeros(width * height, int)
    for fragments in rasterise(corners, width, height):
        np.add.at(counts, fragments.pixel, 1)
    return counts.reshape(height, width)


@pytest.mark.parametrize("jitter", [0, 0.03])
@pytest.mark.parametrize("size", [(4, 4), (12, 20), (301, 257)])
def test_a_mesh_covers_each_pixel_once(size, jitter):
    rng = np.random.default_rng(1)
    points = np.stack(np.meshgrid(*[np.arange(-1, 10) / 8] * 2), -1).reshape(-1, 2)
    points += rng.uniform(-jitter, jitter, points.shape)
    triangles = rng.permuted(grid_triangles(10, 10), axis=1)
    assert (hits(points[triangles], *size) == 1).all()


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_testing_every_pixel(seed):
    corners = np.random.default_rng(seed).uniform(-0.3, 1.3, (40, 3, 2))
    centres = (np.stack(np.meshgrid(np.arange(150), np.arange(90)), -1) + 0.5) / (150, 90)
    edge, to = np.roll(corners, -1, axis=1) - corners, centres[:, :, None, None] - corners
    sides = edge[..., 0] * to[..., 1] - edge[..., 1] * to[..., 0]
    inside = (sides * signed_areas(corners)[:, None] > 0).all(axis=-1)
    assert (hits(corners, 150, 90) == inside.sum(axis=-1)).all()
    for fragments in rasterise(corners, 150, 90):
        expected = centres.reshape(-1, 2)[fragments.pixel].T
        assert np.abs(fragments.interpolated(corners) - expected).max() < 1e-5
        few = np.flatnonzero(fragments.pixel % 97 < 3)
        assert np.abs(fragments.among(few).interpolated(corners) - expected[:, few]).max() < 1e-5


def test_flat_and_outlying_triangles_cover_nothing():
    corners = np.array([[[0, 0], [0.5, 0.5], [1, 1]], [[2, 0], [3, 0], [2, 1]], [[0, 0]] * 3])
    assert not list(rasterise(corners, 8, 8))
    assert not list(rasterise(corners[:1], 8, 8))


def test_batches_stay_small_however_much_overlaps():
    corners = np.tile([[0, 0], [2, 0], [0, 2]], (20, 1, 1))
    sizes = [len(fragments) for fragments in rasterise(corners, 300, 300)]
    assert sum(sizes) == 20 * 300**2 and max(sizes) < 40_000
