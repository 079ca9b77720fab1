"""Nothing of the user's is lost when a command writes where something is already."""

import hashlib
import itertools
import json
from pathlib import Path

import pytest
from PIL import Image

from assetgen import AssetgenError, build, build_library, check, render, windmap
from assetgen.bundle.storage import retries
from assetgen.bundle.storage.obstacles import KEPT
from tests.bundle.failing import failing
from tests.bundle.samples import contents
from tests.bundle.test_store import link

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 {} 0\nf 1 2 3\n"


def strand(height=0.5, **options):
    return build("grass_strand", settings={"height": height}, **{"preview": False, **options})


def mesh(height=0.5, name="reed", **options):
    Path(f"{name}.obj").write_text(TRIANGLE.format(height))
    return windmap(f"{name}.obj", **{"preview": False, **options})


each_command = pytest.mark.parametrize("made", [strand, mesh])


@each_command
def test_a_rebuild_keeps_engines_and_adds_those_named(made):
    made(engines="godot")
    assert contents(made(0.7).folder) == contents(made(0.7, engines="godot", out="fresh").folder)
    assert made(engines="three").manifest.engines == ["godot", "three"]
    assert made(engines=["None", "three"]).manifest.engines == ["three"]
    assert made(engines="none").manifest == made(out="plain").manifest
    assert not list(Path("outputs").rglob("*.tscn"))


@each_command
@pytest.mark.parametrize("dry_run", [False, True])
def test_one_refusal_names_every_file_in_the_way(made, dry_run):
    folder = made(engines="godot").folder
    edited = [*folder.glob("*.glb"), *folder.glob("*.tscn"), folder / "textures/wind_map.png"]
    for path in edited:
        path.write_bytes(b"mine")
    (folder / "three.html").mkdir()
    before = contents(Path("outputs"))
    with pytest.raises(AssetgenError) as refusal:
        made(0.7, engines="three", dry_run=dry_run)
    assert len(edited) == 4
    assert all(f"{path} (edited)" in str(refusal.value) for path in edited)
    assert "three.html (it is a folder" in str(refusal.value)
    assert contents(Path("outputs")) == before


@each_command
def test_force_keeps_every_version_where_no_engine_looks(made):
    folder, copies = made(engines="godot").folder, {}
    for version in (b"first", b"second"):
        for path in (*folder.glob("*.glb"), *folder.glob("*.tscn")):
            path.write_bytes(version + path.suffix.encode())
        copies |= {path: version + path.suffix.encode() for path in made(0.7, force=True).replaced}
    assert len(copies) == 6
    assert {path: path.read_bytes() for path in Path("outputs", KEPT).glob("*/*/*")} == copies
    assert check(folder).ok
    assert made(0.9, force=True).replaced == ()


def test_a_copy_that_was_worked_on_is_not_replaced():
    model = strand().folder / "grass_strand.glb"
    model.write_bytes(b"mine")
    (first,) = strand(force=True).replaced
    first.write_bytes(b"mine, improved")
    model.write_bytes(b"mine")
    (second,) = strand(force=True).replaced
    assert (first.read_bytes(), second.read_bytes()) == (b"mine, improved", b"mine")


def test_a_foreign_manifest_is_named_with_the_rest_and_kept():
    folder = Path("outputs/grass_strand")
    folder.mkdir(parents=True)
    theirs = {"manifest.json": b'{"app": 1}', "grass_strand.glb": b"model"}
    for name, data in theirs.items():
        (folder / name).write_bytes(data)
    with pytest.raises(AssetgenError, match=r"(?s)manifest\.json.*grass_strand\.glb"):
        strand()
    assert {path.name: path.read_bytes() for path in strand(force=True).replaced} == theirs


