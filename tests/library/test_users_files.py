"""A run loses nothing of the user's, and leaves nothing of its own behind."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from assetgen import AssetgenError, build, build_library, check
from assetgen.bundle.manifest import read_manifest
from assetgen.library.index import read_index
from assetgen.library.records import fresh
from assetgen.library.records.ledger import Ledger
from tests.authoring.samples import write
from tests.library.planning import bundles, pending, project, run, texture
from tests.library.reading import own_blade
from tests.library.trouble import files_of

pytestmark = pytest.mark.slow

CARDS = 'engines = ["godot"]\n[[assets]]\nrecipe = "grass_card"\nset.size = 32\ncount = {}\n'


def indexed():
    return [entry.name for entry in read_index(Path("out")).assets]


def visible():
    return {path: data for path, data in files_of("out").items() if path.parts[0][0] != "."}


def test_one_refusal_names_every_file_and_force_keeps_a_copy_of_each():
    library = write("l.toml", CARDS.format(2))
    run(library)
    whole = visible()
    edited = [
        Path("out/index.html"),
        next(Path("out/engine_files").rglob("*.gd")),
        next(Path("out/grass_card_0000").rglob("*.tscn")),
        texture("grass_card_0001"),
    ]
    for number, file in enumerate(edited):
        file.write_text(f"edit {number}")
    before = visible()
    for dry_run in (True, False):
        with pytest.raises(AssetgenError) as raised:
            run(library, dry_run=dry_run)
        assert all(str(file) in str(raised.value) for file in edited)
    assert visible() == before
    kept = run(library, force=True).replaced
    assert sorted(copy.read_text() for copy in kept) == [f"edit {n}" for n in range(4)]
    assert visible() == whole


def test_a_run_with_nothing_to_build_names_every_file_too():
    library = write("l.toml", CARDS.format(1))
    run(library)
    for file in (Path("out/index.html"), next(Path("out/engine_files").rglob("*.gd"))):
        file.write_text("mine")
    with pytest.raises(AssetgenError, match=r"(?s)index\.html.*\.gd"):
        run(library)
    assert [copy.read_text() for copy in run(library, force=True).replaced] == ["mine"] * 2


def test_a_users_index_is_kept_under_force_and_a_refusal_leaves_no_trace():
    write("out/index.json", "mine")
    with pytest.raises(AssetgenError, match=r"index\.json"):
        run(project(1))
    assert list(Path("out").iterdir()) == [Path("out/index.json")]
    assert [copy.read_text() for copy in run(force=True).replaced] == ["mine"]


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("how", ["setting", "recipe", "another's recipe"])
def test_no_run_changes_or_moves_its_input(how, force):
    run(project(1))
    painted = texture("speck_0000")
    Image.new("L", (16, 16), 99).save(painted)
    before, opens = painted.read_bytes(), f"open({str(painted)!r}).close()"
    if how == "setting":
        project(1, f"set.image = '../{painted.as_posix()}'")
        with pytest.raises(AssetgenError, match="an input of this command"):
            run(force=force)
    else:
        if how == "recipe":
            write("pack/_tones.py", f"DARKEST = 0.5; {opens}")
        else:
            write("pack/reed.py", body=opens)
            run(write("pack/lib.toml", "[[assets]]\nrecipe = 'reed.py'"), prune=True)
            project(1, "[[assets]]\nrecipe = 'reed.py'")
        try:
            (error,) = (failure.error for failure in run(force=force).failures)
        except AssetgenError as refusal:
            error = str(refusal)
        assert "an input of this command" in error
    assert painted.read_bytes() == before


def test_prune_spares_a_bundle_that_the_library_reads():
    run(project(2))
    project(1, f"set.image = '../{texture('speck_0001').as_posix()}'")
    result = run(prune=True)
    assert (result.ok, result.unlisted) == (True, [])
    assert (bundles(), indexed()) == (["speck_0000", "speck_0001"], ["speck_0000"])


def test_a_failed_rebuild_leaves_the_edited_bundle_in_place(monkeypatch):
    run(project(1))
    texture("speck_0000").write_bytes(b"painted")
    before = visible()
    monkeypatch.setenv("SPECK_FAILS", "0")
    result = run()
    assert (len(result.failures), result.replaced, visible()) == (1, [], before)


def test_a_rebuild_over_a_damaged_manifest_leaves_none_of_the_earlier_files():
    library = write("l.toml", CARDS.format(1))
    run(library)
    Path("out/grass_card_0000/manifest.json").write_text("{")
    run(write("l.toml", CARDS.format(1).partition("\n")[2]))
    assert not list(Path("out/grass_card_0000").rglob("*.tscn"))


@pytest.mark.parametrize("recorded", [False, True])
def test_an_unrelated_single_build_is_refused(recorded):
    project(2)
    if recorded:
        run()
    build("grass_strand", name="speck_0000", out="out", preview=False)
    build(
        "pack/speck.py", name="speck_0001", seed=1, settings={"side": 8}, out="out", preview=False
    )
    before = visible()
    with pytest.raises(AssetgenError, match=r"(?s)speck_0000.*grass_strand.*speck_0001.*not build"):
        run()
    assert visible() == before
    kept = {copy.read_bytes() for copy in run(force=True).replaced}
    assert {data for path, data in before.items() if len(path.parts) > 1} <= kept
    assert check("out").ok


def test_a_single_build_of_the_same_asset_and_a_clone_without_records_are_taken_over():
    project(2)
    build("pack/speck.py", name="speck_0001", seed=1, out="out", preview=False)
    assert run().built == 2
    shutil.rmtree("out/.assetgen-library")
    assert run(project(2, "set.side = 32")).built == 2


def test_an_engine_added_by_hand_stays_and_one_taken_off_the_list_goes():
    run(write("l.toml", CARDS.format(1)))
    options = {"settings": {"size": 32}, "name": "grass_card_0000", "out": "out", "preview": False}
    build("grass_card", engines="three", **options)
    for size in ("64", "16"):
        assert run(write("l.toml", CARDS.format(1).partition("\n")[2].replace("32", size))).ok
        assert read_manifest(Path("out/grass_card_0000")).engines == ["three"]
    assert Path("out/engine_files/three").is_dir()


@pytest.mark.skipif(os.name == "nt", reason="The command is split as a POSIX shell would.")
def test_the_gallerys_command_rebuilds_its_bundle_in_place(gl):
    own_blade("art (2)")
    Image.new("RGBA", (8, 8), "green").save("art (2)/leaf.png")
    text = 'engines = ["three"]\n[palette]\ngrass = "#aa8800"\n[[assets]]\nrecipe = "grass_field"\n'
    text += "set = { count = 9, plants = 'grass_strand, grass_card(texture=leaf.png, size=32)' }"
    library = write("art (2)/l.toml", text)
    assert build_library(library, "first", jobs=1).ok
    Path("first").rename("out")
    assert build_library(library, "out").unchanged == 1
    (entry,), whole = read_index(Path("out")).assets, visible()
    assert entry.command.endswith("--out ../out")
    Path("out", entry.model).unlink()
    command = [sys.executable, "-m", *shlex.split(entry.command)]
    subprocess.run(command, cwd=library.parent, check=True)
    assert visible() == whole and Path("out", entry.thumbnail).is_file()
    assert build_library(library, "out").unchanged == 1


@pytest.mark.parametrize("more", ["", "name = 'dot'"])
def test_a_renamed_file_still_drops_and_prunes_its_bundles(more):
    run(project(3))
    Path("pack/lib.toml").unlink()
    renamed = project(1, more, "pack/renamed.toml")
    assert "speck_0002" in run(renamed, dry_run=True).unlisted
    run(renamed)
    assert len(indexed()) == 1
    run(renamed, prune=True)
    assert bundles() == indexed()


def test_another_librarys_bundles_outlast_its_file():
    run(project(1))
    other = project(1, "name = 'other'", "pack/other.toml")
    run(other)
    other.unlink()
    run(prune=True)
    assert bundles() == sorted(indexed()) == ["other_0000", "speck_0000"]


def test_prune_takes_what_the_engines_keep_beside_our_files():
    run(write("l.toml", CARDS.format(3)))
    for folder in Path("out").glob("grass_card_*"):
        for file in [folder, *folder.rglob("*")]:
            beside = [".uid"] * (file.suffix == ".tres") + [".import"] * (file.suffix == ".png")
            for suffix in [*beside, ".meta"] if file.suffix != ".import" else ():
                Path(f"{file}{suffix}").write_text("by the editor")
    edited = texture("grass_card_0002")
    edited.write_bytes(b"painted")
    run(write("l.toml", CARDS.format(1)), prune=True)
    assert not list(Path("out").glob("grass_card_0001*"))
    left = {file.name for file in edited.parent.iterdir()}
    assert left == {edited.name + suffix for suffix in ("", ".import", ".meta")}


@pytest.mark.parametrize("earlier", [False, True])
def test_prune_takes_a_bundle_that_a_killed_run_stored_and_never_recorded(earlier, monkeypatch):
    if earlier:
        run(project(1))

    def killed(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Ledger, "put", killed)
        run(project(1, "set.side = 32"))
    write("out/speck_0000/.assetgen-staging/textures/half.png", "")
    write("out/.index.json.4242", "{")
    assert pending(project(1, "set.side = 64")) == {"speck_0000": "a run was cut short"}
    run(project(1, "name = 'dot'"), prune=True)
    left = {path.name for path in Path("out").iterdir()}
    assert left == {".assetgen-library", "dot_0000", "index.html", "index.json"}


@pytest.mark.parametrize("change_time", ["kept", "unknown"])
def test_damage_that_keeps_size_and_time_is_found(change_time, monkeypatch):
    if change_time == "unknown":
        real = fresh.stamp
        monkeypatch.setattr(fresh, "stamp", lambda p: real(p) and (*real(p)[:2], fresh.UNKNOWN))
    run(project(1))
    assert not pending()
    file = texture("speck_0000")
    good, status = file.read_bytes(), file.stat()
    with file.open("r+b") as opened:
        opened.write(good[::-1])
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert [copy.read_bytes() for copy in run().replaced] == [good[::-1]]
    assert file.read_bytes() == good
