import numpy as np
import pytest

from assetgen import AssetgenError, Material, Random, Shot, Water, geometry, smoothstep
from assetgen.asset.sky import low_ground_of


def slope(**given):
    z, x = np.mgrid[-10:10:41j, -20:20:81j]
    return geometry.Terrain(Random(), 2 + 0.15 * x + 0.01 * z * z, 40, size=81, **given)


def test_height_is_read_from_the_mesh():
    land = slope(segments=40)
    x, y, z = land.model().parts[0].mesh.positions.T
    assert (np.ptp(x), np.ptp(z)) == pytest.approx((40, 20))
    np.testing.assert_allclose(land.height(x, z), y, atol=1e-5)
    assert land.height(10, 0) == pytest.approx(3.5, abs=1e-3)


@pytest.mark.parametrize("cover", ["sand", "snow"])
def test_pale_ground_is_mottled_in_its_own_hue(cover):
    material = slope().model(cover=cover, beach=0).parts[0].material
    assert material.surface.variation < 0.3
    red, green, _ = material.texture.pixels.T.astype(float)
    assert np.ptp(np.percentile(red / green, [15, 85])) < 0.04
    assert np.ptp(np.percentile(green, [15, 85])) > 5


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


def test_the_lake_stays_level_beside_a_waterfall():
    z = np.mgrid[-40:40:41j, -40:40:41j][0]
    land = geometry.Terrain(Random(), 19 * smoothstep(4, -4, z) - 3, 80, size=41, segments=40)
    land.add_river([(0, -38), (0, 30)], breadth=12, fall=9)
    x, y, _ = land.model(water=Material(Water())).parts[-1].mesh.positions.T
    assert y.max() > 12
    assert y[np.abs(x) > 11].max() == 0


@pytest.mark.parametrize("segments", [1, 7, 250])
def test_the_horizon_joins_the_rim_with_no_gap(segments):
    ground, hills = (part.mesh for part in slope(segments=segments).model(horizon=30).parts)
    assert (hills.face_vectors()[:, 1] > 0).all()
    whole = geometry.merge(ground, hills)
    points, corners = np.unique(whole.positions, axis=0, return_inverse=True)
    edges = np.sort(corners[whole.triangles][:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2))
    edges, uses = np.unique(edges, axis=0, return_counts=True)
    open_ends = np.abs(points[edges[uses == 1].ravel(), ::2]) / (20, 10)
    np.testing.assert_allclose(open_ends.max(axis=1), 6, rtol=1e-5)
    assert 15 < hills.positions[:, 1].max() <= 30


def test_mist_lies_on_the_ground_and_not_on_the_far_hills():
    land = slope(segments=8)
    model = land.model(horizon=30)
    nameless = model.replace(parts=[part.replace(name="") for part in model.parts])
    assert low_ground_of(nameless) == low_ground_of(land.model(walls=False)) < 1


def test_plants_peter_out_raggedly_before_the_far_hills():
    def growth(**given):
        maps = slope(segments=8).model(beach=0, **given).loose_textures
        return next(each for each in maps if each.name == "grass").pixels[..., 0]

    walled, fringed = growth(), growth(horizon=30)
    assert walled[0].min() > 0
    assert not fringed[[0, -1]].any() and not fringed[:, [0, -1]].any()
    assert np.ptp(fringed[2, 5:-5] / walled[2, 5:-5]) > 0.3
    np.testing.assert_array_equal(fringed[5:-5, 5:-5], walled[5:-5, 5:-5])


def test_mist_comes_up_to_a_stream_by_which_the_shot_stands():
    land = slope(segments=80)
    x, y, z = land.add_river([(18, 0), (-18, 0)], breadth=2).line[40]
    model = land.model(water=Material(Water()))
    by_it, far_above = (model.replace(shot=Shot((x, y + up, z), (0, 0, 0))) for up in (1.7, 30))
    assert low_ground_of(by_it) == pytest.approx(y, abs=0.5)
    assert low_ground_of(far_above) == low_ground_of(model) < y - 2


@pytest.mark.parametrize(
    ("given", "buried"), [({"season": "winter"}, True), ({}, False), ({"cover": "sand"}, False)]
)
def test_a_meadow_lies_under_a_terrains_snow(given, buried):
    layer = geometry.Layer("grass", "grass_strand", density=20, stored=False)
    near, *_ = geometry.plant(Random(), slope(segments=8).model(beach=0, **given), [layer])
    assert near.levels[0][0].material.surface.covered == buried


def test_the_far_hills_keep_their_turf_wherever_trees_may_stand():
    ground, hills = slope(segments=8).model(horizon=30, rock_slope=30).parts
    assert ground.material.surface.cliff_slope == 30
    assert hills.material.surface.cliff_slope > geometry.Layer("a", "tree", count=1).slope[1]
