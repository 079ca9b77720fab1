"""What survives of a user's file, and what is refused."""

import gzip
import random
from pathlib import Path

import numpy as np
import pytest
import trimesh

from assetgen import AssetgenError, check, load_bundle
from tests.bundle.samples import with_document
from tests.bundle.supplied.models import (
    PNG,
    attributes,
    built,
    glb_of,
    meshes_of,
    model,
    ribbon,
    rich,
    saved,
)
from tests.bundle.test_fuzz import spoil_bytes, spoil_json
from tests.bundle.test_validator import assert_valid
from tests.caps import capped

OBJ = """mtllib my plant.mtl
o stalk
v 0 0 0
v 1 0 0
v 1 2 0
v 0 2 0
vt 0 0
vt 1 0.25
usemtl leaf
f 1/1 2/2 3/2 4/1
o vine
v 2 1 0
v 2 2 0
usemtl red
f 3 -2 -1
"""
MTL = "newmtl leaf\nmap_Kd -s 1 1 1 maps\\a leaf.png\nnewmtl red\nKd 1 0 0\n"


def obj(text=OBJ):
    Path("maps").mkdir(exist_ok=True)
    Path("maps/a leaf.png").write_bytes(PNG)
    Path("my plant.mtl").write_text(MTL)
    Path("plant.OBJ").write_text(text, "utf-8-sig", newline="\r\n")
    return Path("plant.OBJ")


@pytest.mark.parametrize("name", ["plant.glb", "plant.gltf"])
def test_everything_else_survives(name):
    source = rich()
    bundle = built(saved(source, name))
    before, after = source.reader(), glb_of(bundle)
    assert after.buffer[: len(before.buffer)] == before.buffer

    def holds(new, old):
        if isinstance(old, dict):
            return all(holds(new[key], old[key]) for key in old)
        if isinstance(old, list):
            return len(new) >= len(old) and all(map(holds, new, old))
        return new == old

    assert holds(after.document, before.document)
    trunk, twig = (part.mesh for part in load_bundle(bundle.folder).parts)
    np.testing.assert_allclose(trunk.positions[-2:, 1], [2, 3])
    np.testing.assert_allclose(trunk.uvs[-1], [0, 0.5], atol=1e-4)
    np.testing.assert_allclose(twig.positions[0, 1], 1)
    assert_valid(bundle.folder)


def test_z_up_with_a_skin_is_valid():
    assert_valid(built(rich(), up="z").folder)


def test_strips_without_normals_uvs_or_a_material():
    glb = model(blade=ribbon((0, 0), (0, 1)))
    del glb.document["materials"]
    glb.document["meshes"][0]["primitives"] = [{"attributes": {"POSITION": 0}, "mode": 5}]
    (mesh,) = meshes_of(glb)
    np.testing.assert_allclose(mesh.face_vectors(), ribbon((0, 0), (0, 1)).face_vectors())
    assert_valid(Path("outputs/plant"))


@pytest.mark.parametrize(
    ("settings", "key"), [({}, "TEXCOORD_1"), ({"windmap_set": 1}, "_TEXCOORD_1")]
)
def test_a_second_uv_set_is_kept_and_reported(settings, key):
    glb = rich()
    lightmap = attributes(glb)["TEXCOORD_1"] = glb.accessor(np.ones((18, 2), np.float32))
    bundle = built(glb, settings=settings)
    assert attributes(glb_of(bundle))[key] == lightmap
    assert bundle.manifest.model.windmap_set == settings.get("windmap_set", 2)
    assert "TEXCOORD" in bundle.notes[-1]
    assert_valid(bundle.folder)
    again = built(bundle.folder / "plant.glb", name="again")
    assert attributes(glb_of(again)).keys() == attributes(glb_of(bundle)).keys()


def test_a_set_that_a_material_reads_is_not_displaced():
    glb = rich()
    attributes(glb)["TEXCOORD_1"] = attributes(glb)["TEXCOORD_0"]
    glb.document["materials"][0]["occlusionTexture"] = {"index": 0, "texCoord": 1}
    with pytest.raises(AssetgenError, match="reads TEXCOORD_1"):
        built(glb, settings={"windmap_set": 1})


