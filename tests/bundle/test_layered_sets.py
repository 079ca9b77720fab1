"""Layered wind data survives editing and a trip through a bundle."""

from dataclasses import replace

import numpy as np
import pytest

from assetgen import Asset, AssetgenError, Coverage, Foliage, Plain, check, geometry, load_bundle
from tests.bundle.samples import save
from tests.bundle.test_validator import assert_valid
from tests.effects.layered_plant import blowing, plant


def bases(mesh):
    return mesh.positions - mesh.sway.stem - mesh.sway.limb


@pytest.mark.parametrize("windmap_set", [1, 2])
@pytest.mark.parametrize("surface", [Plain(), Coverage(), Foliage(flip_back_faces=False)])
def test_a_bundle_keeps_the_layers(tmp_path, surface, windmap_set):
    part = blowing(surface=surface, trunk_sway=0.7)
    folder = save(tmp_path / "plant", Asset(part), windmap_set=windmap_set)
    (loaded,) = load_bundle(folder).parts
    np.testing.assert_array_equal(loaded.mesh.sway.packed(), part.mesh.sway.packed())
    assert loaded.material.wind == part.material.wind
    assert_valid(folder)


def test_a_crown_needs_no_anchor_of_its_own(tmp_path):
    mesh = plant()
    mesh.sway = replace(mesh.sway, weight=0.5 + mesh.sway.weight / 2)
    assert check(save(tmp_path / "crown", Asset(blowing(mesh)))).faults == []


def test_transform_and_merge_carry_the_layers():
    poses = geometry.poses(at=[(5, 1, 0)], turn=70, scale=2)
    grass = geometry.blades(geometry.strands())
    merged = geometry.merge(geometry.transform(plant(), poses), grass)
    count = len(plant().positions)
    expected = bases(plant()) @ poses[0, :3, :3].T + poses[0, :3, 3]
    np.testing.assert_allclose(bases(merged)[:count], expected, atol=1e-5)
    np.testing.assert_allclose(merged.sway.rise[:count], expected[:, 1] - 1, atol=1e-5)
    assert not merged.sway.limb[count:].any() and not merged.sway.rise[count:].any()


def test_a_limb_needs_its_rise():
    with pytest.raises(AssetgenError, match="rise"):
        replace(plant().sway, rise=None)
