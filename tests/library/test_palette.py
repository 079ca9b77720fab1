from typing import Annotated

import pytest

import assetgen as ag
from assetgen import AssetgenError, build_library, load_bundle, make
from assetgen.bundle.manifest import read_manifest

ASSETS = [
    {"recipe": "grass_strand", "name": "plain", "numbered": False},
    {"recipe": "grass_strand", "name": "own", "numbered": False, "set": {"tip_colour": "#00ff00"}},
    {"recipe": "grass_field", "name": "field", "numbered": False, "set": {"count": 20}},
]


def tip(asset):
    """The strongest channel at the brightest texel of its blade."""
    texels = next(m for m in asset.materials if m.wind).texture.pixels.reshape(-1, 3)
    return "rgb"[texels[texels.max(axis=1).argmax()].argmax()]


def test_a_palette_restyles_a_library_and_counts_for_freshness(tmp_path):
    def built(colour):
        library = {"palette": {"grass": colour}, "assets": ASSETS}
        build_library(library, out=tmp_path / "out", preview=False, jobs=1)
        return [tip(load_bundle(tmp_path / "out" / entry["name"])) for entry in ASSETS]

    assert built("#ff2020") == ["r", "g", "r"]
    assert built("#2020ff") == ["b", "g", "b"]
    origin = read_manifest(tmp_path / "out/plain").origin
    assert origin.parameters["tip_colour"] == origin.effects["palette.grass"] == "#2020ff"
    assert tip(make("grass_strand")) == "g"


def test_autumn_keeps_its_own_colours():
    def painted(season, **palette):
        return make("reeds", settings={"season": season, **palette}).textures[0].pixels.tobytes()

    blue = {"palette.grass": "#2020ff"}
    assert painted("summer", **blue) != painted("summer")
    assert painted("autumn", **blue) == painted("autumn")


@pytest.mark.parametrize(
    ("palette", "cause"),
    [({"gras": "#ffffff"}, "grass"), ({"bark": "brown"}, "'brown'"), ("warm", r"\[palette\]")],
)
def test_a_mistake_in_the_palette_is_named(palette, cause, tmp_path):
    with pytest.raises(AssetgenError, match=f"palette: .*{cause}"):
        build_library({"palette": palette, "assets": ASSETS}, out=tmp_path / "out")


@pytest.mark.parametrize(("kind", "name"), [(ag.Colour, "gras"), (str, "grass")])
def test_a_recipe_may_name_only_a_real_colour(kind, name):
    def plant(colour: Annotated[kind, ag.param("", palette=name)] = "#ffffff"): ...

    with pytest.raises(AssetgenError, match="palette colour"):
        ag.recipe(plant)
