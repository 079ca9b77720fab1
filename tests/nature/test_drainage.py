import heapq

import numpy as np
import pytest

from assetgen import AssetgenError, Random, geometry, textures


def flooded(heights, outlets):
    """Each cell's lowest way out, by the priority flood: slow, and sharing no code with ours."""
    level = np.full(heights.shape, np.inf)
    queue = [(heights[at], at) for at in map(tuple, np.argwhere(outlets))]
    heapq.heapify(queue)
    while queue:
        height, (row, column) = heapq.heappop(queue)
        if level[row, column] == np.inf:
            level[row, column] = height
            for r in range(max(row - 1, 0), min(row + 2, len(heights))):
                for c in range(max(column - 1, 0), min(column + 2, heights.shape[1])):
                    heapq.heappush(queue, (max(height, heights[r, c]), (r, c)))
    return level


@pytest.mark.parametrize("seed", range(6))
def test_all_rain_leaves_and_lakes_fill_to_their_lowest_pass(seed):
    # Few distinct heights make flats and ties, as in elevation files of whole metres.
    heights = np.random.default_rng(seed).integers(0, 5 ** (1 + seed % 3), (19, 27)).astype("f4")
    streams = geometry.drainage(heights, 52)
    rim = np.pad(np.zeros((17, 25), bool), 1, constant_values=True)
    np.testing.assert_array_equal(streams.water_level, flooded(heights, rim))
    outlets = streams.receivers == np.arange(heights.size)
    assert rim.ravel()[outlets].all()
    assert streams.catchment.ravel()[outlets].sum() == heights.size * 4
    assert (np.diff(streams.course((3, -4))[:, 1]) <= 0).all()


def test_the_main_stream_runs_down_the_valley_to_the_sea():
    z, x = np.mgrid[-20:21, -30:31]
    streams = geometry.drainage(np.abs(x - 6) * 0.5 - z * 0.1 + 1, 60, sea_level=0)
    course = streams.course()
    assert course[-1] == pytest.approx((6, -0.1, 11))
    assert (course[-15:, 0] == 6).all()
    assert streams.flow[25, 36] > 0.9 > 0.6 > streams.flow[25, 2]
    with pytest.raises(AssetgenError, match="off the ground"):
        streams.course((0, 25))


def test_erosion_gathers_sheets_of_water_into_valleys():
    z, _ = np.mgrid[0:1:129j, 0:1:129j]
    slope = 30 * (1 - z)
    worn = geometry.erode(Random(1), slope, 100, 1)
    before, after = (geometry.drainage(each, 100) for each in (slope, worn))
    assert after.catchment.max() > 8 * before.catchment.max()
    assert (after.water_level - worn).max() < 0.05
    valleys, ridges = after.flow > 0.7, after.flow < 0.05
    assert after.slope[valleys].mean() < 0.7 * after.slope[ridges].mean()
    assert after.sediment[valleys].mean() > 3 * after.sediment[ridges].mean()
    np.testing.assert_array_equal(geometry.erode(Random(1), slope, 100, 0), slope.astype("f4"))


def test_a_larger_size_keeps_the_valleys():
    small, large = (textures.hills(Random(2), size=size) for size in (129, 257))
    assert np.abs(large[::2, ::2] - small).mean() < 0.025


@pytest.mark.slow
def test_a_path_passes_its_points_and_is_nearly_level_across():
    (path,) = geometry.Footpath.parse(" -8,0 0,0 0,0 8,0 9,7;", 2)
    assert path.mask(np.array([-8, 0, 9.0]), np.array([0, 0, 7.0])).min() > 0.98
    assert path.clear(np.zeros(2), np.zeros(2), np.array([0.9, 1.6])).tolist() == [0, 1]
    hillside = np.mgrid[-10:10:81j, -10:10:81j][0] * 0.4
    worn = path.levelled(hillside, 20)
    assert (worn[42, 20] - worn[38, 20]) == pytest.approx(0.1, abs=0.02)
    np.testing.assert_allclose(worn[:20], hillside[:20], atol=1e-6)


@pytest.mark.parametrize(
    "text", ["0,0", "0,0 0,0", "0 0 5 5", "0,0 nan,1", "0,0 40001,0", "0,0 1e308,0"]
)
def test_a_bad_path_is_refused(text):
    with pytest.raises(AssetgenError, match="path"):
        geometry.Footpath.parse(text)


def test_the_longest_path():
    (path,) = geometry.Footpath.parse("0,0 25000,0", width=1)
    assert path.line[-1].tolist() == [25_000, 0]
