import numpy as np
import pytest
from PIL import Image

from assetgen import AssetgenError, geometry, make


def terrain(seed=0, **given):
    asset = make("terrain", seed=seed, settings={"size": 129, "segments": 32} | given)
    maps = {each.name: each.pixels[..., 0] / each.peak for each in asset.loose_textures}
    return asset, maps


def test_the_ground_is_the_height_map():
    asset, maps = terrain()
    x, y, z = asset.parts[0].mesh.positions.reshape(33, 33, 3).transpose(2, 0, 1)
    np.testing.assert_allclose(y, (maps["height"][::4, ::4] - 0.12) * 13, atol=2e-4)
    np.testing.assert_allclose([x, z], np.meshgrid(*[np.linspace(-30, 30, 33)] * 2), atol=1e-5)
    assert (asset.parts[0].mesh.face_vectors()[:, 1] > 0).all()


def test_the_skirt_faces_outward():
    mesh = terrain()[0].parts[1].mesh
    assert ((mesh.normals * mesh.positions).sum(axis=1) > 29).all()


@pytest.mark.parametrize("seed", range(3))
def test_grass_keeps_off_rock_sand_and_water(seed):
    asset, maps = terrain(seed)
    y, degrees = (maps["height"] - 0.12) * 13, maps["slope"] * 90
    assert 0.03 < (y < 0).mean() < 0.25
    assert maps["grass"][(y < 0.2) | (degrees > 58)].max() == 0
    assert maps["grass"][(y > 1.5) & (degrees < 15)].min() > 0.5
    assert maps["shore"][np.abs(y) < 0.05].min() > 0.9
    assert maps["shore"][np.abs(y) > 0.7].max() == 0
    red, green, _ = asset.textures[0].pixels[maps["grass"] > 0.9].mean(axis=0)
    assert green > 1.1 * red


def test_without_a_basin_all_is_land():
    asset, maps = terrain(basin=0)
    assert asset.parts[0].mesh.positions[:, 1].min() > 0
    assert maps["shore"].max() == 0


def test_a_users_16_bit_heights_are_kept():
    heights = np.random.default_rng(0).integers(0, 65536, (65, 129), np.uint16)
    Image.fromarray(heights).save("h.png")
    asset, maps = terrain(heightmap="h.png", segments=128, water_level=0)
    np.testing.assert_array_equal(maps["height"], heights / 65535)
    positions = asset.parts[0].mesh.positions
    np.testing.assert_allclose(positions[:, 1], heights.ravel() / 65535 * 13, atol=1e-5)
    assert np.ptp(positions, axis=0)[::2].tolist() == [60, 30]


def test_an_8_bit_ramp_has_one_slope_and_no_terraces():
    Image.fromarray(np.tile(np.linspace(0, 51, 129).round().astype(np.uint8), (129, 1))).save(
        "h.png"
    )
    _, maps = terrain(heightmap="h.png", width=10, height=50)
    assert maps["slope"][:, 8:-8] * 90 == pytest.approx(45, abs=3)


@pytest.mark.parametrize("segments", [1, 7])
def test_the_ground_has_the_quads_asked_for(segments):
    asset, _ = terrain(segments=segments, size=16)
    assert len(asset.parts[0].mesh.triangles) == 2 * segments**2


def test_a_spike_is_refused():
    with pytest.raises(AssetgenError, match="ten times width"):
        terrain(width=1, height=10.1)


def test_a_heightfields_normals_follow_its_slope():
    mesh = geometry.heightfield([[0, 2], [3, 5]], 2, 3)
    np.testing.assert_allclose(mesh.normals, [np.array([-1, 1, -1]) / 3**0.5] * 4, atol=1e-6)
    with pytest.raises(AssetgenError, match="2 x 2"):
        geometry.heightfield([[0, 1]], 1, 1)
