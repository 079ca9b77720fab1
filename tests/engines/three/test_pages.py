"""The files as a build and a library write them."""

import json
import re

import assetgen as ag
from assetgen import build, build_library
from tests.engines.three.pair import colour_gap, overlap
from tests.tools import ROOT

LIBRARY = """
engines = ["three"]

[[assets]]
recipe = "grass_card"
count = 2
set = { texture_seed = 1, size = 128 }
"""


def green(picture):
    return (picture[..., 1] > picture[..., [0, 2]].max(axis=2) + 15).mean()


def orange(picture):
    return (picture[..., 0] > 1.6 * picture[..., 1:].max(axis=2) + 10).sum()


def test_the_example_page_shows_the_bundle_and_follows_the_pointer(browser):
    settings, name = {"count": 300, "width": 3}, "pré fleuri"
    options = {"name": name, "out": browser.site / "a b", "engines": "three", "preview": False}
    page = build("grass_field", settings=settings, **options).folder / "three.html"
    title, picture = browser.visit(page, pointer=[(300, 250), (320, 260)])
    assert title == name
    assert green(picture) > 0.1
    assert orange(picture) > 100


def test_a_library_shares_the_module_materials_and_textures(browser, pair, tmp_path):
    (tmp_path / "tufts.toml").write_text(LIBRARY)
    out = browser.site / "library"
    build_library(tmp_path / "tufts.toml", out=out, preview=False, jobs=1)
    first, second = sorted(out.rglob("three.html"))
    assert [*out.rglob("assetgen.js")] == [out / "engine_files/three/assetgen.js"]
    assert green(browser.visit(first)[1]) > 0.01

    script = f"""
        const urls = {json.dumps([browser.url(each.parent) for each in (first, second)])};
        const loaded = await Promise.all(urls.map((url) => world.load(url)));
        const [a, b] = loaded.map((each) => each.getObjectByProperty("isMesh", true));
        return [a.material === b.material, a.geometry === b.geometry];
    """
    assert pair("grass_strand").run(script) == [True, False]
    images = [url for url in browser.requests if "/library/" in url and url.endswith(".png")]
    assert len(images) == 1


def test_the_manuals_example_runs(browser):
    folder = browser.site / "manual"
    build(
        "grass_field",
        settings={"count": 2000},
        name="meadow",
        out=folder,
        engines="three",
        preview=False,
    )
    page = re.search(r"```html\n(.*?)```", (ROOT / "docs/three.md").read_text("utf-8"), re.DOTALL)
    (folder / "index.html").write_text(page[1] + '<link rel="icon" href="data:,">', "utf-8")
    assert green(browser.visit(folder / "index.html")[1]) > 0.1


def test_the_example_page_starts_at_the_bundles_shot(browser):
    @ag.recipe
    def wall() -> ag.Asset:
        mesh, paint = ag.geometry.box(40, 10, 1), ag.Material(ag.Plain(tint="#20c020"))
        return ag.Asset(ag.Part(mesh, paint), shot=ag.Shot((0, 5, 4), (0, 5, 0)))

    folder = build(wall, out=browser.site, engines="three", preview=False).folder
    _, picture = browser.visit(folder / "three.html")
    assert green(picture[:, 330:]) > 0.99
    assert green(picture[:, :310]) < 0.01


def test_the_pond_is_drawn_as_in_its_preview(pair):
    pond, view = pair("pond", {"size": 256, "blades": 2000}), {"size": (256, 144)}
    ours, theirs = pond.preview(**view), pond.three(**view)
    assert overlap(ours, theirs) > 0.98
    assert colour_gap(ours, theirs) < 10
