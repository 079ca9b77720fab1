"""three.js draws what the preview draws. Each comparison has a control that must fail it."""

from dataclasses import replace

import msgspec
import numpy as np
import pytest

from assetgen import Asset, Coverage, Foliage, Material, Part, Push, geometry, make, textures
from assetgen.effects.push.effect import Footprint, Interactor
from tests.bundle.samples import bumps
from tests.engines.three.pair import ISOTROPIC, colour_gap, overlap
from tests.engines.three.scenes import pond, pond_with_plants, whirlpool

pytestmark = pytest.mark.slow

GALE = {"wind.lean": 0.35, "wind.direction": 200}
PATCH = {"count": 60, "width": 1, "ground": "flat"}
# Add a recipe here to have its wind compared.
PLANTS = {
    "strand": ("grass_strand", GALE),
    "card": ("grass_card", GALE | {"size": 256}),
    "lowpoly": ("grass_card", GALE | {"style": "lowpoly"}),
    "field": ("grass_field", GALE | PATCH),
    "merged": ("grass_field", GALE | PATCH | {"merge": True}),
}
LARGE = (800, 600)
CLOSE = 3


def plant(name, push=None):
    """Ground would make any two silhouettes alike."""
    recipe, settings = PLANTS[name]
    asset = make(recipe, settings=settings)
    parts = [part for part in asset.parts if part.material.wind]
    return Asset(*parts, *asset.scatters, wind=asset.wind, push=push)


def unbent(asset):
    def still(part):
        return replace(part, material=replace(part.material, wind=None))

    fields = [replace(s, levels=[[*map(still, each)] for each in s.levels]) for s in asset.scatters]
    return Asset(*map(still, asset.parts), *fields)


@pytest.mark.parametrize(
    ("name", "windmap_set"), [*((n, 1) for n in PLANTS), ("card", 2), ("field", 2)]
)
def test_wind(pair, name, windmap_set):
    both = pair(plant(name), windmap_set=windmap_set)
    drawn = both.three(size=LARGE)
    assert overlap(drawn, both.preview(size=LARGE)) >= 0.95
    assert overlap(drawn, both.preview(unbent(both.asset), size=LARGE)) < 0.8
    assert overlap(drawn, both.preview(size=LARGE, time=2.6)) < 0.95


@pytest.mark.parametrize(("recipe", "windmap_set"), [("tree", 1), ("willow", 2)])
def test_layered_wind(pair, recipe, windmap_set):
    both = pair(recipe, GALE | {"wind.lean": 0.8, "size": 256}, windmap_set)
    drawn = both.three(ISOTROPIC)
    assert overlap(drawn, both.preview()) >= 0.95
    assert overlap(drawn, both.preview(unbent(both.asset))) < 0.9


@pytest.mark.parametrize("recipe", ["tree", "willow"])
def test_trees(pair, recipe):
    both = pair(recipe, GALE | {"wind.lean": 0.7, "wind.trunk_sway": 1, "size": 256})
    drawn, expected = both.three(size=LARGE), both.preview(size=LARGE)
    assert overlap(drawn, expected) >= 0.95
    assert overlap(drawn, both.preview(unbent(both.asset), size=LARGE)) < 0.8
    # Nearly every pixel of a crown is on a leaf's edge, which the two filter differently.
    close = 2.5 * CLOSE
    assert colour_gap(drawn, expected) < close
    bare = (replace(part, mesh=replace(part.mesh, tints=None)) for part in both.asset.parts)
    assert colour_gap(drawn, both.preview(Asset(*bare, wind=both.asset.wind), size=LARGE)) > close


@pytest.mark.parametrize("name", ["strand", "card", "field"])
def test_push(pair, name):
    # No trail, which three.js would start by itself.
    both = pair(plant(name, Push(recovery=0)))
    pushers = (
        Interactor((-0.1, 0, 0.15), 0.9, 1.2, shown=False),
        Interactor((-0.4, 0.1, -0.2), 0.7, 0.8, shown=False),
    )
    drawn = both.three(size=LARGE, interactors=pushers)
    assert overlap(drawn, both.preview(size=LARGE, interactors=pushers)) >= 0.95
    assert overlap(drawn, both.preview(size=LARGE)) < 0.8


@pytest.mark.parametrize("renderer", [{}, {"reversedDepthBuffer": True}], ids=str)
def test_a_trail_stays_and_then_recovers(pair, renderer):
    both = pair(plant("field", Push(recovery=4)))
    steps = np.linspace(-0.5, 0.5, 11).tolist()
    trail = tuple(Footprint(Interactor((x, 0, 0.3 * x), 0.6, 2), 1 + x) for x in steps)
    drawn = both.three(renderer=renderer, size=LARGE, trail=trail)
    assert overlap(drawn, both.preview(size=LARGE, trail=trail)) >= 0.95
    assert overlap(drawn, both.preview(size=LARGE)) < 0.8
    later = both.three(renderer=renderer, size=LARGE, trail=trail, time=5.6)
    assert overlap(later, both.preview(size=LARGE, time=5.6)) >= 0.95


