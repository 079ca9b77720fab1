"""Files of format 1, which every later release must read. Never generate them again."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import assetgen as ag
from assetgen.asset.prototype import measures_of
from assetgen.library.index import read_index
from tests.bundle import samples


@pytest.fixture
def stored():
    return shutil.copytree(Path(__file__).parent / "format_1", Path("stored"))


def test_a_bundle_opens_whole(stored):
    assert ag.check(stored / "bundle").faults == []
    asset = ag.load_bundle(stored / "bundle")
    assert [(part.name, len(part.mesh.triangles)) for part in asset.parts] == [
        ("ground", 18),
        ("plant", 4),
        ("pool", 2),
        ("stone", 18),
        ("floor", 2),
    ]
    ground, plant, pool, stone, floor = (part.material for part in asset.parts)
    assert ground.surface.roughness == 0.2 and ground.normal_map.pixels.shape == (16, 16, 3)
    assert (plant.surface.alpha_clip, plant.wind.unison) == (0.3, 0.7)
    assert pool.surface.foam_amount == 0.25 and set(pool.maps) == {"foam", "caustics"}
    assert stone.surface.intensity == 0.4 and isinstance(floor.surface, ag.Grid)

    assert asset.parts[1].at == (2, 1, 0)
    sway, up = asset.parts[1].mesh.sway, np.array([0, 0, 0.5, 0.5, 1, 1])
    np.testing.assert_allclose(sway.weight, 0.9 * up, atol=1e-6)
    assert [len(part.mesh.triangles) for (part,) in asset.lods] == [2]
    assert len(asset.collider.triangles) == 2
    assert (asset.wind.speed, asset.wind_map.peak, asset.shot.eye) == (3, 65_535, (1, 4, 9))

    (grass,) = asset.scatters
    assert [len(part.mesh.triangles) for part in grass.all_parts] == [8, 2]
    assert grass.instances.chunk_starts.tolist() == [0, 5, 6, 12]
    chunks = np.rint(grass.instances.records["position"][:, 0] / 10)
    assert chunks.tolist() == [0] * 5 + [1] + [2] * 6


def test_a_built_library_opens_whole(stored):
    assert ag.check(stored / "pack").faults == []
    *masks, gusts = read_index(stored / "pack").assets
    assert len(masks) == 2
    for entry in masks:
        (mask,) = ag.load_bundle(stored / "pack" / entry.name).textures
        assert mask.pixels.mean() / 255 == pytest.approx(entry.parameters["coverage"], abs=0.01)
    assert ag.load_bundle(stored / "pack" / gusts.name).textures[0].pixels.shape[:2] == (16, 16)


def test_a_library_file_still_asks_for_the_same_assets(stored):
    def asked(folder):
        return [(e.name, e.recipe, e.seed, e.parameters) for e in read_index(folder).assets]

    ag.build_library(stored / "pack.toml", "again", preview=False, jobs=1)
    assert asked(Path("again")) == asked(stored / "pack")


@pytest.mark.slow
@pytest.mark.parametrize("with_records", [True, False])
def test_a_built_library_rebuilds_in_place(stored, with_records):
    pack, file = stored / "pack", stored / "pack.toml"
    shutil.copy(stored / "pack_state/index.html", pack)
    if with_records:
        shutil.copytree(stored / "pack_state/records", pack / ".assetgen-library/records")
    file.write_text(file.read_text("utf-8").replace("count = 2", "count = 1"), "utf-8")
    result = ag.build_library(file, pack, preview=False, jobs=1, prune=True)
    assert (result.built, result.replaced, ag.check(pack).faults) == (2, [], [])
    assert (pack / "moss_frequency-3_0008").exists() != with_records
    assert ag.build_library(file, pack, preview=False).unchanged == 2


def test_blades_are_found_so_that_a_field_still_thins(stored):
    assert ag.check(stored / "swaying").faults == []
    (grass,) = ag.load_bundle(stored / "swaying").scatters
    across = grass.all_parts[0].mesh.attributes["across"]
    np.testing.assert_allclose(across[:, 0], [-0.02, 0.02, -0.01, 0.01, 0], atol=1e-7)
    assert measures_of(grass).thins
    (cards,) = ag.load_bundle(stored / "bundle").scatters
    assert not measures_of(cards).thins


def assert_is_the_limb(mesh):
    np.testing.assert_allclose(mesh.sway.limb, mesh.positions - (0, 2, 0), atol=1e-6)
    np.testing.assert_allclose(mesh.sway.rise, 2, atol=1e-6)


def test_layered_wind_opens_and_windmap_keeps_it(stored):
    assert_is_the_limb(ag.load_bundle(stored / "swaying").parts[0].mesh)
    kept = ag.windmap(stored / "swaying/plant.glb", mode="keep", preview=False)
    assert kept.manifest.format == 2 and ag.check(kept.folder).faults == []
    (limb,) = (part.mesh for part in ag.load_bundle(kept.folder).parts if part.mesh.layered)
    assert_is_the_limb(limb)


@pytest.mark.parametrize("name", ["bundle", "swaying"])
def test_a_bundle_rebuilds_in_place(stored, name):
    asset = ag.load_bundle(stored / name)
    samples.save(stored / name, asset)
    samples.save(Path("fresh"), asset)
    assert samples.contents(stored / name) == samples.contents(Path("fresh"))
    assert ag.check(stored / name).faults == []
