"""The gallery, opened from disk in a browser."""

import json
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from msgspec import Raw

from assetgen import build_library
from assetgen.bundle.manifest import read_manifest
from assetgen.library.index import File, read_index
from tests.library.galleries import FOLDER, PAGE, entry, write, write_few
from tests.tools import ROOT, node_package, program

pytestmark = pytest.mark.slow
UPRIGHT, SIDEWAYS = (390, 720), (844, 390)


def browse(*steps):
    """What the page shows when opened, and after each step."""
    node_package("playwright-core")
    script = Path(__file__).with_name("browse.cjs")
    command = ["node", script, program("chromium"), PAGE.resolve().as_uri()]
    done = subprocess.run(
        command, input=json.dumps(steps).encode(), capture_output=True, timeout=120
    )
    assert done.returncode == 0, done.stderr.decode()
    report = json.loads(done.stdout)
    assert report["errors"] == []
    assert {url.partition(":")[0] for url in report["requests"]} == {"file"}
    return report["states"]


def path_of(url):
    return Path(url2pathname(urlparse(url).path))


@pytest.fixture
def few():
    return write_few()


def test_search_filters_and_sorting(few):
    every = [each.name for each in few]
    wanted = {
        ("search", "ERABLE"): ["Érable rock"],
        ("search", "tuft dry"): ["tuft_10"],
        ("search", "height < 0.5"): ["tuft_9"],
        ("search", "triangles>=6"): ["tuft_9", "Érable rock"],
        ("click", "#recipes >> text=grass"): ["tuft_9"],
        ("search", "(["): [],
        ("click", "#clear"): every,
        ("sort", "Name"): ["Érable rock", "noise", "tuft_9", "tuft_10"],
        ("sort", "Most triangles"): ["Érable rock", "tuft_9", "tuft_10", "noise"],
        ("sort", "Fewest triangles"): ["tuft_10", "tuft_9", "Érable rock", "noise"],
        ("click", "#kinds >> text=No preview"): ["noise"],
    }
    states = browse(*wanted)
    assert [state["cards"] for state in states] == [every, *wanted.values()]
    assert (states[0]["count"], states[-1]["count"]) == ("4 assets", "1 of 4 assets")


def test_hover_details_and_copying(few):
    start, over, away, opened, stepped, *_, pasted = browse(
        ("hover", "[title=tuft_10]"),
        ("hover", "h1"),
        ("click", "[title=tuft_10]"),
        ("press", "ArrowLeft"),
        ("click", "#copy"),
        ("close", "Escape"),
        ("press", "/"),
        ("press", "Control+v"),
    )
    assert len(start["pictures"]) == 3
    assert set(over["pictures"]) - set(start["pictures"]) == {"./tuft_10/l.webp"}
    assert away["pictures"] == start["pictures"]
    rows = {"Recipe": "grass", "Seed": "1", "Triangles": "4", "height": "0.9", "kind": "dry"}
    assert opened["detail"]["rows"] == rows
    assert opened["detail"]["pictures"][-1] == "./tuft_10/l.webp"
    assert (stepped["detail"]["name"], stepped["detail"]["pictures"]) == ("noise", [])
    assert pasted["search"] == few[-1].command


def test_ten_thousand_assets_by_wheel_and_keyboard_keep_the_page_small():
    write([entry(f"a{number}") for number in range(10_000)])
    states = browse(
        ("hover", ".card"),
        ("wheel", 200_000),
        ("press", "/"),
        ("type", "a99"),
        ("press", "Enter"),
        ("press", "End"),
        ("press", "ArrowLeft"),
        ("press", "Enter"),
        ("press", "ArrowLeft"),
        ("close", "Escape"),
    )
    assert max(len(state["cards"]) for state in states) < 60
    assert 2000 < int(states[2]["cards"][-1][1:]) < 8000
    assert states[4]["count"] == "111 of 10,000 assets"
    assert [state["focus"] for state in states[5:8]] == ["a99", "a9999", "a9998"]
    assert states[8]["detail"]["name"] == "a9998"
    assert (states[-1]["detail"], states[-1]["focus"]) == (None, "a9997")


