"""Compact bundles in our module, and animated ones in stock three.js."""

import json
import tempfile

import pytest

from assetgen import build, make
from assetgen.preview.layouts import layout_for
from tests.engines.three.pair import ISOTROPIC, colour_gap, overlap
from tests.engines.three.test_matches_preview import GALE, LARGE, unbent

STORM = GALE | {"wind.lean": 0.7, "wind.trunk_sway": 1, "size": 256}
# Puts the GLB alone in the scene, at a time of its own animation.
STOCK = """
    const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
    const glb = await new GLTFLoader().loadAsync(URL);
    scene.remove(bundle).add(glb.scene);
    const mixer = new THREE.AnimationMixer(glb.scene);
    mixer.clipAction(glb.animations[0]).play();
    mixer.setTime(TIME);
"""


def built(pair, browser, recipe, settings, **options):
    both = pair(make(recipe, settings={k: v for k, v in settings.items() if k != "animate"}))
    out = tempfile.mkdtemp(dir=browser.site)
    return both, build(recipe, settings=settings, out=out, engines="three", **options).folder


@pytest.mark.parametrize(
    ("recipe", "settings"),
    [("tree", STORM), ("grass_field", GALE | {"count": 2000}), ("rock", {"size": 256})],
    ids=["tree", "field", "rock"],
)
def test_a_compact_bundle_draws_as_a_whole_one(pair, browser, recipe, settings):
    both, folder = built(pair, browser, recipe, settings, compact=True)
    whole = both.three(ISOTROPIC, mode="shaded")
    both.folder = folder
    compact = both.three(ISOTROPIC, mode="shaded")
    assert overlap(compact, whole) > 0.98
    assert colour_gap(compact, whole) < 6
    if both.asset.moves:
        assert overlap(compact, both.three(mode="shaded", time=2.6)) < 0.98


@pytest.mark.parametrize(
    ("recipe", "settings"),
    [("tree", STORM), ("grass_card", GALE | {"size": 256})],
    ids=["tree", "card"],
)
def test_the_animation_moves_as_the_preview_does(pair, browser, recipe, settings):
    from assetgen.preview.pictures import loop_seconds

    both, folder = built(pair, browser, recipe, settings | {"animate": True}, preview=False)
    period = round(24 * loop_seconds(layout_for(both.asset))) / 24
    script = STOCK.replace("URL", json.dumps(browser.url(folder / f"{recipe}.glb")))
    for time in (0.31, 0.7 * period):
        view = {"time": time, "period": period, "size": LARGE}
        drawn = both.three(script.replace("TIME", str(time)), **view)
        assert overlap(drawn, both.preview(**view)) >= 0.9
        assert overlap(drawn, both.preview(unbent(both.asset), **view)) < 0.8
