import numpy as np
import pytest

import assetgen as ag
from assetgen import geometry
from assetgen.authoring.discovery import files_in
from assetgen.authoring.folders import STOCK
from assetgen.core.colours import linear, to_linear
from assetgen.library.plan.file import read_library
from assetgen.nature.lowpoly.swatches import from_palette, palette
from tests import shader

LOW = {"style": "lowpoly"}
MODELS = [
    *("tree", "willow", "bush", "fern", "flower", "reeds", "vine", "wheat", "clover", "mushroom"),
    *("grass_card", "grass_strand", "log", "rock", "cliff", "terrain"),
]
TREES = sorted({file.stem for file in (STOCK / "species").glob("*.toml")} - {"fern", "ivy"})


def shown(uvs, tints):
    pixels = palette().pixels
    x, y = (uvs * len(pixels)).astype(int).T
    return to_linear(pixels[y, x] / 255) * tints


def test_any_colour_is_a_swatch_and_a_slight_tint():
    colours = to_linear(np.random.default_rng(0).uniform(0.15, 1, (3000, 3)))
    colours[:2] = [[0], [1]]
    uvs, tints = from_palette(colours)
    assert np.abs(shown(uvs, tints) - colours).max() < 1e-4
    assert tints.max() <= 1 and np.median(tints) > 0.7


def test_a_face_keeps_the_colour_of_its_material_texture_and_tints():
    texture = ag.Texture(np.full((2, 2, 3), (255, 128, 64), np.uint8))
    box = geometry.box(1, 1, 1)
    box.tints = np.full_like(box.positions, 0.5)
    asset = ag.Asset(ag.Part(box, ag.Material(ag.Plain(tint="#80ffff"), texture)))
    assert ag.styled(asset, "stylised") is asset
    mesh = ag.styled(asset, "lowpoly").parts[0].mesh
    assert np.allclose(shown(mesh.uvs, mesh.tints), 0.5 * linear("#808040")[:3], atol=1e-3)


def test_a_cut_out_is_refused():
    with pytest.raises(ag.AssetgenError, match="no cut-outs"):
        ag.styled(ag.make("fern", settings={"size": 32}), "lowpoly")


@pytest.mark.parametrize("recipe", MODELS)
def test_every_model_is_flat_shaded_in_the_one_material(recipe):
    small = {"size": 256} if "size" in ag.load_recipe(recipe).parameters else {}
    (shared,) = ag.make("grass_strand", settings=LOW).materials
    assert not shared.shader.cut_out and shared.texture.pixels.shape == (128, 128, 3)
    for part in ag.make(recipe, settings=LOW | small).all_parts:
        if not isinstance(part.material.surface, ag.Water):
            mesh = part.mesh
            facing = mesh.face_vectors() / (2 * mesh.areas()[:, None])
            assert vars(part.material.replace()) == vars(shared.replace())
            assert np.abs(mesh.normals[mesh.triangles] - facing[:, None]).max() < 1e-2
            assert not np.ptp(mesh.uvs[mesh.triangles], axis=1).any()


@pytest.mark.slow
@pytest.mark.parametrize("species", TREES)
def test_a_tree_has_450_triangles_at_most_and_its_height(species):
    number = TREES.index(species)
    season = ("summer", "spring", "autumn", "winter")[number % 4]
    chosen = {"species": species, "height": 7, "season": season}
    asset = ag.make("tree", seed=number, settings=LOW | chosen)
    finest, middle, *_ = (len(part.mesh.triangles) for part in asset.all_parts)
    assert 100 < finest <= 450 and middle <= max(0.4 * finest, 120)
    # The height is to the top of the leaves, which winter may take.
    lowest = 5 if season == "winter" else 6
    assert lowest < asset.parts[0].mesh.positions[:, 1].max() < 8


@pytest.mark.slow
@pytest.mark.parametrize("recipe", ["tree", "willow", "flower", "fern", "rock"])
def test_wind_moves_plants_without_parting_their_faces_and_leaves_rock(gl, recipe):
    (part,) = ag.make(recipe, settings=LOW).parts
    rest = part.mesh.positions
    moved = shader.vertices(part, wind_map=shader.steady(1))[0][0] - rest
    if recipe == "rock":
        assert np.abs(moved).max() < 1e-6
        return
    assert np.linalg.norm(moved, axis=1).max() > 0.03
    _, first, same = np.unique(rest, True, True, axis=0)
    assert np.abs(moved - moved[first][same.ravel()]).max() < 0.01 * np.ptp(rest)


def test_one_line_restyles_a_library_but_not_an_entry_that_chooses():
    entries = [
        {"recipe": "fern"},
        {"recipe": "rock", "set": {"style": "stylised"}},
        {"recipe": "wind_noise"},
    ]
    groups = read_library(LOW | {"assets": entries}).groups
    styles = [group.fixed["style"].written if "style" in group.fixed else None for group in groups]
    assert styles == ["lowpoly", "stylised", None]
    with pytest.raises(ag.AssetgenError, match=r"style.*lowpoly"):
        read_library({"style": "voxel", "assets": entries})


def test_scenes_and_fields_take_the_style_too(tmp_path):
    takers = {name for name in files_in(STOCK) if "style" in ag.load_recipe(name).parameters}
    assert takers >= {*MODELS, "water_lily", "pond", "grass_field"}
    chosen = LOW | {"plants": "fern,rock", "count": 9}
    bundle = ag.build("grass_field", settings=chosen, out=tmp_path, engines="godot", preview=False)
    assert len(list(bundle.folder.glob("textures/*palette*.png"))) == 1
    assert {each.name for each in ag.load_bundle(bundle.folder).materials} == {"lowpoly"}


@pytest.mark.parametrize("species", ["bush", "spruce"])
def test_an_ailing_plant_has_less_crown_and_more_bare_wood(species):
    def areas(health):
        mesh = ag.make("tree", settings=LOW | {"species": species, "health": health}).parts[0].mesh
        red, green, _ = shown(mesh.uvs, mesh.tints)[mesh.triangles[:, 0]].T
        return mesh.areas()[green > red].sum(), (green < red).sum()

    (crown, wood), (left, bare) = areas(1), areas(0.3)
    assert 0 < left < 0.7 * crown and bare > 1.2 * wood


def test_a_cliff_keeps_to_its_triangles():
    cliff = ag.make("cliff", settings=LOW | {"beds": 3, "triangles": 300})
    assert 100 < len(cliff.parts[0].mesh.triangles) <= 300 and cliff.collider
    with pytest.raises(ag.AssetgenError, match=r"needs at least \d+ triangles.*lower beds"):
        ag.make("cliff", settings=LOW | {"triangles": 300})
