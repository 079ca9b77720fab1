"""Files of format 2, which every later release must read. Never generate them again."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import assetgen as ag
from assetgen.library.index import read_index
from tests.bundle import samples


@pytest.fixture
def stored():
    return shutil.copytree(Path(__file__).parent / "format_2", Path("stored"))


def test_a_bundle_opens_whole(stored):
    assert ag.check(stored / "bundle").faults == []
    asset = ag.load_bundle(stored / "bundle")
    limb, pool = asset.parts
    np.testing.assert_allclose(limb.mesh.sway.limb, limb.mesh.positions - (0, 2, 0), atol=1e-6)
    np.testing.assert_allclose(limb.mesh.sway.rise, 2)
    bark = limb.material
    assert [effect.group for effect in bark.effects] == ["plain", "bands", "wind"]
    assert (bark.surface.roughness, bark.wind.lean) == (0.4, 0.3)
    assert bark.texture.pixels.ravel().tolist() == [*range(0, 240, 5)]
    assert asset.lods[0][0].material is bark

    rows = {name: values[0].tolist() for name, values in pool.mesh.attributes.items()}
    assert rows == {"flow": [1, 2], "custom": [3, 4], "tint": [1.25] * 3}
    (blade,) = asset.scatters[0].all_parts
    across = blade.mesh.attributes["across"]
    np.testing.assert_allclose(across[:, 0], [-0.02, 0.02, -0.01, 0.01, 0], atol=1e-7)
    np.testing.assert_allclose(blade.mesh.sway.curl, [(0.1, 0.2)] * 5)


def test_a_bundle_rebuilds_in_place(stored):
    samples.save(stored / "bundle", ag.load_bundle(stored / "bundle"))
    assert ag.check(stored / "bundle").faults == []


def test_a_built_library_opens_whole(stored):
    assert ag.check(stored / "pack").faults == []
    *masks, gusts = read_index(stored / "pack").assets
    assert (len(masks), gusts.recipe) == (2, "wind_noise")
    for entry in masks:
        (mask,) = ag.load_bundle(stored / "pack" / entry.name).textures
        assert mask.pixels.mean() / 255 == pytest.approx(entry.parameters["coverage"], abs=0.01)
