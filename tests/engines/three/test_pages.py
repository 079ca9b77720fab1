"""The files as a build and a library write them."""

import json
import re
import shutil

import numpy as np
import pytest

import assetgen as ag
from assetgen import build, build_library
from tests.engines.three.pair import colour_gap, overlap
from tests.tools import ROOT

pytestmark = pytest.mark.slow
LOOK, TEXT = ("look",), ("read", "document.body.innerText")
EYE, BALL = (("read", f"example.{each}.position.toArray()") for each in ("camera", "ball"))
UPRIGHT, SIDEWAYS = (390, 720), (844, 390)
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
    steps = ("move", (300, 230)), ("move", (320, 240)), ("read", "document.title"), TEXT, LOOK
    title, hint, picture = browser.visit(page, *steps)
    assert title == name
    assert "orbit" in hint and "push" in hint
    assert green(picture) > 0.1
    assert orange(picture) > 100


def test_a_library_shares_the_module_materials_and_textures(browser, pair, tmp_path):
    (tmp_path / "tufts.toml").write_text(LIBRARY)
    out = browser.site / "library"
    build_library(tmp_path / "tufts.toml", out=out, preview=False, jobs=1)
    first, second = sorted(out.rglob("three.html"))
    assert [*out.rglob("assetgen.js")] == [out / "engine_files/three/assetgen.js"]
    assert green(browser.visit(first, LOOK)[0]) > 0.01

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
    assert green(browser.visit(folder / "index.html", LOOK)[0]) > 0.1


def test_the_example_page_starts_at_the_bundles_shot(browser):
    @ag.recipe
    def wall() -> ag.Asset:
        mesh, paint = ag.geometry.box(40, 10, 1), ag.Material(ag.Plain(tint="#20c020"))
        return ag.Asset(ag.Part(mesh, paint), shot=ag.Shot((0, 5, 4), (0, 5, 0)))

    folder = build(wall, out=browser.site, engines="three", preview=False).folder
    picture = browser.visit(folder / "three.html", LOOK)[0][:300]
    assert green(picture[:, 330:]) > 0.99
    assert green(picture[:, :310]) < 0.01


@pytest.mark.thorough
def test_the_pond_is_drawn_as_in_its_preview(pair):
    pond, view = pair("pond", {"size": 256, "blades": 2000}), {"size": (256, 144)}
    ours, theirs = pond.preview(**view), pond.three(**view)
    assert overlap(ours, theirs) > 0.98
    assert colour_gap(ours, theirs) < 10


def page_of(browser, recipe, name, **settings):
    options = {"name": name, "out": browser.site, "engines": "three", "preview": False}
    return build(recipe, settings=settings, **options).folder / "three.html"


@pytest.fixture(scope="module")
def tuft(browser):
    return page_of(browser, "grass_card", "tuft", size=64, height=1)


@pytest.mark.parametrize(
    ("file", "kept", "reason"),
    [
        ("textures/grass_card.png", None, "textures/grass_card.png is missing"),
        ("textures/grass_card.png", 40, "textures/grass_card.png is damaged"),
        ("tuft.glb", -9, "tuft.glb is damaged"),
        ("three.json", 40, "three.json is damaged"),
        ("three/behind.js", None, "/three/ did not load"),
    ],
)
def test_the_example_page_names_a_missing_or_damaged_file(browser, tuft, file, kept, reason):
    folder = shutil.copytree(tuft.parent, browser.site / f"broken {kept} {file[-3:]}")
    if kept:
        (folder / file).write_bytes((folder / file).read_bytes()[:kept])
    else:
        (folder / file).unlink()
    (text,) = browser.visit(folder / "three.html", TEXT, failing=True)
    assert reason in text
    assert "npm" not in text and "--engine" not in text


def test_a_description_from_an_earlier_release_asks_for_a_rebuild(browser, tuft):
    folder = shutil.copytree(tuft.parent, browser.site / "earlier")
    (folder / "three.json").write_text('{"name": "tuft", "levels": [], "scatters": []}')
    (text,) = browser.visit(folder / "three.html", TEXT)
    assert "earlier/three.json" in text and "Build the bundle again" in text