def test_an_obj_keeps_its_names_colours_and_uvs():
    bundle = built(obj(), hanging="vine")
    stalk, vine = load_bundle(bundle.folder).parts
    assert list(bundle.manifest.model.materials) == ["leaf", "red"]
    assert stalk.material.texture.pixels[0, 0].tolist() == [40, 160, 60]
    assert stalk.mesh.uvs[:2].tolist() == [[0, 1], [1, 0.75]]
    assert vine.material.surface.tint == "#ff0000" and vine.mesh.sway.hanging.all()
    assert_valid(bundle.folder)


@pytest.mark.parametrize("kind", ["obj", "ply", "stl"])
def test_a_z_up_cone(kind):
    trimesh.creation.cone(0.5, 3).export(f"cone.{kind}")
    (mesh,) = meshes_of(f"cone.{kind}", up="z")
    np.testing.assert_allclose(mesh.sway.weight, 0.3 * mesh.positions[:, 1], atol=1e-5)
    assert mesh.positions[:, 1].max() == 3
    assert_valid(Path("outputs/cone"))


def cone(kind, **options):
    data = trimesh.creation.cone(0.5, 3, sections=5).export(file_type=kind, **options)
    return data.encode() if isinstance(data, str) else data


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.fbx", b"Kaydara", "FBX"),
        ("a.glb", b"", "empty"),
        ("a.glb", rich().encode()[:-40], "truncated"),
        ("a.stl", cone("stl")[:-40], "truncated"),
        ("a.stl", cone("stl_ascii")[:-200], "truncated"),
        ("a.ply", cone("ply")[:-20], "truncated"),
        ("a.ply", cone("ply", encoding="ascii")[:-20], "truncated"),
        ("a.obj", gzip.compress(b"v 0 0 0"), "compressed"),
        ("a.obj", b"v 0 0 0\nf 1 2 3", "not there"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3", "no height"),
        ("a.obj", OBJ.encode(), "'my plant.mtl', which is missing"),
        ("a.obj", OBJ.encode("utf-16"), "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_nothing_is_written(name, data, cause):
    Path(name).write_bytes(data)
    with pytest.raises(AssetgenError, match=cause):
        built(name)
    assert not Path("outputs").exists()


@pytest.mark.parametrize(
    ("uri", "cause"),
    [("gone.png", "missing"), ("../leaf.png", "outside"), ("https://example.invalid/a.png", "URL")],
)
def test_a_bad_reference(uri, cause):
    glb = rich()
    glb.document["images"] = [{"uri": uri}]
    Path("leaf.png").write_bytes(PNG)
    with pytest.raises(AssetgenError, match=cause):
        built(saved(glb, "model/plant.gltf"))


def test_an_empty_material_file_is_named():
    path = obj()
    Path("my plant.mtl").write_text("")
    with pytest.raises(AssetgenError, match=r"my plant\.mtl describes no materials"):
        built(path)


@pytest.mark.parametrize("kind", ["json", "glb", "obj", "ply", "stl"])
@pytest.mark.slow
def test_any_damage_gives_a_sound_bundle_or_a_message(kind):
    rng, rounds, refused = random.Random(1), 300 if kind == "json" else 60, 0
    sound = (
        cone(kind)
        if kind in ("ply", "stl")
        else obj().read_bytes()
        if kind == "obj"
        else rich().encode()
    )
    path = Path(f"a.{kind}".replace("json", "glb"))
    for _ in range(rounds):
        path.write_bytes(
            with_document(sound, lambda document: spoil_json(rng, document))
            if kind == "json"
            else spoil_bytes(rng, sound)
        )
        try:
            with capped():
                folder = built(path).folder
        except AssetgenError:
            refused += 1
        else:
            assert check(folder).faults == []
    assert 0 < refused < rounds
