import json

import numpy as np
import pytest
import trimesh

from assetgen import AssetgenError, load_mesh

QUAD = "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\nf 1 2 3 4\n"


def nested():
    """A unit cube, mirrored and stretched by its node, which its parent lifts."""
    scene = trimesh.Scene()
    scene.graph.update("parent", matrix=trimesh.transformations.translation_matrix((0, 5, 0)))
    cube = trimesh.creation.box()
    scene.add_geometry(cube, parent_node_name="parent", transform=np.diag([-4.0, 1, 1, 1]))
    return scene


def gltf(folder, uri):
    files = trimesh.exchange.gltf.export_gltf(nested(), merge_buffers=True)
    document = json.loads(files.pop("model.gltf"))
    document["buffers"][0]["uri"] = uri
    folder.mkdir()
    (folder / "model.gltf").write_text(json.dumps(document), "utf-8-sig")
    return folder / "model.gltf", files.popitem()[1]


def test_nodes_place_the_mesh_and_a_mirror_keeps_it_facing_out(tmp_path):
    (tmp_path / "Höhe 1.GLB").write_bytes(nested().export(file_type="glb"))
    mesh = load_mesh(tmp_path / "Höhe 1.GLB")
    assert mesh.positions.min(axis=0).tolist() == [-2, 4.5, -0.5]
    outward = mesh.positions[mesh.triangles].mean(axis=1) - (0, 5, 0)
    assert ((mesh.face_vectors() * outward).sum(axis=1) > 0).all()


@pytest.mark.parametrize("kind", ["obj", "ply", "stl"])
def test_other_formats(tmp_path, kind):
    trimesh.creation.box().export(tmp_path / f"cube.{kind}")
    assert len(load_mesh(tmp_path / f"cube.{kind}").triangles) == 12


@pytest.mark.parametrize(
    "data",
    [
        QUAD.replace("\n", "\r\n").encode("utf-8-sig"),
        f"mtllib ../gone.mtl\nusemtl soil\n{QUAD}f 1 1 2\n".encode(),
    ],
)
def test_an_obj_as_people_save_it(tmp_path, data):
    (tmp_path / "quad.obj").write_bytes(data)
    assert load_mesh(tmp_path / "quad.obj").face_vectors().tolist() == [[0, 4, 0]] * 2


def test_a_gltf_reads_the_buffer_beside_it(tmp_path):
    model, data = gltf(tmp_path / "model", "my%20data.bin")
    with pytest.raises(AssetgenError, match="missing"):
        load_mesh(model)
    model.with_name("my data.bin").write_bytes(data)
    assert len(load_mesh(model).triangles) == 12


@pytest.mark.parametrize("uri", ["../data.bin", "%2e%2e/data.bin", "{}", "file://{}"])
def test_references_stay_in_the_models_folder(tmp_path, uri):
    model, data = gltf(tmp_path / "model", uri.format(tmp_path / "data.bin"))
    (tmp_path / "data.bin").write_bytes(data)
    with pytest.raises(AssetgenError, match="outside its own folder"):
        load_mesh(model)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.glb", "nonsense", "cannot be read as GLB"),
        ("a.dae", "", "Export a GLB"),
        ("a.obj", "v 0 0 0\n", "no triangles"),
        ("a.obj", QUAD.replace("v 0 0 0", "v nan 0 0"), "NaN"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(AssetgenError, match=cause):
        load_mesh(tmp_path / name)