def test_the_example_page_says_what_the_browser_or_the_server_lacks(browser, tuft):
    assert "no WebGL 2" in browser.visit(tuft, TEXT, webgl=False, failing=True)[0]
    assert "opened from disk" in browser.visit(tuft.as_uri(), TEXT)[0]
    (text,) = browser.visit(tuft, TEXT, missing="**/node_modules/**", failing=True)
    assert "npm install three" in text
    lose = """new Promise((done) => {
        example.renderer.domElement.addEventListener("webglcontextlost", () => done());
        example.renderer.forceContextLoss();
    })"""
    assert "Reload" in browser.visit(tuft, ("read", lose), TEXT, failing=True)[1]


def test_the_camera_stays_above_the_ground_and_in_sight_of_the_bundle(browser, tuft):
    start, low, far, distant, panned, aside = browser.visit(
        tuft,
        EYE,
        ("drag", (320, 340), (320, 10)),
        EYE,
        ("wheel", 50_000),
        EYE,
        LOOK,
        ("drag", (630, 350), (10, 10), "right"),
        EYE,
        LOOK,
    )
    assert 0 < low[1] < start[1] / 3
    assert np.linalg.norm(far) > 2 * np.linalg.norm(start)
    assert far[1] > 0 and panned[1] > 0
    for picture in (distant, aside):
        assert green(picture[90:270, 200:440]) > 0.01


def test_the_camera_stays_out_of_a_hill(browser):
    @ag.recipe
    def mesa() -> ag.Asset:
        mesh = ag.geometry.box(40, 6, 40)
        return ag.Asset(ag.Part(mesh, ag.Material(ag.Plain(tint="#20c020"))))

    steps = ("drag", (320, 340), (320, 10)), ("wheel", -50_000), EYE
    ((x, y, z),) = browser.visit(page_of(browser, mesa, "mesa"), *steps)
    assert 0 < x < 40 and 0 < z < 40
    assert y > mesa().parts[0].mesh.positions[:, 1].max()


@pytest.mark.parametrize("shot", [None, ag.Shot((4, 3, 9), (4, 1, 0))], ids=["bounds", "shot"])
def test_the_view_fits_a_phone_either_way_up(browser, shot):
    @ag.recipe
    def hedge() -> ag.Asset:
        paint = ag.Material(ag.Plain(tint="#20c020"))
        return ag.Asset(ag.Part(ag.geometry.box(8, 2, 1), paint), shot=shot)

    page = page_of(browser, hedge, f"hedge_{bool(shot)}")
    lines = "document.querySelector('footer').offsetHeight"
    steps = LOOK, ("read", lines), ("size", SIDEWAYS), LOOK
    upright, height, sideways = browser.visit(page, *steps, size=UPRIGHT, touch=True)
    assert height < 35
    for picture in (upright, sideways):
        columns = np.flatnonzero([green(column[None]) for column in picture.swapaxes(0, 1)])
        width = picture.shape[1]
        assert columns[0] > 0 and columns[-1] < width - 1
        assert len(columns) > 0.45 * width


def test_a_single_plant_has_no_ball_until_it_is_asked_for(browser, tuft):
    link = "read", "document.querySelector('footer a').getAttribute('href')"
    picture, address = browser.visit(tuft, ("move", (320, 240)), LOOK, link)
    assert orange(picture) == 0
    assert address == "?ball"


def test_a_finger_pushes_the_plants_and_still_orbits(browser, tuft):
    material = "example.bundle.getObjectByProperty('isMesh', true).material"
    uniforms = f"example.renderer.properties.get({material}).uniforms"
    pusher = "read", f"{uniforms}.u_interactors.value[0].toArray()"
    hint, eye, offered, tapped, dragged, still, picture, pushing, left, turned = browser.visit(
        f"{browser.url(tuft)}?ball",
        *(TEXT, EYE, BALL),
        *(("touch", (50, 600)), BALL),
        *(("touch", (50, 590), (120, 550), (195, 505)), BALL, EYE, LOOK, pusher),
        *(("touch", (60, 100), (120, 100), (180, 100)), BALL, EYE),
        size=UPRIGHT,
        touch=True,
    )
    assert "drag the ball" in hint
    assert offered != tapped
    assert np.linalg.norm(dragged) < 0.3 < np.linalg.norm(tapped)
    assert pushing[:3] == dragged
    assert still == pytest.approx(eye)
    assert orange(picture) > 100
    assert left == dragged
    assert turned != pytest.approx(eye, abs=0.5)
