import os
import subprocess
import sys

import numpy as np
import pytest

from assetgen import Asset, AssetgenError, Texture, build, load_bundle, make
from assetgen.core import limits
from assetgen.formats.gltf.glb import GlbReader
from tests.bundle import samples
from tests.bundle.samples import contents, packed, pixels, plant, save


@pytest.mark.parametrize("windmap_set", [1, 2])
def test_loading_gives_back_the_asset(tmp_path, windmap_set):
    asset = samples.mixed()
    loaded = load_bundle(save(tmp_path, asset, windmap_set=windmap_set))
    for before, after in zip(asset.parts, loaded.parts, strict=True):
        for table in ("positions", "triangles", "normals", "uvs"):
            np.testing.assert_array_equal(getattr(after.mesh, table), getattr(before.mesh, table))
        assert after.material.effects == before.material.effects
    assert loaded.wind_map.name == "gusts"
    assert packed(loaded).manifest.files == packed(asset).manifest.files


@pytest.mark.parametrize("recipe", samples.STOCK_RECIPES)
@pytest.mark.slow
def test_stock_recipe_loads_as_built(recipe):
    settings = samples.small(recipe)
    loaded = load_bundle(build(recipe, settings=settings, preview=False).folder)
    asset = make(recipe, settings=settings)
    # Materials that were equal all along come back as one.
    assert set(loaded.effects) == set(asset.effects)
    assert packed(loaded).manifest.files == packed(asset).manifest.files


def test_the_scene_wind_is_kept():
    bundle = build("grass_strand", settings={"wind.speed": 7}, preview=False)
    assert load_bundle(bundle.folder).wind.speed == 7


def test_separate_processes_write_the_same_bytes(tmp_path):
    code = "import assetgen, sys; assetgen.build('grass_card', out=sys.argv[1], preview=False, "
    code += "seed=3, settings={'size': 64})"
    for hash_seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        subprocess.run([sys.executable, "-c", code, hash_seed], env=environment, check=True)
    assert "grass_card/grass_card.glb" in contents(tmp_path / "1")
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


@pytest.mark.parametrize("windmap_set", [1, 2])
def test_layout_of_the_uv_sets(windmap_set):
    glb = GlbReader.decode(packed(plant(), windmap_set=windmap_set).files["plant.glb"])
    attributes = glb.document["meshes"][0]["primitives"][0]["attributes"]
    tip = [glb.accessor(attributes[f"TEXCOORD_{n}"])[-1] for n in range(windmap_set + 4)]
    wind = [(0.9, 0.1), (0.1, 0.2), (1, 0), (0.1, 0.2)]
    np.testing.assert_allclose(tip, [(1, 0)] * windmap_set + wind, atol=1e-6)


def test_textures_are_named_after_the_recipe():
    textures = [Texture(pixels()), Texture(pixels(), "mask", name="mask"), Texture(pixels())]
    entries = packed(Asset(*textures), name="other").manifest.textures.values()
    assert [(entry.file, entry.colour_space) for entry in entries] == [
        ("textures/plant.png", "srgb"),
        ("textures/plant_mask.png", "linear"),
        ("textures/plant_3.png", "srgb"),
    ]


def test_names_that_differ_only_in_case_are_refused():
    with pytest.raises(AssetgenError, match="Two textures"):
        packed(Asset(Texture(pixels(), name="a"), Texture(pixels(), name="A")))


def test_copied_back_faces_count_towards_the_vertex_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_VERTICES", 10)
    assert packed(plant()).manifest.model.vertices == 6
    with pytest.raises(AssetgenError, match="not 12"):
        packed(plant(copied=True))


def test_copied_back_faces_lie_just_behind_the_fronts():
    """Where they coincide, Cycles renders them black."""
    glb = GlbReader.decode(packed(plant(copied=True)).files["plant.glb"])
    attributes = glb.document["meshes"][0]["primitives"][0]["attributes"]
    front, back = np.split(glb.accessor(attributes["POSITION"]), 2)
    assert np.array_equal(front, samples.strip().positions)
    assert np.allclose(back - front, (0, 0, -1e-4))
