from dataclasses import replace

import numpy as np
import pytest

from assetgen import (
    Asset,
    AssetgenError,
    Foliage,
    Material,
    Part,
    Plain,
    Texture,
    Water,
    geometry,
    impostor,
    make,
)
from assetgen.bundle.checks.measures import measure_asset
from assetgen.preview.layouts import layout_for
from tests.shader import picture


def board(tint, z=0.0):
    return Part(geometry.crossed_cards(planes=1), Material(Plain(tint=tint)), at=(0, 0, z))


def plant(recipe="tree", **settings):
    return make(recipe, seed=2, settings={"size": 512} | settings).parts


def from_afar(parts, cards, **view):
    whole = replace(layout_for(Asset(*parts)), field_of_view=8)
    flat = replace(whole, placements=layout_for(Asset(cards)).placements)
    view = {"elevation": 5, "size": (96, 96), "backdrop": False} | view
    return [picture(layout, **view) for layout in (whole, flat)]


def mean_colour(rgba):
    return np.average(rgba[..., :3].reshape(-1, 3), axis=0, weights=rgba[..., 3].ravel())


@pytest.mark.parametrize(
    ("recipe", "settings", "overlap"),
    [
        ("tree", {"species": "oak"}, 0.66),
        ("tree", {"species": "birch", "season": "autumn"}, 0.6),
        ("tree", {"species": "pine", "season": "winter"}, 0.63),
        ("tree", {"species": "palm"}, 0.55),
        ("willow", {}, 0.65),
    ],
)
@pytest.mark.slow
def test_it_looks_like_the_tree_from_far_away(gl, recipe, settings, overlap):
    parts = plant(recipe, **settings)
    cards = impostor(parts, size=256)
    for azimuth in (0, 90, 200):
        whole, flat = from_afar(parts, cards, azimuth=azimuth)
        alphas = np.stack([whole[..., 3], flat[..., 3]])
        # Drawn this small, a thin crown fades by up to 30%, and the cards do not.
        assert 0.85 < alphas[1].sum() / alphas[0].sum() < 1.45
        assert alphas.min(axis=0).sum() / alphas.max(axis=0).sum() > overlap
        assert mean_colour(flat) == pytest.approx(mean_colour(whole), abs=0.08)


def test_it_bends_with_the_trunk(gl):
    gale = {"wind.lean": 0.8, "wind.trunk_sway": 1}
    shifts = []
    for settings in ({"wind.max_bend": 0}, gale):
        parts = plant(species="pine", **settings)
        shown = from_afar(parts, impostor(parts, size=256), azimuth=0)
        shifts.append([np.average(range(96), weights=each[:48, :, 3].sum(0)) for each in shown])
    whole, flat = np.diff(shifts, axis=0)[0]
    assert whole > 1
    assert flat == pytest.approx(whole, rel=0.4)


@pytest.mark.parametrize("planes", [2, 3, 4])
@pytest.mark.parametrize("size", [64, 131])
def test_cards_are_few_and_pass_the_checks(planes, size):
    cards = impostor(plant(triangles=1500), size=size, planes=planes)
    assert len(cards.mesh.triangles) == 20 * planes
    assert cards.material.texture.pixels.shape == (size, size, 4)
    assert [each for each in measure_asset(Asset(cards)) if not each.ok] == []


@pytest.mark.parametrize("order", [1, -1])
def test_the_nearer_part_hides_the_further(order):
    cards = impostor([board("#ff0000", 0.01), board("#0000ff")][::order], size=64)
    red, _, blue, alpha = cards.material.texture.pixels[20, 16]
    assert (red > 150, blue, alpha) == (True, 0, 255)
    assert cards.material.wind is None


def test_bad_input_is_named():
    mesh = geometry.crossed_cards()
    clear = Part(mesh, Material(Foliage(), Texture(np.zeros((4, 4, 4)))))
    level = Part(replace(mesh, positions=mesh.positions * (1, 0, 1)))
    for parts, options, named in [
        ([], {}, "one or more Parts"),
        (mesh, {}, "one or more Parts"),
        (Part(mesh), {"planes": 9}, "2 to 4 planes"),
        (Part(mesh), {"size": 8192}, "64 to 2048"),
        (Part(mesh, Material(Water())), {}, "not water"),
        (clear, {}, "transparent"),
        (level, {}, "height"),
    ]:
        with pytest.raises(AssetgenError, match=named):
            impostor(parts, **options)
