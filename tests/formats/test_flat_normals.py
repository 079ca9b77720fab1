"""A glTF primitive without normals has flat faces, wherever it is read."""

import numpy as np
import pytest

import assetgen as ag
from assetgen.core import limits
from assetgen.core.arrays import unit
from tests.bundle.supplied.models import attributes, built, glb_of, model, ribbon, rich, saved
from tests.bundle.test_validator import assert_valid

BENT = ribbon((0, 0), (0, 1), (1, 2), steps=2)


def without_normals(glb):
    for index in range(len(glb.document["meshes"])):
        del attributes(glb, index)["NORMAL"]
    return saved(glb)


@pytest.mark.parametrize(
    "read",
    [
        ag.load_model,
        lambda path: ag.load_bundle(built(path).folder),
        lambda path: ag.load_bundle(ag.apply("grid", path, preview=False).folder),
    ],
)
def test_each_corner_has_its_faces_normal(read):
    (part,) = read(without_normals(model(Reed=BENT))).parts
    mesh = part.mesh
    np.testing.assert_array_equal(mesh.positions[mesh.triangles], BENT.positions[BENT.triangles])
    np.testing.assert_array_equal(mesh.uvs[mesh.triangles], BENT.uvs[BENT.triangles])
    assert abs(mesh.normals[mesh.triangles] - unit(BENT.face_vectors())[:, None]).max() < 1e-6


def test_the_wind_is_the_same_as_with_normals():
    def weights(path):
        mesh = ag.load_bundle(built(path).folder).parts[0].mesh
        return mesh.attributes["weight"][mesh.triangles]

    smooth = weights(saved(model(Reed=BENT)))
    assert weights(without_normals(model(Reed=BENT))) == pytest.approx(smooth, abs=0.01)


def test_a_plane_keeps_its_vertices_and_engines_get_normals():
    plane = ribbon((0, 0), (0, 1))
    glb = glb_of(built(without_normals(model(Reed=plane))))
    assert glb.floats(attributes(glb)["NORMAL"]) == pytest.approx(plane.normals)


def test_the_vertices_that_it_takes_count_towards_the_limit(monkeypatch):
    path = without_normals(model(Reed=BENT))
    monkeypatch.setattr(limits, "MAX_VERTICES", BENT.triangles.size)
    assert len(ag.load_mesh(path).positions) == BENT.triangles.size
    monkeypatch.setattr(limits, "MAX_VERTICES", BENT.triangles.size - 1)
    with pytest.raises(ag.AssetgenError, match=r"plant\.glb is too large"):
        ag.load_mesh(path)


@pytest.mark.slow
def test_quantised_sparse_skinned_and_morphed_data_stay_valid():
    source, bent = rich(), ribbon((0, 0), (0, 1), (1, 2), steps=4).positions
    box = {"min": bent.min(axis=0).tolist(), "max": bent.max(axis=0).tolist()}
    attributes(source, 1)["POSITION"] = source.accessor(bent, **box)
    bundle = built(without_normals(source))
    assert_valid(bundle.folder)
    glb = glb_of(bundle)
    assert {len(glb.accessor(index)) for index in attributes(glb, 1).values()} == {48}
