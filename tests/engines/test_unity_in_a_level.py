"""What Unity is given for levels and for users' models. Unity itself is not run."""

import json
import re

import numpy as np
import pytest

import assetgen as ag
from assetgen.formats.gltf.glb import GlbReader
from tests.bundle.supplied.models import attributes, built, model, ribbon
from tests.engines.test_unity import SHARED, description_of, require_shape, values_of
from tests.engines.three.test_own_mesh import stored_oddly

pytestmark = pytest.mark.slow


def imported(glb):
    """The description, and the columns and mode of each primitive that glTFast would read."""
    folder = built(glb, engines="unity").folder
    bundle = json.loads((folder / "assetgen.unity.json").read_text("utf-8"))
    require_shape(bundle, "Description")
    read = GlbReader.decode((folder / bundle["models"][0]["file"]).read_bytes())
    assert all(node.keys() == {"name", "mesh"} for node in read.document["nodes"])
    linked = {each["name"] for each in bundle["models"][0]["materials"]}
    assert {each["name"] for each in read.document["materials"]} <= linked
    primitives = [each for mesh in read.document["meshes"] for each in mesh["primitives"]]
    assert all(each.get("mode", 4) == 4 for each in primitives)
    return bundle, [{k: read.floats(v) for k, v in p["attributes"].items()} for p in primitives]


def test_a_users_model_arrives_tinted_with_normals_and_placed_uvs():
    bundle, (leaf,) = imported(stored_oddly())
    assert values_of(bundle["materials"][0])["_VertexTint"] == [1]
    np.testing.assert_allclose(leaf["COLOR_0"], [[1, 0.2, 1]] * 4, atol=1e-6)
    np.testing.assert_allclose(leaf["NORMAL"], [[0, 0, 1]] * 4, atol=1e-6)
    assert leaf["TEXCOORD_0"][1] == pytest.approx([0.1 + np.cos(0.4), -np.sin(0.4)], abs=1e-5)


def test_scaled_nodes_are_applied_and_lines_left_out():
    glb = model(stem=ribbon((0, 0), (0, 200)))
    glb.document["nodes"][0]["scale"] = [0.01] * 3
    line = {"attributes": {"POSITION": attributes(glb)["POSITION"]}, "mode": 3}
    glb.document["meshes"][0]["primitives"].append(line)
    _, (stem,) = imported(glb)
    assert stem["POSITION"][:, 1].max() == pytest.approx(2)


def test_every_copy_of_an_instanced_node_arrives():
    glb = model(stem=ribbon((0, 0), (0, 1)))
    places = {"TRANSLATION": glb.accessor(np.float32([[0, 0, 0], [3, 0, 0]]))}
    glb.document["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": places}}
    glb.document["extensionsUsed"] = ["EXT_mesh_gpu_instancing"]
    assert [each["POSITION"][0, 0] for each in imported(glb)[1]] == [0, 3]


def test_a_texture_is_shared_under_a_name_that_other_contents_cannot_take():
    def names(shade):
        worn = ag.Material(texture=ag.Texture(np.full((4, 4, 3), shade)))
        bundle = description_of(ag.Asset(ag.Part(ag.geometry.box(1, 1, 1), worn)))
        return [(each["file"], each["shared"]) for each in bundle["textures"]]

    ((file, shared),), ((same_file, other),) = names(0.2), names(0.7)
    assert file == same_file and shared != other
    assert names(0.2) == [(file, shared)]


def test_a_field_is_solid_and_spared_gltfast_and_its_trees_cast_further_than_grass():
    settings = {"plants": "grass_strand,tree(size=128 triangles=1500)", "count": 4}
    bundle = description_of(ag.make("grass_field", settings=settings))
    grass, trees = bundle["fields"]
    assert (bundle["skipped"], bundle["collider"]) == ("sample.glb", "collider.glb")
    assert (grass["collider"], trees["collider"]) == ("", "colliders/tree.glb")
    assert grass["shadowDistance"] == 15 and trees["shadowDistance"] > 100


def test_no_shader_has_an_array_of_loose_uniforms():
    """OpenGL ES 3 guarantees only 256 vectors, which a list of footprints would pass."""
    shaders = "".join(text for name, text in SHARED.items() if name.endswith((".hlsl", ".shader")))
    assert not re.findall(r"^\s{0,8}(?:float|half|int)\d?(?:x\d)? (?:_|u_)\w+\[", shaders, re.M)
