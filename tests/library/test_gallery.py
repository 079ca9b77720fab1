import json
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from assetgen import AssetgenError
from assetgen.library import contact_sheets as sheets
from assetgen.library.gallery import write_gallery
from assetgen.library.index import Entry, Index
from tests.tools import node_package, program

FOLDER = Path("Zoë's #1 & 100% pack")
PAGE, SHEETS = FOLDER / "index.html", FOLDER / sheets.FOLDER


def entry(name, colour=None, loops=False, **fields):
    if colour:
        (FOLDER / name).mkdir(parents=True, exist_ok=True)
        fields["thumbnail"] = fields["preview"] = f"{name}/t.png"
        Image.new("RGB", (32, 18), colour).save(FOLDER / fields["thumbnail"])
    if loops:
        fields["loop"] = f"{name}/l.webp"
        first, second = (Image.new("RGB", (32, 18), each) for each in (colour, "white"))
        first.save(FOLDER / fields["loop"], save_all=True, append_images=[second])
    usual = {"recipe": "grass", "seed": 1, "parameters": {}, "triangles": 4}
    return Entry(name=name, **usual | {"command": f"assetgen build --name '{name}'"} | fields)


def write(entries, **options):
    write_gallery(FOLDER, Index(assets=entries), **options)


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


@pytest.fixture
def few():
    entries = [
        entry("tuft_10", "green", loops=True, parameters={"height": 0.9, "kind": "dry"}),
        entry("tuft_9", "olive", parameters={"height": 0.4}, triangles=6),
        entry("Érable rock", "grey", recipe="rock", triangles=1200),
        entry("noise", recipe="noise", triangles=0),
    ]
    write(entries)
    return entries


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
        ("press", "Escape"),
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
        ("press", "Escape"),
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


def written():
    return {path.name: path.stat().st_ino for path in (PAGE, *SHEETS.iterdir())}


def test_only_changed_sheets_are_drawn_and_spare_ones_go():
    grass = [entry(f"g{number}", "green") for number in range(sheets.PER_SHEET + 1)]
    rock = entry("rock " + "long " * 15 + "name", "grey", recipe="rock")
    write([*grass, rock])
    first = written()
    assert set(first) == {"index.html", "grass_001.jpg", "grass_002.jpg", "assets_001.jpg"}
    PAGE.write_bytes(PAGE.read_bytes().replace(b"\n", b"\r\n"))
    write([*grass, rock])
    assert written() == first

    entry(grass[-1].name, "blue")
    write([*grass, rock])
    assert [name for name in first if written()[name] != first[name]] == ["grass_002.jpg"]
    with Image.open(SHEETS / "grass_002.jpg") as sheet:
        assert sheet.getpixel((100, 150)) == pytest.approx((0, 0, 255), abs=4)
        top = sheets.HEADING_HEIGHT + sheets.PICTURE[1] + 4
        label = sheet.convert("L").crop((sheets.GAP, top, 100, top + 22))
        assert label.getextrema()[1] > 180

    (SHEETS / "mine.jpg").write_bytes(b"mine")
    (FOLDER / rock.thumbnail).write_bytes(b"damaged")
    write([rock])
    assert set(written()) == {"index.html", "assets_001.jpg", "mine.jpg"}


@pytest.mark.parametrize("path", [PAGE, SHEETS / "assets_001.jpg"], ids=["page", "sheet"])
@pytest.mark.parametrize("kept", [0, 1], ids=["theirs", "edited"])
def test_a_users_file_is_overwritten_only_by_force(few, path, kept):
    ours = path.read_bytes()
    path.write_bytes(b"mine" + ours * kept)
    before = written()
    with pytest.raises(AssetgenError, match=rf"(?s){path.name}.*--force"):
        write(few[:2])
    assert written() == before
    write(few, force=True)
    assert path.read_bytes() == ours
