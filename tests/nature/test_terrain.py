import numpy as np
import pytest

from assetgen import AssetgenError, Material, Random, Water, geometry


def slope(**given):
    z, x = np.mgrid[-10:10:41j, -20:20:81j]
    return geometry.Terrain(Random(), 2 + 0.15 * x + 0.01 * z * z, 40, size=81, **given)


def test_height_is_read_from_the_mesh():
    land = slope(segments=40)
    x, y, z = land.model().parts[0].mesh.positions.T
    assert (np.ptp(x), np.ptp(z)) == pytest.approx((40, 20))
    np.testing.assert_allclose(land.height(x, z), y, atol=1e-5)
    assert land.height(10, 0) == pytest.approx(3.5, abs=1e-3)


def test_a_river_carves_the_ground_and_joins_the_lake():
    land = slope(segments=80)
    before = land.height(5, 0)
    land.add_river([(18, 0), (-18, 0)], breadth=2)
    assert land.height(5, 0) < before - 0.2
    water = land.model(water=Material(Water())).parts[-1].mesh
    assert water.positions[:, 1].min() == 0
    assert water.positions[:, 1].max() > 4
    with pytest.raises(AssetgenError, match="one river"):
        land.add_river()
