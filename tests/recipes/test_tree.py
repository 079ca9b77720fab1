import itertools
from dataclasses import replace

import numpy as np
import pytest
import trimesh
from PIL import Image, ImageDraw

import assetgen as ag
from assetgen.core.colours import to_linear

KINDS = ["oak", "birch", "pine", "palm", "willow", "bush"]


def named(kind, **settings):
    own = kind in ("willow", "bush")
    return kind if own else "tree", {"size": 256, **({} if own else {"species": kind}), **settings}


def make(kind, seed=0, **settings):
    recipe, settings = named(kind, **settings)
    return ag.make(recipe, seed=seed, settings=settings)


def silhouette(asset, lod=0, azimuth=0):
    """Coverage of each pixel, with the camera where it stands for LOD 0."""
    from assetgen.preview.layouts import layout_for
    from assetgen.preview.pictures import still
    from assetgen.renderer.view import Camera, View

    layout = replace(layout_for(asset, lod), subject=layout_for(asset, 0).subject)
    view = View((160, 160), camera=Camera(azimuth=azimuth), backdrop=False, supersample=False)
    return still(layout, view)[..., 3] / 255


def overlap(a, b):
    return np.minimum(a, b).sum() / np.maximum(a, b).sum()


@pytest.mark.parametrize(
    ("kind", "season"), list(zip(KINDS, itertools.cycle(["winter", "autumn"])))
)
def test_a_bundle_keeps_its_budget_at_every_level(tmp_path, kind, season):
    recipe, settings = named(kind, season=season, triangles=5000)
    bundle = ag.build(recipe, settings=settings, out=tmp_path, preview=False)
    assert ag.check(bundle.folder).faults == []
    finest = bundle.manifest.model.triangles
    middle, coarse, cards = (lod.triangles / finest for lod in bundle.manifest.lods)
    assert 4000 < finest <= 5000
    assert 0.33 < middle <= 0.4 and 0.11 < coarse <= 0.15 and cards < 0.05
    asset = ag.load_bundle(bundle.folder)
    assert asset.collider and all(len(level) <= 2 for level in (asset.parts, *asset.lods))


@pytest.mark.parametrize("season", ["summer", "winter"])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_lods_keep_the_silhouette(gl, kind, season):
    asset = make(kind, season=season)
    for azimuth in (0, 110):
        finest, *lods = (silhouette(asset, lod, azimuth).sum() for lod in range(3))
        assert all(0.85 < area / finest < 1.3 for area in lods), np.divide(lods, finest)


def test_species_differ_in_silhouette_and_seeds_give_individuals(gl):
    shapes = [silhouette(make(kind)) for kind in KINDS[:4]]
    assert max(itertools.starmap(overlap, itertools.combinations(shapes, 2))) < 0.65
    assert 0.5 < overlap(shapes[0], silhouette(make("oak", seed=1))) < 0.9


def test_seasons_recolour_and_thin_the_leaves_and_winter_brings_snow():
    summer, autumn, winter = (make("oak", season=each) for each in ("summer", "autumn", "winter"))
    cards = [len(each.parts[0].mesh.triangles) for each in (summer, autumn, winter)]
    assert cards[0] > cards[1] > 2 * cards[2]
    for asset, strongest in ((summer, 1), (autumn, 0)):
        pixels = asset.parts[0].material.texture.pixels
        assert pixels[pixels[..., 3] > 128, :3].mean(axis=0).argmax() == strongest
        assert len(asset.materials) == 3
    assert isinstance(winter.parts[1].material.layers[0], ag.Snow)
    assert not summer.parts[1].material.layers


def test_a_texture_seed_shares_the_paint_between_individuals():
    first, second = (make("birch", seed, texture_seed=1) for seed in (1, 2))
    for a, b in zip(first.parts, second.parts, strict=True):
        assert np.array_equal(a.material.texture.pixels, b.material.texture.pixels)
        assert not np.array_equal(a.mesh.positions, b.mesh.positions)


@pytest.mark.parametrize("kind", ["oak", "birch", "willow", "bush"])
def test_a_winter_crown_is_grey_and_snowy_down_to_its_last_lod(kind):
    asset = make(kind, season="winter")
    # The impostor shows the brown wood as well.
    for level, most in ((asset.parts, 0.13), (asset.lods[-1], 0.17)):
        pixels = level[0].material.texture.pixels
        shown = pixels[pixels[..., 3] > 128, :3] / 255
        assert np.ptp(shown, axis=1).mean() < most
        assert (shown[:, 2] > shown[:, 0]).mean() > 0.02


