from dataclasses import replace

import numpy as np
import pytest

from assetgen import AssetgenError, Mesh, geometry


def blade():
    return geometry.blades(geometry.strands(bend=50, twist=30), roundness=0)


def facing_agrees(mesh):
    return ((mesh.face_vectors() * mesh.normals[mesh.triangles[:, 0]]).sum(axis=1) > 0).all()


@pytest.mark.parametrize("scale", [(1, 1, 1), (-1, 1, 1), (2, 0.5, 1)])
def test_transform_carries_normals_winding_and_anchors(scale):
    poses = geometry.poses(at=[(1, 2, 3), (-4, 0, 0)], turn=[70, 200]) @ np.diag([*scale, 1])
    mesh = geometry.transform(blade(), poses)
    assert facing_agrees(mesh)
    anchors = (mesh.positions - mesh.sway.stem).reshape(2, -1, 3)
    np.testing.assert_allclose(anchors - poses[:, None, :3, 3], 0, atol=1e-5)
    lean, curl = mesh.sway.stem[-1, ::2], mesh.sway.curl[-1]
    assert lean @ curl == pytest.approx(np.linalg.norm(lean) * np.linalg.norm(curl), rel=1e-4)


def test_merge_keeps_each_mesh_and_holds_the_weightless_still():
    plain = Mesh(np.eye(3), [[0, 1, 2]])
    merged = geometry.merge(plain, blade())
    assert np.array_equal(merged.face_vectors()[1:], blade().face_vectors())
    assert not merged.sway.weight[:3].any() and merged.sway.weight[-1] == pytest.approx(0.9)


def test_too_many_vertices_are_refused_before_they_are_made():
    with pytest.raises(AssetgenError, match="20,000,000"):
        geometry.strands(height=np.ones(1000), segments=10**6)
    with pytest.raises(AssetgenError, match="20,000,000"):
        geometry.crossed_cards(planes=10**9)


def test_box_uvs_keeps_each_vertexs_tint():
    mesh = blade()
    projected = geometry.box_uvs(replace(mesh, tints=np.abs(mesh.positions)))
    assert np.array_equal(projected.tints, np.abs(projected.positions))
