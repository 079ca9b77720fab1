import numpy as np
import pytest
from PIL import Image

from assetgen import (
    AssetgenError,
    Material,
    Water,
    build,
    geometry,
    load_bundle,
    load_heights,
    make,
)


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
    assert (maps["grass"][(y > 1.5) & (degrees < 15)] > 0.5).mean() > 0.9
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


def test_the_lake_is_water_that_ends_under_its_banks():
    asset, _ = terrain()
    ground, _, water = (part.mesh.positions for part in asset.parts)
    assert isinstance(asset.parts[2].material.surface, Water) and not water[:, 1].any()
    covered = {tuple(each) for each in water[:, ::2]}
    assert {tuple(each) for each in ground[ground[:, 1] < 0, ::2]} < covered
    assert len(covered) < len(ground) / 3
    assert len(terrain(water="none")[0].parts) == len(terrain(basin=0)[0].parts) == 2


def test_a_crater_fills_to_just_below_its_lowest_pass():
    z, x = np.mgrid[-1:1:41j, -1:1:41j]
    crater = 1 + 10 * np.exp(-((np.hypot(x, z) - 0.6) ** 2) * 20) * (1 - 0.3 * x)
    assert geometry.lakes(crater, 20, 20) is None
    level = geometry.lakes(crater, 20, 20, basins=True).positions[:, 1]
    assert level == pytest.approx(1 + 8.2 - 0.12, abs=0.1)


@pytest.mark.parametrize(("rows", "columns", "quads"), [(33, 33, 16), (24, 38, 11), (3, 8, 2)])
def test_tiles_at_any_lods_leave_no_crack(rows, columns, quads):
    chance = np.random.default_rng(0)
    heights, extent = chance.random((rows, columns)), (columns - 1, rows - 1)
    levels = geometry.ground_tiles(heights, *extent, Material(), quads)
    whole = geometry.heightfield(heights, *extent)
    for _ in range(4):
        mesh = geometry.merge(
            *(each[chance.integers(4)].mesh for each in zip(*levels, strict=True))
        )
        column, row = np.rint(mesh.uvs * extent).astype(int).T
        numbers = row * columns + column
        np.testing.assert_array_equal(mesh.normals, whole.normals[numbers])
        corners = numbers[mesh.triangles]
        edges = np.sort(np.stack([corners, np.roll(corners, 1, axis=1)], -1).reshape(-1, 2))
        open_edges = (np.unique(edges, axis=0, return_counts=True)[1] == 1).sum()
        assert open_edges == 2 * sum(extent)
        assert mesh.face_vectors()[:, 1].min() > 0
    counts = [len(level[0].mesh.triangles) for level in levels]
    assert quads < 16 or counts[-1] < counts[0] / 6


@pytest.mark.parametrize("pixels", [49, 129])
def test_patches_built_apart_meet_in_shape_light_and_colour(pixels):
    z, x = np.mgrid[0 : 1 : pixels * 1j, 0 : 2 : (2 * pixels - 1) * 1j]
    land = np.rint((0.5 + 0.15 * np.cos(7 * x) + 0.2 * np.sin(5 * z + x)) * 65535).astype("u2")
    edges = []
    for half, edge in ((land[:, :pixels], -1), (land[:, pixels - 1 :], 0)):
        Image.fromarray(half).save(f"{edge}.png")
        ground = terrain(heightmap=f"{edge}.png", segments=128)[0].parts[0]
        mesh, material = ground.mesh, ground.material
        tables = mesh.positions[:, 1], mesh.normals, material.texture.pixels
        tables += material.maps["splat"].pixels, material.normal_map.pixels
        edges.append([each.reshape(129, 129, -1)[:, edge].astype(float) for each in tables])
    gaps = [np.abs(west - east).max() for west, east in zip(*edges, strict=True)]
    assert gaps[0] < 1e-5 and np.degrees(gaps[1]) < 0.5 and max(gaps[2:]) <= 3


def test_real_metres_keep_their_real_shape():
    Image.fromarray(np.tile(np.linspace(640, 790, 33, dtype="f4"), (17, 1))).save("h.tif")
    with pytest.raises(AssetgenError, match=r"640 to 790 m.*Set width"):
        terrain(heightmap="h.tif")
    positions = terrain(heightmap="h.tif", width=900)[0].parts[0].mesh.positions
    np.testing.assert_allclose(positions[:, 1], 715 + positions[:, 0] / 6, atol=0.01)
    stretched = terrain(heightmap="h.tif", width=90, height=20, water_level=0)[0]
    assert np.ptp(stretched.parts[0].mesh.positions, axis=0) == pytest.approx((90, 20, 45))


@pytest.mark.parametrize("kind", ["r16", "exr"])
def test_heights_are_written_for_engines(kind):
    settings = {"size": 33, "segments": 32, "height_file": kind}
    folder = build("terrain", settings=settings, preview=False).folder
    file = load_heights(folder / "textures" / f"terrain_height.{kind}")
    metres = file.heights if kind == "exr" else (file.heights - 0.12) * 13
    asset = load_bundle(folder)
    np.testing.assert_allclose(metres.ravel(), asset.parts[0].mesh.positions[:, 1], atol=1e-3)
    assert asset.loose_textures[0].copy.metres == pytest.approx((-1.56, 11.44))


def test_grass_keeps_off_a_path():
    _, maps = terrain(paths="-25,24 25,24", path_width=2)
    row = round((24 + 30) / 60 * 128)
    assert maps["path"][row, 20:108].min() > 0.95 and not maps["path"][: row - 6].any()
    assert not maps["grass"][row - 1 : row + 2, 20:108].any()
