"""Bakes, LODs, colliders and named parts, out to files and back."""

import numpy as np
import pytest

from assetgen import (
    Asset,
    AssetgenError,
    Coverage,
    Material,
    Part,
    Texture,
    load_bundle,
    render,
    textures,
)
from assetgen.bakes import looks
from assetgen.bakes.look import Look
from assetgen.bundle import texture_files
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.png import decode_png
from tests.bundle.samples import bumps, kit, packed, pixels, plant, save


def document(files, name="plant.glb"):
    return GlbReader.decode(files[name]).document


@pytest.mark.parametrize("green", ["up", "down"])
def test_a_kit_loads_as_built(tmp_path, green):
    asset = kit(green)
    loaded = load_bundle(save(tmp_path, asset))
    assert [(p.name, p.at) for p in loaded.all_parts] == [(p.name, p.at) for p in asset.all_parts]
    assert [len(level) for level in loaded.lods] == [1, 1]
    assert len(loaded.materials) == len(loaded.textures) == 2
    assert loaded.materials[0].normal_map.green == green
    np.testing.assert_array_equal(loaded.collider.positions, asset.collider.positions)
    assert packed(loaded).files == packed(asset).files


def test_named_parts_are_nodes_and_lods_are_files():
    bundle = packed(kit())
    nodes = document(bundle.files)["nodes"]
    assert [(node["name"], node.get("translation")) for node in nodes] == [
        ("floor", None),
        ("shelf é", [2, 1, 0]),
    ]
    assert bundle.manifest.model.parts == ["floor", "shelf é"]
    assert [(lod.file, lod.triangles) for lod in bundle.manifest.lods] == [
        ("lods/plant_LOD1.glb", 18),
        ("lods/plant_LOD2.glb", 2),
    ]
    assert document(bundle.files, "lods/plant_LOD2.glb")["nodes"][0]["name"] == "plant_LOD2"
    assert "materials" not in document(bundle.files, "collider.glb")


def test_a_rebuild_removes_lods_that_are_gone(tmp_path):
    save(tmp_path, kit())
    save(tmp_path, plant())
    assert [path.name for path in tmp_path.rglob("*.glb")] == ["plant.glb"]


def test_the_model_cannot_take_the_colliders_file():
    with pytest.raises(AssetgenError, match="another name"):
        packed(kit(), name="Collider")


def test_a_plain_look_needs_no_extension_or_extra_attribute():
    found = document(packed(plant()).files)
    assert "extensionsUsed" not in found
    assert not {"TANGENT", "COLOR_0"} & found["meshes"][0]["primitives"][0]["attributes"].keys()


def test_green_down_is_kept_on_disk_and_turned_up_in_the_glb():
    files = packed(kit("down")).files
    down, up = (files[f"textures/plant_normal{end}.png"] for end in ("", "_green_up"))
    assert up in files["plant.glb"]
    assert down not in files["plant.glb"]
    wanted = textures.normal_map(bumps()).pixels
    assert np.abs(decode_png(up, "up").astype(int) - wanted).max() <= 1


def test_each_bake_is_encoded_once_and_the_live_textures_come_back(tmp_path, monkeypatch):
    def look(part, skin_size):
        baked = Texture(pixels(seed=len(part.mesh.positions)), name="baked")
        return Look(texture=baked, uv_scale=(2, 3), uv_offset=(0.5, 0))

    encoded = []
    encode = texture_files.encode_png
    monkeypatch.setattr(looks, "look_of", look)
    monkeypatch.setattr("assetgen.bakes.atlas.sharing_atlas", lambda *_: [])
    monkeypatch.setattr(texture_files, "encode_png", lambda p: encoded.append(p) or encode(p))
    mask = Texture(pixels(seed=1), name="baked")
    live = Material(Coverage(), Texture(pixels()), maps={"mask": mask})
    loaded = load_bundle(save(tmp_path, kit().with_materials(lambda _: live)))

    assert len(encoded) == len(list(tmp_path.glob("textures/*"))) == 2 + 3
    (material,) = loaded.materials
    assert loaded.textures == [material.texture, material.maps["mask"]]
    np.testing.assert_array_equal(material.maps["mask"].pixels, mask.pixels)
    found = GlbReader.decode((tmp_path / "plant.glb").read_bytes()).document
    assert [image["name"] for image in found["images"]] == ["plant_baked_2", "plant_baked_3"]
    used = found["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
    assert used["extensions"] == {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 3]}}


def test_render_draws_the_chosen_lod(gl, tmp_path):
    asset = kit()
    chosen = render(
        save(tmp_path / "kit", asset), "a.png", size="64x36", settings={"camera.lod": 2}
    )
    alone = render(Asset(*asset.lods[1]), "b.png", size="64x36")
    assert chosen.read_bytes() == alone.read_bytes()
    with pytest.raises(AssetgenError, match="last LOD is 2"):
        render(asset, "c.png", settings={"camera.lod": 3})


@pytest.mark.parametrize(
    "make",
    [
        lambda part: Asset(part, lods=[[]]),
        lambda part: Asset(Texture(pixels()), collider=part.mesh),
        lambda part: Part(part.mesh, at=(0, np.nan, 0)),
        lambda part: Material(normal_map=Texture(pixels())),
        lambda part: Texture(pixels(channels=1), "normal"),
    ],
)
def test_what_cannot_be_exported_is_refused(make):
    with pytest.raises(AssetgenError):
        make(kit().parts[0])
