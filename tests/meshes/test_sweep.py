import numpy as np
import pytest
import trimesh

from assetgen import AssetgenError, geometry

POLE = geometry.Branches(
    np.array([[[0, 0, 0], [0, 1, 0], [0, 2, 0.0]]]),
    np.array([[0.2, 0.1, 0]]),
    np.array([[0, 0.2, 0.4]]),
)


def test_a_tube_keeps_its_radius_and_faces_outward_round_a_helix():
    turn = np.linspace(0, 12, 60)
    path = np.stack([np.cos(turn), turn / 4, np.sin(turn)], axis=1)
    mesh = geometry.sweep([path], 0.1, 7, caps=False)
    spokes = mesh.positions.reshape(60, 8, 3) - path[:, None]
    assert np.allclose(np.linalg.norm(spokes, axis=2), 0.1, atol=1e-5)
    assert ((spokes[1:] * spokes[:-1]).sum(axis=2) > 0.009).all(), "it twists"
    assert ((mesh.face_vectors() * mesh.normals[mesh.triangles[:, 0]]).sum(axis=1) > 0).all()


@pytest.mark.parametrize(("radii", "share"), [(0.5, 1), ((0.5, 0.25, 0), 1 / 3)])
def test_caps_make_a_log_a_solid(radii, share):
    mesh = geometry.sweep([[[0, 0, 0], [1, 0, 0], [2, 0, 0]]], radii, 4)
    solid = trimesh.Trimesh(mesh.positions, mesh.triangles)
    assert solid.is_volume and solid.volume == pytest.approx(share)
    assert ((mesh.face_vectors() * mesh.normals[mesh.triangles[:, 0]]).sum(axis=1) > 0).all()


def test_a_pointed_tube_has_no_slivers():
    mesh = geometry.sweep(POLE.paths, POLE.radii, 5)
    assert len(mesh.triangles) == 15 + 5 and not mesh.slivers().any()


@pytest.mark.parametrize(("paths", "sides"), [(POLE.paths[0], 5), (POLE.paths, 2)])
def test_a_bad_sweep_is_refused(paths, sides):
    with pytest.raises(AssetgenError, match="sweep needs"):
        geometry.sweep(paths, 0.1, sides)


def test_a_leaf_carries_the_wind_data_of_its_place_on_a_branch():
    foot = POLE.sites(0, 0.25)
    limb = geometry.branch(foot, np.array([[1, 0.5, 0]]), np.array([[2, 0.5, 0]]))
    assert np.allclose(limb.paths[0, 0], (0, 0.5, 0)) and limb.radii[0, 0] < foot.radius
    site = limb.sites(0, 0.5)
    path = site.at[:, None] + np.array([[0, 0, 0], [0, 1, 0]])
    card = geometry.sprays(site, path, np.array([[0.5, 0, 0]]), 3)
    assert np.allclose(card.positions - card.sway.stem, (1, 0.5, 0))
    assert np.allclose(card.sway.limb, (1, 0, 0)) and np.allclose(card.sway.rise, 0.5)
    assert np.allclose(card.sway.weight[:2], site.weight)
    assert card.uvs.tolist() == [[0.5, 1], [1, 1], [0.5, 0.5], [1, 0.5]]
    assert np.allclose(card.normals, (0, 0, 1)) and (card.face_vectors()[:, 2] > 0).all()
