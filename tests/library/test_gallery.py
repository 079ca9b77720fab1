"""The gallery's files. test_gallery_page.py has the page in a browser."""

import pytest
from msgspec import Raw
from PIL import Image

from assetgen import AssetgenError
from assetgen.library.gallery import contact_sheets as sheets
from assetgen.library.index import File, Index, read_index, write_index
from tests.library.galleries import FOLDER, PAGE, SHEETS, entry, write, write_few


@pytest.fixture
def few():
    return write_few()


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

    grass[-1] = entry(grass[-1].name, "blue", digest="rebuilt")
    write([*grass, rock])
    changed = {name for name in first if written()[name] != first[name]}
    assert changed == {"index.html", "grass_002.jpg"}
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


def test_the_page_is_written_again_when_a_bundle_or_its_command_changes():
    write([entry("a", digest="1")])
    pages = [PAGE.read_bytes()]
    for fields in ({"digest": "2", "triangles": 5}, {"digest": "2", "command": "another"}):
        write([entry("a", **fields)])
        assert PAGE.read_bytes() not in pages
        pages.append(PAGE.read_bytes())


def test_variants_share_their_defaults_and_paths():
    def variant(name):
        files = (File(f"lods/{name}_LOD1.glb", 9), File("textures/birch_leaves.png", 9))
        return entry(name, defaults=Raw(b'{"season":"midsummer"}'), files=files)

    write([variant(f"tree_{number}") for number in range(50)])
    for text in (b"midsummer", b"birch_leaves", b"_LOD1.glb"):
        assert PAGE.read_bytes().count(text) == 1
    write_index(FOLDER, Index(assets=[variant("one"), variant("other")]))
    one, other = read_index(FOLDER).assets
    assert one == variant("one")
    assert one.defaults is other.defaults


def test_the_index_is_written_only_when_it_differs():
    path, entries = FOLDER / "index.json", [entry("a"), entry("b")]
    write_index(FOLDER, Index(assets=entries))
    path.write_bytes(checked_out := path.read_bytes().replace(b"\n", b"\r\n"))
    write_index(FOLDER, Index(assets=entries))
    assert path.read_bytes() == checked_out
    for listed in (entries[:1], [], entries, [entry("a"), entry("b", seed=2)]):
        write_index(FOLDER, Index(assets=listed))
        assert read_index(FOLDER).assets == listed
