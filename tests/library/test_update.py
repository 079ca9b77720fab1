import io
import os
import re
import shutil
import time
from pathlib import Path

import pytest
from PIL import Image

from assetgen import AssetgenError, build, build_library, check, demo
from assetgen.library.index import read_index
from assetgen.library.plan import jobs as plan
from assetgen.library.progress import Progress
from assetgen.library.records import fresh
from tests.library.planning import bundles, pending, project, run, texture

pytestmark = pytest.mark.slow

NAMES = ["speck_0000", "speck_0001", "speck_0002"]


def stamps():
    return {path: path.stat().st_mtime_ns for path in Path("out").rglob("*") if path.is_file()}


def indexed():
    return [entry.name for entry in read_index(Path("out")).assets]


def append(file, text):
    Path(file).write_text(Path(file).read_text() + text)


def test_an_unchanged_rerun_starts_hashes_and_writes_nothing(monkeypatch):
    assert run(project()).built == 3
    before = stamps()
    monkeypatch.setattr("assetgen.library.run._executor", None)
    monkeypatch.setattr("assetgen.library.build.started_workers", None)
    monkeypatch.setattr(fresh, "is_intact", None)
    assert (run().unchanged, stamps(), indexed()) == (3, before, NAMES)


def test_a_dry_run_says_what_changed_and_writes_nothing(monkeypatch):
    file = project(1, "set.image = 'a.png'")
    Image.new("RGB", (4, 4)).save("pack/a.png")
    assert pending() == {"speck_0000": "new"}
    assert not Path("out").exists()
    run()
    before, why = stamps(), lambda: pending()["speck_0000"]
    Image.new("RGB", (4, 4), "red").save("pack/a.png")
    assert why() == "a.png changed"
    append("pack/_tones.py", "#")
    assert "_tones.py" in why()
    append("pack/speck.py", "#")
    assert "speck.py" in why()
    append(file, "set.side = 32")
    assert "the parameters" in why()
    monkeypatch.setattr(plan, "tool_digest", lambda: "newer")
    assert "assetgen" in why()
    assert stamps() == before


def test_a_field_follows_its_plants_and_what_they_read():
    Path("fern.py").write_text(
        "import assetgen as ag\nfrom parts.leaf import HEIGHT\n@ag.recipe\n"
        "def fern(rng: ag.Random):\n    open('note.txt').close()\n"
        "    return ag.load_recipe('grass_strand')(rng, height=HEIGHT)\n"
    )
    Path("parts").mkdir()
    Path("parts/leaf.py").write_text("from .sizes import HEIGHT\n")
    Path("parts/sizes.py").write_text("HEIGHT = 0.3\n")
    Path("note.txt").touch()
    field = {"assets": [{"recipe": "grass_field", "set": {"plants": "fern.py:2", "count": 9}}]}
    assert run(field).ok
    for file in ("parts/sizes.py", "note.txt", "fern.py"):
        append(file, "#")
        assert Path(file).name in pending(field)["grass_field_0000"]


def test_a_moved_project_is_up_to_date_and_tells_of_no_machine():
    run(project())
    for folder in ("pack", "out"):
        shutil.copytree(folder, f"moved/{folder}", copy_function=shutil.copy)
    assert not pending("moved/pack/lib.toml", "moved/out")
    assert str(Path.cwd()) not in Path("out/index.json").read_text()


def test_damage_is_found_repaired_and_kept():
    run(project(5))
    good, status = texture(NAMES[0]).read_bytes(), texture(NAMES[0]).stat()
    texture(NAMES[0]).write_bytes(good[::-1])
    os.utime(texture(NAMES[0]), ns=(status.st_atime_ns, status.st_mtime_ns))
    texture(NAMES[1]).unlink()
    Path("out/speck_0002/manifest.json").write_text("{")
    shutil.rmtree("out/speck_0003")
    faults = " ".join(map(str, check("out").faults))
    assert [f"speck_000{n}" in faults for n in range(5)] == [True] * 4 + [False]
    result = run()
    assert (result.built, result.unchanged, check("out").ok) == (4, 1, True)
    assert texture(NAMES[0]).read_bytes() == good
    assert [path.read_bytes() for path in result.replaced] == [good[::-1], b"{"]


