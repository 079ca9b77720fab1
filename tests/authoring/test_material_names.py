from pathlib import Path

import numpy as np
import pytest

import assetgen as ag
from assetgen.authoring.material_names import worn_in
from assetgen.bundle.load import load_bundle

RED, BLUE, WHITE = "#ff0000", "#0000ff", "#ffffff"
GARDEN = """
import assetgen as ag

@ag.recipe
def garden():
    mesh = ag.geometry.blades(ag.geometry.strands(height=0.5, width=0.1, heading=[0, 90]))
    leaf, petal = ag.Material(ag.Foliage()), ag.Material(ag.Foliage(), name="petal")
    return ag.Asset(
        ag.Part(mesh, leaf, "bed.001"),
        ag.Part(mesh, leaf, "bed.002", (1, 0, 0)),
        ag.Part(mesh, petal, "bed.002", (1, 0, 0)),
        ag.Part(mesh, leaf, "bedrock", (2, 0, 0)),
    )
"""


@pytest.fixture
def garden(in_scratch_folder):
    Path("garden.py").write_text(GARDEN, "utf-8")
    return "garden.py"


@pytest.mark.parametrize(
    ("tints", "expected"),
    [
        ({"bed_001.": RED}, [RED, WHITE, WHITE, WHITE]),
        ({"bed.": RED}, [RED, RED, RED, WHITE]),
        ({"petal.": RED}, [WHITE, WHITE, RED, WHITE]),
        ({"bed_002_foliage.": RED, "bed.": BLUE}, [BLUE, RED, BLUE, WHITE]),
        ({"bedrock.": RED, "": BLUE}, [BLUE, BLUE, BLUE, RED]),
    ],
)
def test_a_name_picks_materials_and_the_narrowest_wins(garden, tints, expected):
    settings = {f"{name}foliage.tint": tint for name, tint in tints.items()}
    bundle = ag.build(garden, settings=settings, preview=False)
    assert [part.material.surface.tint for part in load_bundle(bundle.folder).parts] == expected
    assert bundle.manifest.origin.effects == settings


def test_parts_that_are_tuned_alike_still_share_their_material(garden):
    assert len(ag.make(garden, settings={"petal.foliage.tint": RED}).materials) == 2


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("bedrok.foliage.tint", "bedrock"),
        ("bed.foliage.tnit", r"bed\.foliage\.tint"),
        ("bed.plain.tint", "would do nothing"),
        ("bed.light.sun_colour", "whole scene's"),
    ],
)
def test_a_key_that_reaches_nothing_is_refused(garden, key, message):
    with pytest.raises(ag.AssetgenError, match=message):
        ag.make(garden, settings={key: RED})


@pytest.mark.slow
def test_an_impostor_follows_the_material_that_is_named():
    usual, red = (
        ag.make("bush", settings={"size": 128} | more).lods[-1][0].material
        for more in ({}, {"foliage.foliage.tint": RED})
    )
    assert red.surface.group == "impostor"
    assert np.mean(red.texture.pixels[..., 1]) < 0.7 * np.mean(usual.texture.pixels[..., 1])


@pytest.mark.slow
@pytest.mark.parametrize("recipe", ["flower", "grass_field", "mushroom", "bush", "water_lily"])
def test_a_bundles_materials_have_the_names_that_its_recipe_gives(recipe):
    saved = load_bundle(ag.build(recipe, preview=False).folder)
    assert {each.name for each in worn_in(saved)} == {e.name for e in worn_in(ag.make(recipe))}