def test_users_text_stays_text():
    text = '</script><!-- <b>"bold"</b> &amp; $data \\ \u2028 é'
    write([entry("a", "red", recipe=text, parameters={text: text}, command=text)])
    start, opened = browse(("click", ".card"))
    assert start["title"] == FOLDER.name
    detail = opened["detail"]
    assert detail["command"] == detail["rows"][text] == detail["rows"]["Recipe"] == text


def test_search_reads_defaults_and_takes_any_case_and_grouped_digits():
    def tree(name, triangles, **given):
        usual = {"species": "oak", "season": "summer", "height": None, "triangles": 50}
        usual |= {"bark": "#AB0123", "label": "old growth"}
        defaults = json.dumps({key: usual[key] for key in usual.keys() - given}).encode()
        return entry(name, parameters=given, triangles=triangles, defaults=Raw(defaults))

    write(
        [
            tree("t1", 999),
            tree("t2", 1000, species="birch", height=2.5, bark="#000000"),
            tree("t3", 12_500, season="winter", label="sapling"),
            entry("mask", triangles=0),
        ]
    )
    wanted = {
        "season=summer": ["t1", "t2"],
        "oak": ["t1", "t3"],
        "Species=Birch": ["t2"],
        "triangles<1,000": ["t1"],
        "TRIANGLES >= 1,000": ["t2", "t3"],
        "triangles=0": [],
        "height<2,6": ["t2"],
        "height=auto": ["t1", "t3"],
        "#ab0123": ["t1", "t3"],
        "0123": [],
        'label="old growth" oak': ["t1"],
        "constructor=": [],
    }
    _, *states = browse(*(("search", query) for query in wanted))
    assert dict(zip(wanted, (state["cards"] for state in states), strict=True)) == wanted


def test_the_address_holds_the_state_and_back_undoes_a_step(few):
    def seen(state):
        return state["search"], state["cards"], state["detail"] and state["detail"]["name"]

    states = browse(
        ("click", "#recipes >> text=grass"),
        ("sort", "Name"),
        ("press", "/"),
        ("type", "height<1 tuft"),
        ("click", "[title=tuft_9]"),
        ("press", "ArrowRight"),
        ("reload",),
        ("back",),
        ("forward",),
        ("close", "Escape"),
        ("back",),
        ("back",),
        ("back",),
    )
    tufts = ["tuft_9", "tuft_10"]
    closed, opened = ("height<1 tuft", tufts, None), ("height<1 tuft", tufts, "tuft_10")
    assert [seen(state) for state in states[6:]] == [
        *(opened, opened, closed, opened, closed),
        ("", tufts, None),
        ("", tufts[::-1], None),
        seen(states[0]),
    ]
    assert states[8]["focus"] == "tuft_10"

    _, shared, left, odd = browse(
        ("open", "#" + urlparse(states[6]["address"]).fragment),
        ("clickAt", (3, 3)),
        ("open", "#asset=gone&recipe=gone&sort=constructor&kind=%"),
    )
    assert (seen(shared), seen(left), seen(odd)) == (opened, closed, seen(states[0]))


def test_the_readers_place_is_kept():
    write([entry(f"a{number}") for number in range(600)])
    _, end, _, scrolled, down, further, reloaded, upright, sideways, again = browse(
        ("press", "End"),
        ("hover", "main"),
        ("wheel", -9000),
        ("press", "ArrowDown"),
        ("press", "ArrowDown"),
        ("reload",),
        ("size", UPRIGHT),
        ("size", SIDEWAYS),
        ("size", UPRIGHT),
    )
    assert end["focus"] == end["inView"][-1] == "a599"
    assert "a599" not in scrolled["inView"]
    assert down["focus"] in scrolled["inView"][:10]
    assert further["focus"] in scrolled["inView"][5:15]
    assert reloaded["inView"] == further["inView"]
    for turned in (upright, sideways):
        assert further["inView"][0] in turned["inView"]
    assert again["inView"] == upright["inView"]


