import numpy as np
import pytest

from assetgen import AssetgenError, Mesh, Sway

CORNERS = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
SWAY = {"weight": [0.25], "stem": [(1, 2, 3)], "curl": [(4, 5)], "hanging": [1]}


def test_default_normals_face_the_front_and_loose_vertices_face_up():
    mesh = Mesh([*CORNERS, (5, 5, 5)], [(0, 1, 2)])
    assert mesh.normals.tolist() == [[0, 0, 1]] * 3 + [[0, 1, 0]]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"positions": []}, "positions must have shape"),
        ({"triangles": [0, 1, 2]}, "integers of shape"),
        ({"triangles": [(0, 1, 1.5)]}, "integers of shape"),
        ({"triangles": [(0, 1, 3)]}, "0 to 2"),
        ({"triangles": [(0, 1, -1)]}, "0 to 2"),
        ({"normals": [(0, 1, 0)]}, r"normals must have shape \(3, 3\)"),
        ({"uvs": CORNERS}, r"uvs must have shape \(3, 2\)"),
        ({"sway": Sway(**SWAY)}, "1 rows for 3"),
    ],
)
def test_bad_tables_are_named(change, words):
    with pytest.raises(AssetgenError, match=words):
        Mesh(**{"positions": CORNERS, "triangles": [(0, 1, 2)]} | change)


def test_sway_survives_packing():
    packed = Sway(**SWAY).packed()
    assert packed.tolist() == [[0.25, 0.75, 1, 3, 2, 1, 4, 5]]
    assert {name: getattr(Sway.unpacked(packed), name).tolist() for name in SWAY} == {
        name: np.array(values).tolist() for name, values in SWAY.items()
    }


@pytest.mark.parametrize("name", SWAY)
def test_sway_of_the_wrong_shape_is_named(name):
    with pytest.raises(AssetgenError, match=f"{name} must have shape"):
        Sway(**SWAY | {name: np.zeros((1, 4))})
