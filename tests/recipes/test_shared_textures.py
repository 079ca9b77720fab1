import json
import struct

import numpy as np
import pytest

import assetgen as ag


def built(out, recipe, seed, **settings):
    return ag.build(recipe, seed=seed, settings=settings, name=f"v{seed}", out=out, preview=False)


def materials(bundle):
    """Those of every LOD, as their files have them."""
    files = [(bundle.folder / model.file).read_bytes() for model in bundle.manifest.models]
    documents = [json.loads(glb[20 : 20 + struct.unpack_from("<I", glb, 12)[0]]) for glb in files]
    return [material for document in documents for material in document["materials"]]


def textures(bundle):
    return {file.name: file.read_bytes() for file in (bundle.folder / "textures").iterdir()}


def key(bundle):
    (only,) = {key for model in bundle.manifest.models for key in model.materials.values()}
    return only


@pytest.mark.parametrize(
    ("recipe", "settings"), [("grass_card", {"size": 64}), ("grass_strand", {})]
)
def test_one_texture_seed_gives_one_material_at_any_seed_and_size(tmp_path, recipe, settings):
    first, second = (
        built(tmp_path, recipe, seed, texture_seed=0, height=height, width=width, **settings)
        for seed, height, width in ((1, 0.4, 0.3), (2, 0.9, 0.7))
    )
    assert textures(first) == textures(second)
    material, *others = materials(first) + materials(second)
    assert others == [material] * 5
    assert first.manifest.model.materials == {material["name"]: key(second)}
    assert ag.check(first.folder).ok


@pytest.mark.parametrize("recipe", ["grass_card", "grass_strand"])
def test_shapes_still_follow_the_seed(recipe):
    settings = {"texture_seed": 5} | ({"size": 32} if recipe == "grass_card" else {})
    assets = [ag.make(recipe, seed=seed, settings=settings) for seed in range(8)]
    shapes = np.stack([asset.parts[0].mesh.positions for asset in assets])
    apart = np.abs(shapes[:, None] - shapes).max(axis=(2, 3))
    assert np.median(apart) > 0.03
    assert np.count_nonzero(apart) == 8 * 7
    assert np.ptp(shapes[..., 1].max(axis=1)) < 0.01
    assert np.allclose(shapes[..., 1].min(axis=1), 0, atol=0.01)


def test_a_texture_seed_paints_what_that_seed_does(tmp_path):
    alone = built(tmp_path, "grass_card", 7, size=64)
    sharing = built(tmp_path, "grass_card", 1, size=64, texture_seed=7)
    assert key(alone) == key(sharing)
    assert alone.manifest.model.materials == {"v7": key(alone)}


@pytest.mark.parametrize(
    "change",
    [{"texture_seed": 2}, {"aspect": 3}, {"foliage.tint": "#ff0000"}, {"wind.bend_strength": 0.11}],
)
def test_another_look_has_another_key(tmp_path, change):
    settings = {"size": 32, "texture_seed": 1}
    first = built(tmp_path, "grass_card", 1, **settings)
    assert key(first) != key(built(tmp_path, "grass_card", 2, **settings | change))


def test_rocks_share_their_cover_but_not_their_atlas(tmp_path):
    first, second = (built(tmp_path, "rock", seed, size=256, texture_seed=3) for seed in (1, 2))
    same = {name for name, png in textures(first).items() if png == textures(second).get(name)}
    assert same == {"rock_cover.png", "rock_cover_normal.png"}
    assert first.manifest.model.materials.keys().isdisjoint(second.manifest.model.materials)
