"""Every data type copies with changes in one way."""

import copy
import dataclasses

import numpy as np
import pytest

import assetgen as ag
from assetgen.asset.instances import RECORD

MESH = ag.geometry.sway_by_height(ag.Mesh(np.eye(3), [[0, 1, 2]]))
PART, TEXTURE = ag.Part(MESH), ag.Texture(np.zeros((2, 2)), bits=16)
INSTANCES = ag.Instances(np.zeros(2, RECORD), [0, 2])
# A value, one of its fields, a good value for that field and a bad one.
CASES = [
    (MESH, "tints", np.ones((3, 3)), np.ones((2, 3))),
    (MESH.sway, "weight", np.full(3, 0.25), np.ones(2)),
    (PART, "name", "stem", 3),
    (ag.Material(), "texture", TEXTURE, "bark.png"),
    (ag.Scatter([PART], INSTANCES), "name", "reeds", 3),
    (TEXTURE, "use", "mask", "paint"),
    (ag.Asset(PART, TEXTURE), "parts", (PART, PART), [TEXTURE]),
    (ag.Shot((0, 1, 5), (0, 0, 0)), "field_of_view", 30, 500),
    (INSTANCES, "chunk_starts", [0, 1, 2], [0, 5]),
]
# What `copy.replace` does, from Python 3.13 on.
copy_replace = getattr(copy, "replace", lambda old, **new: type(old).__replace__(old, **new))


@pytest.mark.parametrize("replace", [lambda old, **new: old.replace(**new), copy_replace])
@pytest.mark.parametrize(("value", "field", "good", "bad"), CASES)
def test_a_copy_is_changed_and_validated(replace, value, field, good, bad):
    assert np.array_equal(getattr(replace(value, **{field: good}), field), good)
    assert not np.array_equal(getattr(value, field), good)
    with pytest.raises(ag.AssetgenError):
        replace(value, **{field: bad})
    with pytest.raises(ag.AssetgenError, match=f"Did you mean '{field}'"):
        replace(value, **{f"{field}x": good})


def test_a_copy_keeps_what_is_not_changed():
    assert ag.Asset(PART, TEXTURE).replace(collider=MESH).loose_textures == (TEXTURE,)
    assert TEXTURE.replace(pixels=np.ones((4, 4))).pixels.dtype == np.uint16


def test_dataclasses_replace_still_works():
    assert dataclasses.replace(PART, name="stem").mesh is MESH
    assert dataclasses.replace(TEXTURE, tiles=True).tiles
    assert dataclasses.replace(MESH, tints=np.ones((3, 3))).sway.stem is MESH.sway.stem
