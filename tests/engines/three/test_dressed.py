"""The example page of a planting, which holds no copy of its level."""

import pytest
import trimesh

import assetgen as ag

pytestmark = pytest.mark.slow
RULES = ag.Rules([ag.geometry.Layer("grass", "grass_strand", density=1)])
LOOK, TEXT = ("look",), ("read", "document.body.innerText")


def page_of(level, browser):
    options = {"out": browser.site / "dressed", "engines": "three", "preview": False}
    return ag.dress(level, RULES, **options).folder / "three.html"


def test_the_page_loads_the_level_from_where_it_lies_or_says_that_it_cannot(browser):
    floor = trimesh.creation.box(bounds=[(-9, -1, -9), (9, 0, 9)])
    floor.visual.vertex_colors = (200, 10, 10, 255)
    floor.export(level := browser.site / "my yard #1.glb")
    page = page_of(level, browser)
    text, picture = browser.visit(page, TEXT, LOOK)
    assert (picture[..., 0] > picture[..., 1] + 60).mean() > 0.1 and "yard" not in text
    level.write_text("damaged")
    assert "my yard #1.glb, which did not load" in browser.visit(page, TEXT)[0]


def test_a_recipes_level_is_built_beside_its_planting(browser):
    page = page_of("grid", browser)
    found = ("read", "!!example.scene.getObjectByName('grid_planting_level')")
    assert browser.visit(page, found) == [True]
