import numpy as np
import pytest

from assetgen import AssetgenError, Random, textures
from assetgen.authoring.project import SPECIES
from assetgen.bundle.checks.measures import measure_texture


def grey(species, seed=0):
    return textures.bark(Random(seed), species)[0].pixels.mean(axis=-1) / 255


@pytest.mark.parametrize("species", SPECIES.all())
@pytest.mark.parametrize("size", [32, 97, 256])
def test_maps_tile_and_normals_are_sound(species, size):
    for seed in range(4):
        for texture in textures.bark(Random(seed), species, size):
            assert texture.tiles
            assert [each for each in measure_texture(species, texture) if not each.ok] == []


@pytest.mark.parametrize(
    ("species", "upright"),
    [("oak", True), ("willow", True), ("pine", True), ("birch", False), ("palm", False)],
)
def test_furrows_run_up_the_trunk_and_marks_round_it(species, upright):
    down, across = (np.square(np.diff(grey(species), axis=axis)).mean() for axis in (0, 1))
    assert (across / down if upright else down / across) > 1.5


def test_birch_is_white_with_dark_marks():
    for seed in range(6):
        assert np.median(grey("birch", seed)) > 0.8
        assert 0.01 < (grey("birch", seed) < 0.3).mean() < 0.2


def test_colour_changes_the_paint_and_not_the_relief():
    (_, plain), (blue, normal) = (textures.bark(Random(), colour=c) for c in (None, "#4060c0"))
    assert blue.pixels.mean(axis=(0, 1)).argmax() == 2
    assert np.array_equal(plain.pixels, normal.pixels)


@pytest.mark.parametrize(
    ("wrong", "named"), [({"species": "elm"}, "elm"), ({"size": 9999}, "9999")]
)
def test_bad_input_is_named(wrong, named):
    with pytest.raises(AssetgenError, match=named):
        textures.bark(Random(), **wrong)