def test_a_double_click_opens_the_details_and_a_capital_c_copies():
    entries = [entry(f"a{number}", "green") for number in range(20)]
    write(entries)
    # The details open clear of the first card's middle, and put their picture over the other's.
    _, _, beside, _, _, under, copied, *_, pasted = browse(
        ("size", (2600, 1400)),
        ("doubleClick", "[title=a0]"),
        ("close", "Escape"),
        ("size", (1600, 900)),
        ("doubleClick", "[title=a6]"),
        ("press", "Shift+C"),
        ("close", "Escape"),
        ("press", "/"),
        ("press", "Control+v"),
    )
    assert (beside["detail"]["name"], under["detail"]["name"]) == ("a0", "a6")
    assert copied["detail"]
    assert pasted["search"] == entries[6].command


def test_a_built_assets_details_link_to_its_files():
    assets = [{"recipe": "rock", "name": "galet é", "numbered": False, "set": {"size": 256}}]
    build_library({"engines": ["three"], "assets": assets}, FOLDER, preview=False, jobs=1)
    bundle = (FOLDER / "galet é").resolve()
    manifest = read_manifest(bundle)
    _, found, opened = browse(("search", "kind=boulder size=256"), ("click", ".card"))
    assert found["cards"] == ["galet é"]

    assert manifest.lods and manifest.textures
    meshes, textures = [*manifest.models, manifest.collider], manifest.textures.values()
    measures = {each.file: f"{each.triangles:,} tris" for each in meshes}
    measures |= {each.file: f"{each.width} \u00d7 {each.height}" for each in textures}
    linked = {path_of(url) for url in opened["links"].values()}
    assert linked == {bundle / file for file in (*measures, "three.html", "manifest.json", "")}
    for (file, measure), row in zip(measures.items(), opened["detail"]["files"], strict=True):
        assert row[:2] == [Path(file).name, measure]
        number, unit = row[2].split()
        size = float(number) * {"bytes": 1, "kB": 1e3, "MB": 1e6}[unit]
        assert size == pytest.approx((bundle / file).stat().st_size, rel=0.01)
    assert opened["detail"]["rows"].keys() >= manifest.origin.parameters.keys()
    assert opened["detail"]["headings"] == ["Files", "Set by the library", "Defaults"]


def test_an_index_of_format_1_still_gives_links_and_no_empty_headings():
    shutil.copytree(ROOT / "tests/format_1/pack", FOLDER)
    write(read_index(FOLDER).assets)
    _, opened = browse(("click", "[title=gusts]"))
    assert path_of(opened["links"]["wind_noise.png"]).is_file()
    assert opened["detail"]["headings"] == ["Files", "Set by the library"]


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_nothing_is_cut_on_a_phone(size):
    stem = "weeping_willow_by_the_old_mill_pond_season-autumn_"
    long = {
        "recipe": "a_recipe_whose_name_is_far_too_long",
        "triangles": 12_345_678,
        "parameters": {"heightmap": "maps/" * 20},
        "command": "assetgen build willow" + " --set crookedness=1.25" * 12,
        "files": (File(f"lods/{stem}_LOD1.glb", 12_345_678, 1_234_567),),
    }
    write([entry(f"{stem}{number:04}", "green", **long) for number in range(9)])
    _, grid, opened, copied, _, _, sheets, filtered = browse(
        ("size", size),
        ("click", ".card"),
        ("click", "#copy"),
        ("close", "Escape"),
        ("click", "#menu"),
        ("click", "summary"),
        ("click", "#kinds >> text=Models"),
    )
    assert [state["cut"] for state in (grid, opened, copied, sheets)] == [[]] * 4
    assert {"utumn_0000", "utumn_0001"} <= set(grid["shortened"])
    assert opened["pictureWidth"] > 2 * grid["pictureWidth"]
    assert path_of(sheets["links"]["assets_001.jpg"]).is_file()
    assert filtered["links"] == {}
