import numpy as np
import pytest

import assetgen as ag
from assetgen import geometry
from assetgen.bundle.manifest import Origin
from assetgen.bundle.pack import pack

ORIGIN = Origin(recipe="yard", seed=0, parameters={}, effects={})


def _yard():
    crate = ag.Part(geometry.box(1, 2, 1), ag.Material(name="Crate"))
    lid = ag.Part(geometry.box(1, 0.1, 1), ag.Material(ag.Plain(tint="#ff0000"), name="crate"))
    land = geometry.Land(ag.Random(1), lambda x, z: 0.1 * x, reach=20, segments=4)
    model = ag.Asset(crate, lid, collider=geometry.collider_of(crate))
    ground = land.painted("#446622")
    crates = land.stand("crates", model, (10, 0, 2, 0), (-5, 3, 1, 90))
    return ag.Asset(*ground.parts, crates, collider=ground.collider)


def _stored(asset, folder):
    packed = pack(asset, "yard", ORIGIN)
    for name in packed.files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(packed.read(name))
    (folder / "manifest.json").write_bytes(packed.manifest.encode())
    return packed


def test_a_bundle_keeps_the_colliders_of_its_ground_and_its_copies(tmp_path):
    yard = _yard()
    (field,) = _stored(yard, tmp_path).runtime.fields
    loaded = ag.load_bundle(tmp_path)
    assert np.ptp(field.collider.positions, axis=0).tolist() == [1, 2, 1]
    assert np.array_equal(loaded.scatters[0].collider.positions, field.collider.positions)
    assert np.array_equal(loaded.collider.positions, yard.parts[0].mesh.positions)


def test_merged_copies_stay_solid():
    yard = _yard()
    foot = yard.scatters[0].instances.records["position"][0, 1]
    merged = geometry.merge_scatters(yard).collider
    assert merged.positions[:, 1].max() == pytest.approx(foot + 2 * 2)


def test_a_kit_is_solid_where_its_pieces_stand():
    piece = ag.Part(geometry.box(1, 1, 1), name="cube", at=(5, 0, 0))
    assert geometry.collider_of(piece).positions[:, 0].min() == 5


def test_materials_have_the_names_that_the_recipe_gave_and_no_two_share_one(tmp_path):
    packed = _stored(_yard(), tmp_path)
    titles = [each.title for each in packed.runtime.materials.values()]
    assert titles == ["Crate", "crate_2", "ground"]
    assert "crates_LOD0_Crate" in packed.manifest.scatters[0].levels[0].materials
    assert {each.name for each in ag.load_bundle(tmp_path).materials} == {"", "Crate", "crate"}


def test_a_material_name_cannot_be_a_path():
    with pytest.raises(ag.AssetgenError, match="cannot name a material"):
        ag.Material(name="../bark")
