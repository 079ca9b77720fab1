import random
from dataclasses import replace

import numpy as np
import pytest

import assetgen as ag
from tests import shader
from tests.recipes.drawing import any_settings

KINDS = ["daisy", "poppy", "buttercup", "cornflower", "lupin"]
SEASONS = ["spring", "summer", "autumn", "winter"]
PLANTS = [("fern", {}), ("reeds", {}), ("vine", {}), *(("flower", {"kind": k}) for k in KINDS)]
each_plant = pytest.mark.parametrize(("recipe", "chosen"), PLANTS)


def plant(recipe, seed=0, **chosen):
    small = {} if recipe == "reeds" else {"size": 64}
    return ag.make(recipe, seed=seed, settings=small | chosen)


def counts(asset):
    return [sum(len(p.mesh.triangles) for p in level) for level in (asset.parts, *asset.lods)]


def gusts(part):
    """Positions at rest, and then at some moments of the default wind and of its strongest gust."""
    moments = [shader.vertices(part, time=time)[0][0] for time in (0.4, 1.3, 2.9)]
    strongest = shader.vertices(part, wind_map=shader.steady(1))[0][0]
    return part.mesh.positions.astype(float), np.array([*moments, strongest])


@each_plant
def test_defaults_make_a_sound_bundle_with_three_levels(tmp_path, recipe, chosen):
    bundle = ag.build(recipe, settings=chosen, out=tmp_path, preview=False)
    assert ag.check(bundle.folder).ok
    finest, middle, last = (model.triangles for model in bundle.manifest.models)
    assert 750 >= finest > middle > last and last <= 0.4 * finest
    assert len(ag.load_bundle(bundle.folder).materials) <= 2


@pytest.mark.parametrize("recipe", ["fern", "reeds", "vine", "flower"])
@pytest.mark.parametrize("triangles", [16, 60, 150, 400, 700, 1500, 4000, 10_000])
def test_any_settings_keep_the_budget_or_say_what_they_need(recipe, triangles):
    chosen = any_settings(random.Random(triangles), ag.load_recipe(recipe).parameters)
    try:
        asset = plant(recipe, triangles, **chosen | {"triangles": triangles})
    except ag.AssetgenError as error:
        assert int(str(error).split("need at least ")[1].split()[0]) > triangles
    else:
        assert counts(asset)[0] <= triangles


@each_plant
def test_seeds_differ_in_shape_and_seasons_in_colour(recipe, chosen):
    first, second = (plant(recipe, seed, texture_seed=1, **chosen) for seed in (1, 2))
    assert not np.array_equal(first.parts[0].mesh.positions, second.parts[0].mesh.positions)
    assert np.array_equal(first.textures[0].pixels, second.textures[0].pixels)
    paints = {plant(recipe, season=s, **chosen).textures[0].pixels.tobytes() for s in SEASONS}
    assert len(paints) == 4


def test_colour_repaints_petals_and_leaves_the_leaves():
    usual, blue = (plant("flower", kind="poppy", colour=c).textures[0] for c in (None, "#2040ff"))
    assert np.array_equal(usual.pixels[36:], blue.pixels[36:])
    red, _, more_blue = blue.pixels[:32][blue.alpha[:32] > 200].mean(axis=0)[:3]
    assert more_blue > 2 * red


@each_plant
@pytest.mark.slow
def test_lods_keep_the_silhouette(gl, recipe, chosen):
    asset = plant(recipe, **chosen | ({} if recipe == "reeds" else {"size": 256}))
    assert silhouettes(asset).min() >= 0.85


def silhouettes(asset):
    """Each LOD's area over LOD 0's, from three sides."""
    from assetgen.preview.layouts import layout_for
    from assetgen.preview.pictures import still
    from assetgen.renderer.view import Camera, View

    def area(lod, azimuth, elevation):
        camera = Camera(azimuth=azimuth, elevation=elevation)
        view = View(size=(160, 160), camera=camera, backdrop=False, supersample=False)
        return still(
            replace(layout_for(asset), placements=layout_for(asset, lod).placements), view
        )[..., 3].sum()

    sides = ((0, 0), (110, 0), (230, 25))
    areas = np.array([[area(lod, *side) for side in sides] for lod in range(3)], float)
    return areas[1:] / areas[0]