def retuned(asset, **controls):
    def tuned(part):
        surface = part.material.surface
        if not controls.keys() <= set(surface.__struct_fields__):
            return part
        surface = msgspec.structs.replace(surface, **controls)
        return replace(part, material=replace(part.material, surface=surface))

    return Asset(*map(tuned, asset.parts))


@pytest.mark.parametrize(
    ("recipe", "settings", "wrong"),
    [
        ("grid", {}, {"cell_size": (0.8, 0.8, 0.8)}),
        ("grid", {"grid.space": "object", "grid.axes": True}, {"cell_size": (0.8, 0.8, 0.8)}),
        ("rock", {"size": 256}, {"intensity": 0.0}),
    ],
    ids=str,
)
def test_unlit_colours(pair, recipe, settings, wrong):
    both = pair(recipe, settings)
    drawn = both.three()
    assert colour_gap(drawn, both.preview()) < CLOSE
    assert colour_gap(drawn, both.preview(retuned(both.asset, **wrong))) > CLOSE


def test_foliage_without_a_windmap_is_all_root(pair):
    leaf = Foliage(tint="#20c020", root_colour="#ff0000", root_blend=0.5)
    both = pair(Asset(Part(geometry.box(1, 1, 1), Material(leaf))))
    drawn = both.three()
    assert colour_gap(drawn, both.preview()) < CLOSE
    assert colour_gap(drawn, both.preview(retuned(both.asset, root_blend=0.0))) > CLOSE


def test_triplanar_coverage(pair):
    rock = make("rock", settings={"size": 256, "coverage.triplanar": True}).parts[0]
    # Its own atlas does not tile.
    material = replace(rock.material, texture=None, normal_map=None)
    both = pair(Asset(replace(rock, material=material)))
    drawn = both.three(ISOTROPIC)
    assert colour_gap(drawn, both.preview()) < CLOSE
    assert colour_gap(drawn, both.preview(retuned(both.asset, intensity=0.0))) > CLOSE


def test_a_green_down_normal_map_is_turned_up(pair):
    def ledges(green):
        normals = textures.normal_map(3 * bumps(), green=green)
        cover = Coverage(direction=(0, 0.5, 1), break_up=1, overlay_tint="#206010", bake_size=16)
        return Part(
            geometry.heightfield(np.zeros((2, 2)), 1, 1), Material(cover, normal_map=normals)
        )

    both, mislabelled = pair(Asset(ledges("down"))), ledges("down")
    mislabelled.material.normal_map.green = "up"
    drawn = both.three()
    assert colour_gap(drawn, both.preview(Asset(ledges("up")))) < CLOSE
    assert colour_gap(drawn, both.preview(Asset(mislabelled))) > CLOSE


@pytest.mark.parametrize(
    "renderer", [{}, {"reversedDepthBuffer": True}, {"logarithmicDepthBuffer": True}], ids=str
)
def test_water(pair, renderer):
    from assetgen.renderer.view import Camera

    both, view = pair(pond()), {"camera": Camera(zoom=2.5, elevation=15)}
    drawn = both.three(renderer=renderer, **view)
    assert colour_gap(drawn, both.preview(**view)) < CLOSE
    assert colour_gap(drawn, both.preview(time=2.6, **view)) > CLOSE
    assert colour_gap(drawn, both.preview(retuned(pond(), depth_distance=0.3), **view)) > CLOSE


def test_flowing_water(pair):
    from assetgen.renderer.view import Camera

    both, view = pair(whirlpool()), {"camera": Camera(zoom=2.5, elevation=30), "time": 1.3}
    drawn = both.three(**view)
    assert colour_gap(drawn, both.preview(**view)) < CLOSE
    assert colour_gap(drawn, both.preview(whirlpool(-1), **view)) > CLOSE


def test_ground(pair):
    settings = {"size": 128, "segments": 32, "width": 12, "height": 3, "paths": "-5,4 5,3"}
    both = pair("terrain", settings | {"water": "none"})
    drawn = both.three(ISOTROPIC)
    assert colour_gap(drawn, both.preview()) < CLOSE
    assert colour_gap(drawn, both.preview(retuned(both.asset, base_size=3.0))) > CLOSE


@pytest.mark.parametrize(("mode", "close"), [("unlit", CLOSE), ("shaded", 8)])
def test_parts_water_and_several_scatters_together(pair, mode, close):
    both = pair(pond_with_plants())
    assert len(both.asset.scatters) == 2
    drawn = both.three(mode=mode)
    assert overlap(drawn, both.preview(mode=mode)) >= 0.95
    assert colour_gap(drawn, both.preview(mode=mode)) < close
    assert colour_gap(drawn, both.preview(pond(), mode=mode)) > close