@pytest.mark.parametrize("kind", ["oak", "birch", "willow", "bush"])
def test_bare_cards_grow_from_wood_that_is_drawn(kind):
    cards, wood = (part.mesh for part in make(kind, season="winter").lods[1])
    anchors, corners = cards.positions - cards.sway.stem, wood.positions[wood.triangles]
    starts, edges = corners.reshape(-1, 3), (np.roll(corners, 1, axis=1) - corners).reshape(-1, 3)
    offsets = anchors[:, None] - starts
    along = ((offsets * edges).sum(axis=2) / ((edges**2).sum(axis=1) + 1e-12)).clip(0, 1)
    gaps = np.linalg.norm(offsets - along[..., None] * edges, axis=2).min(axis=1)
    assert gaps.max() < 0.025 * wood.positions[:, 1].max()


def typical(part):
    pixels = part.material.texture.pixels
    return (
        pixels.reshape(-1, pixels.shape[2])[:, :3].mean(axis=0)
        if part.material.texture.alpha is None
        else pixels[pixels[..., 3] > 128, :3].mean(axis=0)
    )


@pytest.fixture
def art(tmp_path):
    leaf = Image.new("RGBA", (90, 120))
    ImageDraw.Draw(leaf).ellipse((25, 10, 65, 100), fill="#2040f0")
    leaf.save(tmp_path / "leaf.png")
    Image.new("RGB", (32, 64), "#f01010").save(tmp_path / "bark.jpg")
    return {"leaf_image": str(tmp_path / "leaf.png"), "bark_image": str(tmp_path / "bark.jpg")}


def test_a_users_leaf_and_bark_reach_every_lod(art):
    asset = make("oak", triangles=2000, **art)
    for leaves, wood in (asset.parts, *asset.lods[:-1]):
        assert (typical(leaves).argmax(), typical(wood).argmax()) == (2, 0)
    pixels = asset.lods[-1][0].material.texture.pixels
    strongest = pixels[pixels[..., 3] > 128, :3].argmax(axis=1)
    assert (strongest == 2).mean() > 0.5 and (strongest == 0).mean() > 0.03


@pytest.mark.parametrize("recipe", ["fern", "vine"])
def test_ferns_and_vines_take_a_leaf(art, recipe):
    asset = ag.make(recipe, settings={"size": 128, "leaf_image": art["leaf_image"]})
    assert all(typical(level[0]).argmax() == 2 for level in (asset.parts, *asset.lods))


def test_the_last_lod_follows_a_swapped_leaf_texture():
    asset = make("oak", triangles=2000)
    for strongest, colour in ((0, "#e02020"), (2, "#2020e0")):
        old, new = asset.parts[0].material, ag.textures.leaves(ag.Random(), size=64, colour=colour)
        swaps = {old: old.replace(texture=new)}
        asset = asset.with_materials(lambda each, swaps=swaps: swaps.get(each, each))
        assert typical(asset.lods[-1][0]).argmax() == strongest
    same = asset.with_materials(lambda each: each.replace(wind=ag.Wind(lean=0)))
    assert same.lods[-1][0].material.texture is asset.lods[-1][0].material.texture


def test_blossom_is_pink_even_in_the_deepest_shade():
    leaves = make("cherry", season="spring").parts[0]
    tints = leaves.mesh.tints
    red, green, blue = to_linear(typical(leaves) / 255) * tints[tints.sum(axis=1).argmin()]
    assert red > 0.4 and red > 1.6 * blue > 1.6 * green


def test_apples_are_red_solids_within_the_budget_and_only_in_season():
    assert len(make("apple", season="spring", triangles=1500).parts) == 2
    asset = make("apple", triangles=3000)
    for budget, (leaves, wood, fruit) in zip((3000, 1200, 450), (asset.parts, *asset.lods)):  # noqa: B905
        counts = [len(part.mesh.triangles) for part in (leaves, leaves, wood, fruit)]
        assert sum(counts) <= budget
        assert trimesh.Trimesh(fruit.mesh.positions, fruit.mesh.triangles).is_volume
        assert (fruit.mesh.tints.argmax(axis=1) == 0).all()


def test_a_dead_tree_is_sound_bare_wood(tmp_path):
    settings = {"health": 0, "size": 128, "triangles": 1500}
    bundle = ag.build("tree", settings=settings, out=tmp_path, preview=False)
    assert ag.check(bundle.folder).faults == []
    assert len(ag.load_bundle(bundle.folder).parts) == 1


def test_a_preview_buries_roots_but_not_vines():
    from assetgen.preview.layouts import layout_for

    assert layout_for(make("oak", triangles=1500)).subject[:, 1].min() == 0
    assert layout_for(ag.make("vine", settings={"size": 64})).subject[:, 1].min() < -1.5