def test_only_prune_removes_and_only_our_files():
    run(project(4))
    edited = texture(NAMES[1])
    edited.write_bytes(b"painted over")
    Path("out/speck_0002/notes.txt").touch()
    project(1)
    assert len(run().unlisted) == len(run(prune=True, dry_run=True).unlisted) == 3
    assert (len(bundles()), indexed()) == (4, NAMES[:1])
    run(prune=True)
    assert bundles() == NAMES[:1]
    assert edited.read_bytes() == b"painted over"
    assert os.listdir("out/speck_0002") == ["notes.txt"]  # noqa: PTH208
    assert not Path("out/speck_0003").exists()


def test_prune_spares_other_libraries_and_what_was_built_by_hand():
    run(project(2))
    run(project(1, "name = 'other'", "pack/other.toml"))
    build("pack/speck.py", name=NAMES[1], seed=9, out="out", preview=False)
    run(project(1), prune=True)
    assert bundles() == ["other_0000", *NAMES[:2]]
    assert check(f"out/{NAMES[1]}").ok
    assert indexed() == [NAMES[0], "other_0000"]


def test_another_librarys_bundle_is_taken_only_by_force():
    run(project(1))
    other = project(1, "set.side = 32", "pack/other.toml")
    assert "lib.toml has a bundle" in run(other).failures[0].error
    assert run(other, force=True).built == 1


@pytest.mark.parametrize("name", ["index.json", "index.html"])
def test_a_users_index_is_not_overwritten(name):
    Path("out").mkdir()
    Path("out", name).write_text("mine")
    with pytest.raises(AssetgenError, match=name):
        run(project())
    assert Path("out", name).read_text() == "mine"


def test_demo_leaves_other_bundles_alone(monkeypatch):
    monkeypatch.setattr("assetgen.library.demo.files_in", lambda stock: {"grid": stock / "grid.py"})
    build("grass_strand", name="mine", out="out", preview=False)
    before = stamps()
    assert demo("out", preview=False).ok
    assert before.items() <= stamps().items()
    assert "mine" not in indexed()


def test_previews_are_stills_until_loops_are_asked_for(gl):
    blade = {"assets": [{"recipe": "grass_strand"}]}
    build_library(blade, "out")
    (entry,) = read_index(Path("out")).assets
    assert (Image.open(f"out/{entry.thumbnail}").size, entry.loop) == ((320, 180), None)
    assert build_library(blade, "out", loops=True, dry_run=True).pending


def test_progress_off_a_terminal_is_plain_lines_with_the_time_left():
    stream, now = io.StringIO(), [0.0]
    progress = Progress(stream, lambda: now[0])
    progress.start(4)
    now[0] = 25.0
    progress.advance("first", failed=False)
    assert stream.getvalue() == "1/4, 1:15 left  built first\n"


def test_progress_on_a_terminal_is_a_bar_that_leaves_only_failures():
    stream = io.StringIO()
    stream.isatty = lambda: True
    progress = Progress(stream)
    progress.start(4)
    time.sleep(0.2)
    progress.advance("first", failed=False)
    assert re.search(r"\r\|#{6} {18}\| 1/4, \d\d:\d\d left  first", stream.getvalue())
    progress.advance("second", failed=True)
    progress.close()
    lines = stream.getvalue().split("\n")
    assert [line.rpartition("\r")[2] for line in lines] == ["FAILED second", ""]


def test_prune_removes_what_a_killed_first_build_left():
    run(project(1))
    left = Path("out/.speck_0007.assetgen-staging")
    (left / "textures").mkdir(parents=True)
    (left / "textures/noise.png").write_bytes(b"half")
    run()
    run(prune=True, dry_run=True)
    assert left.exists()
    run(prune=True)
    assert (left.exists(), bundles()) == (False, ["speck_0000"])


@pytest.mark.parametrize("dry_run", [False, True])
def test_a_users_page_is_refused_before_anything_is_built(dry_run):
    run(project(1))
    Path("out/index.html").write_text("mine")
    with pytest.raises(AssetgenError, match=r"overwrite .*index\.html"):
        run(project(2), dry_run=dry_run)
    assert (bundles(), Path("out/index.html").read_text()) == (["speck_0000"], "mine")
    assert run(force=True).built == 1
