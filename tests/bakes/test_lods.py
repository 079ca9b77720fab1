import numpy as np
import pytest

import assetgen as ag
from assetgen.bakes.looks import looks_of
from tests.sheets import ball


@pytest.mark.parametrize(
    ("change", "shared"),
    [
        (lambda at, normals, uvs: (at, normals, uvs), True),
        (lambda at, normals, uvs: (at, normals, 1 - uvs), False),
        (lambda at, normals, uvs: (at, normals, uvs * 2), False),
        (lambda at, normals, uvs: (at, normals, uvs * 0), False),
        (lambda at, normals, uvs: (at, -normals, uvs), False),
        (lambda at, normals, uvs: (at + 1, normals, uvs), False),
    ],
    ids=["same", "other atlas", "repeated", "no UVs", "other normals", "moved"],
)
def test_a_lod_wears_the_finest_bake_only_if_it_fits(change, shared):
    material, coarse = ag.Material(ag.Coverage(bake_size=32)), ball(8)
    at, normals, uvs = change(coarse.positions, coarse.normals, coarse.uvs)
    mesh = ag.Mesh(at, coarse.triangles, normals, uvs)
    other = ag.Material(ag.Coverage(bake_size=32, intensity=0.2))
    lods = [ag.Part(mesh, material), ag.Part(mesh, other)]
    asset = ag.Asset(ag.Part(ball(), material), lods=lods)
    finest, same_material, other_material = (level[0][1] for level in looks_of(asset))
    assert (same_material is finest) == shared
    assert other_material is not finest


def test_a_rock_is_baked_once():
    levels = looks_of(ag.make("rock", settings={"size": 256}))
    assert len({look for level in levels for _, look in level}) == 1


def test_texels_that_only_a_lod_uses_are_baked_too():
    stripes = ag.Texture(np.tile(np.linspace(0, 1, 64)[None, :, None], (64, 1, 3)))
    material, whole = ag.Material(ag.Coverage(bake_size=64, intensity=0), stripes), ball()
    left = whole.triangles[whole.uvs[whole.triangles, 0].max(axis=1) < 0.85]
    chipped = ag.Part(ag.Mesh(whole.positions, left, whole.normals, whole.uvs), material)
    ((_, finest),), ((_, lod),) = looks_of(ag.Asset(chipped, lods=[ag.Part(whole, material)]))
    assert lod is finest
    assert np.abs(lod.texture.pixels.astype(int) - stripes.pixels).max() <= 1
