"""The example page of a scene, walked with keys, a mouse and two thumbs."""

import numpy as np
import pytest
import trimesh

import assetgen as ag
from tests.engines.three.test_pages import EYE, LOOK, TEXT, UPRIGHT, green
from tests.engines.walks import POOL, POST, START, WATER_LEVEL, height, hillside

pytestmark = pytest.mark.slow
PUSHER = "read", "example.walker.pusher.position.toArray()"


def passing(seconds):
    """Reads the eye at each tenth of a second. Drawing those frames would take minutes."""
    script = f"""(async () => {{
        const eyes = [];
        for (let frame = 0; frame < {round(10 * seconds)}; frame++) {{
            await example.walker.step(0.1);
            eyes.push(example.camera.position.toArray());
        }}
        return eyes;
    }})()"""
    return "read", script


@pytest.fixture(scope="module")
def page(browser):
    return ag.build(hillside, out=browser.site, engines="three", compact=True).folder / "three.html"


def test_keys_walk_up_a_slope_at_eye_height_and_stop_at_a_trunk(browser, page):
    grass = "example.bundle.getObjectByName('grass').children.find((each) => each.visible).material"
    pushing = f"example.renderer.properties.get({grass}).uniforms.u_interactors.value[0].toArray()"
    steps = TEXT, EYE, LOOK, ("read", pushing), ("hold", "KeyW"), passing(10)
    steps += ("release", "KeyW"), ("hold", "Space"), passing(0.7)
    hint, start, picture, pushed, path, jump = browser.visit(page, *steps)
    assert "WASD" in hint and "\n" not in hint.strip()
    assert start == pytest.approx((START[0], 1.7, START[1]), abs=0.01)
    assert pushed[:3] == pytest.approx((START[0], 0, START[1]), abs=0.01)
    assert green(picture[180:]) > 0.5
    x, y, z = np.transpose(path)
    assert y - height(x, z) == pytest.approx(1.7, abs=0.01)
    assert path[-1] == pytest.approx((0, 5.7, POST[1] + 0.85), abs=0.1)
    assert np.max(jump, axis=0)[1] == pytest.approx(5.7 + 1.1, abs=0.1)


def test_it_turns_runs_floats_and_stays_on_the_ground_that_there_is(browser, page):
    pixels = np.arctan2(POOL[0] - START[0], START[1] - POOL[1]) / 0.0025
    steps = ("drag", (100, 100), (100 + pixels, 100)), ("hold", "Shift"), ("hold", "KeyW")
    steps += passing(3), ("release", "KeyW"), passing(1), PUSHER, ("hold", "KeyW"), passing(4)
    _, afloat, ripples, away = browser.visit(page, *steps)
    assert afloat[-1][::2] == pytest.approx(POOL, abs=1)
    assert afloat[-1][1] == pytest.approx(WATER_LEVEL + 0.5, abs=0.1)
    assert ripples[1] == pytest.approx(WATER_LEVEL, abs=0.3)
    assert away[-1] == pytest.approx((19.3, 5.7, -19.3), abs=0.01)


def test_it_stops_short_of_a_horizon(browser):
    @ag.recipe
    def ringed(rng: ag.Random) -> ag.Asset:
        ground = ag.Part(ag.geometry.heightfield(np.zeros((2, 2)), 40, 40))
        ring = trimesh.creation.annulus(19, 500, 1).apply_transform(np.eye(4)[[1, 2, 0, 3]])
        hills = ag.Part(ag.Mesh(ring.vertices - (0, 1, 0), ring.faces), name="horizon")
        return ag.Asset(ground, hills, shot=ag.Shot((0, 2, -10), (0, 0, -20)))

    folder = ag.build(ringed, out=browser.site, engines="three", preview=False).folder
    (path,) = browser.visit(folder / "three.html", ("hold", "KeyW"), passing(6))
    assert path[-1] == pytest.approx((0, 1.7, -18.3), abs=0.01)


def test_one_thumb_walks_while_the_other_looks(browser, page):
    quarter_turn = np.pi / 2 / 0.006
    thumbs = "thumbs", [(80, 600), (380, 300)], [(80, 550), (380 - quarter_turn, 300)]
    lines = "read", "document.querySelector('footer').offsetHeight"
    tall, path = browser.visit(page, lines, thumbs, passing(2), size=UPRIGHT, touch=True)
    assert tall < 35
    assert path[-1] == pytest.approx((START[0] - 5.8, 1.7, START[1]), abs=0.3)


def test_a_scene_can_still_be_orbited(browser, page):
    hint, eye = browser.visit(f"{browser.url(page)}?orbit", TEXT, EYE)
    assert "Drag to orbit" in hint and "walk" in hint
    assert eye == pytest.approx((START[0], 5, START[1]), abs=0.01)


def test_a_dressed_level_is_solid(browser):
    boxes = {"ground": [(-10, 0, -10), (10, 2, 10)], "wall": [(-10, 2, -5), (10, 6, -4)]}
    level = browser.site / "walled.glb"
    trimesh.Scene({k: trimesh.creation.box(bounds=v) for k, v in boxes.items()}).export(level)
    rules = ag.Rules([ag.geometry.Layer("grass", "grass_strand", density=0.2)])
    bundle = ag.dress(level, rules, out=browser.site / "walks", engines="three", preview=False)
    x, _, z = np.subtract(bundle.manifest.shot.target, bundle.manifest.shot.eye)
    north = "drag", (1300, 50), (1300 - np.arctan2(x, -z) / 0.0025, 50)
    steps = north, ("hold", "KeyS"), passing(7), ("release", "KeyS"), ("hold", "KeyW"), passing(7)
    _, path = np.array(browser.visit(bundle.folder / "three.html", *steps, size=(2600, 100)))
    assert path[:, 1] == pytest.approx(3.7, abs=0.01)
    assert np.abs(path[:, 2] + 4.5).min() == pytest.approx(0.85, abs=0.03)