@pytest.mark.parametrize("kind", KINDS)
def test_flowers_keep_their_leaves_their_heads_and_their_length(gl, kind):
    (part,) = plant("flower", kind=kind, stems=1).parts
    rest, blown = gusts(part)
    on_stem = (part.mesh.uvs == 0.75).all(axis=1)
    rings = int(on_stem.argmin()) // 4

    def spine(points):
        return points[..., : 4 * rings, :].reshape(-1, rings, 4, 3)[:, :, :3].mean(axis=2)

    def length(points):
        return np.linalg.norm(np.diff(spine(points), axis=1), axis=2).sum(axis=1)

    assert np.abs(length(blown) / length(rest) - 1).max() < 0.03
    moved = np.linalg.norm(spine(blown) - spine(rest), axis=2)
    assert moved[:, 0].max() < 1e-5 and moved[-1, -1] > 0.05
    # Folded leaves have a vertex at their foot, a bowl at its centre, and a card between two.
    feet = [np.concatenate([p, (p[..., 1:, :] + p[..., :-1, :]) / 2], -2) for p in (rest, blown)]
    feet = [each[..., 4 * rings :, :] for each in feet]
    joint, foot = np.nonzero(np.linalg.norm(spine(rest)[0, :, None] - feet[0], axis=2) < 1e-5)
    assert {0, 1, 2, rings - 1} <= set(joint)
    assert np.linalg.norm(feet[1][:, foot] - spine(blown)[:, joint], axis=2).max() < 1e-3


def test_a_cattail_stays_on_its_stalk_which_keeps_its_length(gl):
    _, part = plant("reeds", cattails=1).parts
    rest, blown = gusts(part)
    rows = [np.flatnonzero(part.mesh.uvs[:, 1] == v)[:-1] for v in np.unique(part.mesh.uvs[:, 1])]
    rest, blown = (np.stack([p[..., row, :].mean(-2) for row in rows], -2) for p in (rest, blown))
    before, after = (np.linalg.norm(np.diff(p, axis=-2), axis=-1) for p in (rest, blown))
    assert np.abs(after.sum(axis=1) / before.sum() - 1).max() < 0.03
    (neck,) = np.flatnonzero(before < 1e-5)
    assert after[:, neck].max() < 1e-3
    assert np.linalg.norm(blown[-1, 0] - rest[0]) > 0.1


def test_fronds_stay_rooted_and_keep_their_length(gl):
    (part,) = plant("fern").parts
    rest, blown = (p[..., 1::3, :].reshape(-1, 18, p.shape[-2] // 54, 3) for p in gusts(part))
    before, after = (np.linalg.norm(np.diff(p, axis=2), axis=3).sum(axis=2) for p in (rest, blown))
    assert np.abs(after / before - 1).max() < 0.03
    moved = np.linalg.norm(blown - rest, axis=3)
    assert moved[..., 0].max() < 1e-5 and moved[-1, :, -1].mean() > 0.03


def test_a_vine_lifts_in_a_gust_with_its_leaves_on(gl):
    leaves, wood = plant("vine", strands=1).parts
    links = [p.reshape(*p.shape[:-2], -1, 2, 4, 3)[..., :3, :].mean(axis=-2) for p in gusts(wood)]
    rest, blown = (np.concatenate([p[..., :1, 0, :], p[..., 1, :]], axis=-2) for p in links)
    before, after = (np.linalg.norm(np.diff(p, axis=-2), axis=-1).sum(-1) for p in (rest, blown))
    assert np.abs(after / before - 1).max() < 0.03
    assert np.abs(blown[:, 0] - rest[0]).max() < 1e-3
    assert blown[-1, -1, 1] > rest[-1, 1] + 0.05
    feet = gusts(leaves)[1][:, 1::6, None]
    assert np.linalg.norm(feet - blown[:, None], axis=3).min(axis=2).max() < 1e-3


@pytest.mark.parametrize("merge", [False, True])
def test_they_mix_in_a_field(tmp_path, merge):
    plants = "grass_strand:9,flower(size=64):1,fern(size=64):1,reeds:1"
    chosen = {"plants": plants, "count": 40, "merge": merge}
    assert ag.check(ag.build("grass_field", settings=chosen, out=tmp_path, preview=False).folder).ok


def test_reed_blades_keep_their_length(gl):
    (part,) = plant("reeds", blades=34, cattails=0).parts
    blades = [p.reshape(*p.shape[:-2], 34, -1, 3)[..., ::2, :] for p in gusts(part)]
    before, after = (np.linalg.norm(np.diff(p, axis=-2), axis=-1).sum(-1) for p in blades)
    assert np.abs(after / before - 1).max() < 0.03
