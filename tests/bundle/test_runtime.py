"""The runtime description agrees with the files, and each image is stored once."""

from pathlib import Path

import numpy as np
import pytest

import assetgen as ag
from assetgen import Asset, AssetgenError, Material, Part, Plain, Texture
from assetgen.asset import detail
from assetgen.commands import own_model
from assetgen.formats.contents import joined
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.transforms import decode_transforms
from tests.bundle import samples
from tests.effects.layered_plant import plant


def assert_agrees(packed):
    runtime = packed.runtime
    levels = [*runtime.levels, *(level for field in runtime.fields for level in field.levels)]
    assert levels
    for level in levels:
        document = GlbReader.decode(packed.read(level.model.file)).document
        for node in level.nodes:
            stored = document["nodes"][node.index]
            assert (stored["name"], stored["mesh"]) == (node.name, node.mesh)
            assert node.matrix[:3, 3] == pytest.approx(stored.get("translation", (0, 0, 0)))
            for place, primitive in enumerate(document["meshes"][node.mesh]["primitives"]):
                material = runtime.materials[node.materials[place]]
                entry = document["materials"][primitive["material"]]
                assert entry["name"] in material.names
                assert material.culls != entry.get("doubleSided", False)
                sets = sum(key.startswith("TEXCOORD") for key in primitive["attributes"])
                assert sets == material.data_sets + (material.windmap_set if sets > 1 else 1)


@pytest.mark.parametrize("asset", [samples.mixed, samples.kit, samples.field])
@pytest.mark.parametrize("windmap_set", [1, 2])
def test_nodes_and_materials_are_those_of_the_files(asset, windmap_set):
    assert_agrees(samples.packed(asset(), windmap_set=windmap_set))


def test_so_are_those_of_a_users_model(tmp_path, monkeypatch):
    seen, written = [], own_model.written
    monkeypatch.setattr(
        own_model, "written", lambda *given: seen.append(given[1]) or written(*given)
    )
    ag.windmap(samples.save(tmp_path / "kit", samples.kit()) / "plant.glb", preview=False)
    assert_agrees(*seen)


def test_a_fields_chunks_ground_and_instance_bytes():
    packed = samples.packed(samples.field())
    runtime = packed.runtime
    for field in runtime.fields:
        stored = decode_transforms(packed.read(field.entry.file))
        np.testing.assert_array_equal(field.instances.chunk_starts, stored.instances.chunk_starts)
        np.testing.assert_allclose(field.chunk_bounds, stored.bounds, atol=1e-4)
    ground, whole = (
        GlbReader.decode(d) for d in (joined(runtime.ground()), packed.read("plant.glb"))
    )
    assert [node["name"] for node in ground.document["nodes"]] == ["ground"]
    assert whole.buffer[: -runtime.instance_bytes] == ground.buffer
    bare = samples.packed(samples.field(ground=False)).runtime
    assert (bare.levels, bare.groups, bare.ground) == ([], [], None)


def test_nodes_that_every_level_has_change_level_alone():
    groups = samples.packed(ag.geometry.merge_scatters(samples.field(False))).runtime.groups
    assert len(groups) == 4
    for group in groups:
        assert len({node.name for level in group.levels for node in level}) == 1
        assert group.bounds.mean(axis=0) == pytest.approx(group.centre)
    (whole,) = samples.packed(samples.kit()).runtime.groups
    assert [len(level) for level in whole.levels] == [2, 1, 1]


@pytest.mark.parametrize(("rows", "pixels"), [(400, 120), (1080, 200), (2160, 200)])
def test_levels_change_at_a_size_on_screen(rows, pixels):
    size, lens = 10, 0.7
    distance = detail.detail_distance(size, lens, rows)
    for level in (1, 2, 3):
        start = detail.lod_start(level, distance)
        assert size / (start * lens) * rows == pytest.approx(pixels / 2 ** (level - 0.5))
        found = [detail.lod_level(start * factor, distance, 4) for factor in (0.99, 1.01)]
        assert found == [level - 1, level]


def keys(*parts):
    return [*samples.packed(Asset(*parts)).runtime.materials]


def test_each_vertex_layout_of_a_material_has_its_own_key(tmp_path):
    material = Material(wind=ag.Wind())
    parts = [Part(mesh, material) for mesh in (samples.strip(), plant())]
    assert len(keys(*parts)) == 2
    assert len(ag.load_bundle(samples.save(tmp_path, Asset(*parts))).materials) == 1


def test_a_new_control_changes_no_key_until_it_is_set():
    class Later(Plain, frozen=True, kw_only=True):
        wetness: float = 0.0

    def key(surface):
        return keys(Part(samples.strip(), Material(surface)))

    assert key(Later(roughness=0.3)) == key(Plain(roughness=0.3))
    assert key(Later(wetness=0.5)) != key(Later())


@pytest.mark.parametrize("asset", [samples.kit, samples.field])
def test_only_the_main_glb_holds_a_second_copy_of_an_image(asset):
    packed = samples.packed(asset())
    files = {name: packed.read(name) for name in packed.files}
    for entry in packed.manifest.textures.values():
        holders = {name for name, data in files.items() if files[entry.file] in data}
        assert holders == {entry.file, "plant.glb"}


def test_equal_images_share_a_file_but_a_loose_one_keeps_its_own(tmp_path):
    parts = [
        Part(
            samples.strip(), Material(Plain(roughness=n / 4), Texture(samples.pixels(), name=name))
        )
        for n, name in enumerate("ab")
    ]
    samples.save(tmp_path, Asset(*parts, Texture(samples.pixels(), name="loose")))
    assert {file.stem for file in tmp_path.glob("textures/*")} == {"plant_a", "plant_loose"}
    loaded = ag.load_bundle(tmp_path)
    assert [each.name for each in loaded.textures] == ["a", "loose"]
    assert all(part.material.texture for part in loaded.parts)


def test_windmap_reads_a_lod_in_its_bundle_and_nowhere_else():
    folder = samples.save(Path("kit"), samples.kit())
    lod = folder / "lods/plant_LOD1.glb"
    assert ag.load_bundle(ag.windmap(lod, preview=False).folder).materials[0].texture
    (folder / "manifest.json").unlink()
    with pytest.raises(AssetgenError, match="outside its own folder"):
        ag.windmap(lod, preview=False)