@pytest.mark.parametrize("dry_run", [False, True])
@pytest.mark.parametrize("through_link", [False, True])
def test_a_painted_texture_passed_back_is_not_overwritten(dry_run, through_link):
    options = {"preview": False, "force": True}
    folder = build("grass_card", settings={"size": 32}, **options).folder
    painted = given = folder / "textures/grass_card.png"
    Image.new("RGB", (16, 16), "red").save(painted)
    if through_link:
        link(given := Path("mine.png"), painted.resolve())
    before = contents(folder)
    with pytest.raises(AssetgenError, match=r"grass_card\.png \(an input"):
        build("grass_card", settings={"texture": given}, dry_run=dry_run, **options)
    assert contents(folder) == before
    assert check(build("grass_card", settings={"texture": given}, name="b", **options).folder).ok


def test_an_input_is_not_removed_as_stale():
    gusts = mesh().folder / "textures/wind_map.png"
    before = gusts.read_bytes()
    with pytest.raises(AssetgenError, match=r"wind_map\.png \(an input"):
        mesh(settings={"wind.map": gusts}, force=True)
    assert gusts.read_bytes() == before


OPENER = '''
from pathlib import Path
import assetgen as ag

@ag.recipe
def opener(rng):
    """Reads a file that no setting names."""
    Path("{}").read_bytes()
    return ag.make("grass_strand")
'''


def test_a_file_that_the_recipe_opens_is_an_input():
    model = strand().folder / "grass_strand.glb"
    model.write_bytes(b"mine")
    Path("opener.py").write_text(OPENER.format(model.as_posix()))
    with pytest.raises(AssetgenError, match=r"grass_strand\.glb \(an input"):
        build("opener.py", name="grass_strand", preview=False, force=True)
    assert model.read_bytes() == b"mine"


@pytest.mark.parametrize("dry_run", [False, True])
def test_render_never_writes_over_its_input(dry_run):
    Image.new("RGB", (8, 8), "red").save("leaf.png")
    Path("opener.py").write_text(OPENER.format("leaf.png"))
    folder = strand().folder
    before = contents(Path())
    for target, out, settings in [
        ("grass_card", Path("leaf.png").resolve(), {"texture": "leaf.png"}),
        ("opener.py", "leaf.png", {}),
        (folder, "leaf.png", {"wind.map": "leaf.png"}),
        (folder, folder / "textures/wind_map.png", {}),
    ]:
        with pytest.raises(AssetgenError, match="an input of this command"):
            render(target, out, settings=settings, dry_run=dry_run)
    assert before.items() <= contents(Path()).items()


def hold(monkeypatch, held, times=None):
    """As on Windows, where a file that is open elsewhere cannot be replaced, moved or removed."""
    tries = itertools.count()
    monkeypatch.setattr(retries, "PAUSES", (0, 0, 0))

    def guarded(real):
        def method(*paths, **options):
            if held in paths and (times is None or next(tries) < times):
                raise PermissionError(13, "Access is denied")
            return real(*paths, **options)

        return method

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))


def card(seed, engines):
    return build("grass_card", seed=seed, settings={"size": 32}, engines=engines, preview=False)


@pytest.mark.parametrize("name", ["grass_card.glb", "grass_card.tscn", "manifest.json"])
def test_a_held_file_leaves_the_earlier_bundle_whole(monkeypatch, name):
    folder = card(0, "godot").folder
    before, paths = contents(folder), set(folder.rglob("*"))
    with monkeypatch.context() as patch:
        hold(patch, folder / name)
        with pytest.raises(AssetgenError, match=f"{name} is open in another program"):
            card(1, "none,three")
    assert (contents(folder), set(folder.rglob("*"))) == (before, paths)
    assert check(card(1, "none,three").folder).ok


def test_a_file_held_for_a_moment_is_waited_for(monkeypatch):
    model = strand().folder / "grass_strand.glb"
    hold(monkeypatch, model, times=3)
    assert contents(strand(0.7).folder) == contents(strand(0.7, out="fresh").folder)


@pytest.mark.parametrize("names", [("ไม้", "ไม่"), ("पेड़", "पड़"), ("می\u200cخک", "میخک")])
def test_names_keep_their_marks(names):
    bundles = [mesh(name=name, engines="godot,three,unity") for name in names]
    assert tuple(each.folder.name for each in bundles) == names
    assert all(check(each.folder).ok for each in bundles)
    assert strand(name=names[0], out="named").manifest.model.file == f"{names[0]}.glb"


def test_an_accent_gives_one_name_however_it_is_spelt():
    assert mesh(name="e\u0301rable").folder.name == "\xe9rable"


def library(**options):
    assets = [{"recipe": "grass_strand", "name": "blade", "numbered": False}]
    assert build_library({"engines": ["godot"], "assets": assets}, "pack", jobs=1, **options).ok
    return contents(Path("pack/blade"))


def again(**options):
    return build("grass_strand", name="blade", out="pack", **options)


@pytest.mark.slow
@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("kind", [{"preview": False}, {}, {"loops": True}], ids=str)
def test_a_librarys_bundle_is_rebuilt_as_the_library_made_it(kind):
    before = library(**kind)
    Path("pack/blade/blade.glb").unlink()
    assert "part of the library" in again().notes[0]
    assert contents(Path("pack/blade")) == before
    again(preview=False)
    assert contents(Path("pack/blade")) == before
    assert check("pack").ok
    changed = again(settings={"height": 1.5}, engines="three")
    assert (changed.folder / "three").is_dir()
    assert not (changed.folder / "godot").exists()
    if "thumbnail.jpg" in before:
        assert contents(changed.folder)["thumbnail.jpg"] != before["thumbnail.jpg"]


@pytest.mark.slow
@pytest.mark.usefixtures("gl")
def test_the_renderers_rounding_does_not_make_a_librarys_bundle_new(monkeypatch):
    from assetgen.preview import pictures

    before, still = library(), pictures.still
    monkeypatch.setattr(pictures, "still", lambda *arguments: still(*arguments) | 1)
    assert contents(again().folder) == before
    turned = again(settings={"camera.azimuth": 100})
    assert contents(turned.folder)["preview.png"] != before["preview.png"]


@pytest.mark.slow
def test_shared_files_of_another_version_are_not_relied_on():
    library(preview=False)
    record = Path("pack/engine_files/.hashes.json")
    older = dict.fromkeys(json.loads(record.read_text()), hashlib.sha256().hexdigest())
    record.write_text(json.dumps(older))
    assert contents(again(preview=False).folder) == contents(
        build("grass_strand", name="blade", engines="godot", preview=False).folder
    )


@pytest.mark.slow
@pytest.mark.usefixtures("gl")
def test_a_library_names_and_keeps_its_page_sheet_and_shared_files():
    library()
    pack = Path("pack")
    shared = next(pack.glob("engine_files/godot/*.gd"))
    edited = [pack / "index.html", pack / "contact_sheets/assets_001.jpg", shared]
    for path in [*edited, pack / "contact_sheets/holiday.jpg"]:
        path.write_text(path.name)
    with pytest.raises(AssetgenError) as refusal:
        library()
    assert all(str(path) in str(refusal.value) for path in edited)
    assert "holiday" not in str(refusal.value)
    library(force=True)
    copies = {path.name: path.read_text() for path in (pack / KEPT).rglob("*.*")}
    assert copies == {path.name: path.name for path in edited}
    assert (pack / "contact_sheets/holiday.jpg").read_text() == "holiday.jpg"


@pytest.mark.slow
def test_a_crash_while_the_earlier_bundle_is_put_back_is_recovered(monkeypatch):
    whole = [contents(card(seed, ()).folder) for seed in (1, 0)]
    folder, crash = Path("outputs/grass_card"), OSError(5, "Input/output error")

    def fail():
        raise crash

    for step in itertools.count():
        with failing(folder, step, fail, ["replace"]), monkeypatch.context() as patch:
            hold(patch, folder / "manifest.json")
            with pytest.raises(AssetgenError) as refusal:
                card(1, ())
        assert check(folder).ok
        assert contents(folder) in whole
        if refusal.value.__cause__ is not crash:
            break
        card(0, ())
    assert step > 10
