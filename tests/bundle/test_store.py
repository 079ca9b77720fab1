"""Rebuilding into a folder that also holds other people's files."""

import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from assetgen import Asset, AssetgenError, Texture, check
from assetgen.bundle.manifest import digest
from tests.bundle.samples import contents, edit_manifest, pixels, plant, save


@pytest.fixture
def bundle(tmp_path):
    return save(tmp_path / "my prés", plant())


def link(path, target):
    try:
        path.symlink_to(target, target.is_dir())
    except OSError:
        pytest.skip("this account cannot make links")


def touched_by(folder, action):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    for path in paths:
        os.utime(path, (1e9, 1e9))
    action()
    return {path.name for path in paths if path.stat().st_mtime != 1e9}


def test_engine_files_stay_and_stale_ones_go(bundle, tmp_path):
    theirs = {"plant.glb.meta": b"guid", "textures/plant_mask.png.import": b"[remap]", "a.txt": b""}
    for name, data in theirs.items():
        (bundle / name).write_bytes(data)
    flat = Asset(Texture(pixels(seed=1)))
    assert contents(save(bundle, flat)) == contents(save(tmp_path / "fresh", flat)) | theirs


def test_a_stale_file_that_was_edited_stays(bundle):
    (bundle / "textures/plant_mask.png").write_bytes(b"mine")
    save(bundle, plant(loose="other"), force=True)
    assert (bundle / "textures/plant_mask.png").read_bytes() == b"mine"


def test_a_name_in_another_case_leaves_one_file(bundle):
    save(bundle, plant(loose="Mask"))
    assert check(bundle).ok
    assert len([name for name in contents(bundle) if "mask" in name.lower()]) == 1


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("plant.glb", r"plant.glb \(edited\)"),
        ("shaders/wind.glsl", r"wind.glsl \(edited\)"),
        ("textures/plant_other.png", r"other.png \(not written by assetgen\)"),
        ("manifest.json", "is not assetgen's"),
    ],
)
def test_only_force_overwrites_what_is_not_ours(bundle, name, words):
    (bundle / name).write_bytes(b'{"mine": true}')
    before = contents(bundle)
    with pytest.raises(AssetgenError, match=rf"(?s){words}.*--force"):
        save(bundle, plant(1, loose="other"))
    assert contents(bundle) == before
    assert check(save(bundle, plant(1, loose="other"), force=True)).ok


def test_force_does_not_remove_a_folder(bundle):
    (bundle / "textures/plant_other.png").mkdir()
    before = contents(bundle)
    with pytest.raises(AssetgenError, match="is a folder"):
        save(bundle, plant(1, loose="other"), force=True)
    assert contents(bundle) == before


def test_deleted_files_come_back(bundle):
    shutil.rmtree(bundle / "textures")
    assert check(save(bundle, plant())).ok


def test_only_changed_files_are_written(bundle):
    assert touched_by(bundle, lambda: save(bundle, plant())) == set()
    assert touched_by(bundle, lambda: save(bundle, plant(rows=4))) == {"plant.glb", "manifest.json"}


def test_line_endings_and_a_bom_are_not_edits(bundle):
    for path in [bundle / "manifest.json", *bundle.glob("shaders/**/*.?lsl")]:
        path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert check(bundle).ok
    assert touched_by(bundle, lambda: save(bundle, plant())) == set()
    assert check(save(bundle, plant(1))).ok


@pytest.mark.parametrize("name", ["../keep", "textures/../../keep", "..\\keep", "{}", "out/keep"])
def test_a_manifest_cannot_delete_outside_its_folder(bundle, tmp_path, name):
    outside = tmp_path / "keep"
    outside.write_bytes(b"keep")
    if name == "out/keep":
        link(bundle / "out", tmp_path)
    listed = {name.format(outside): digest("keep", b"keep")}
    edit_manifest(bundle, lambda manifest: manifest["files"].update(listed))
    assert check(save(bundle, plant(1), force=True)).ok
    assert outside.read_bytes() == b"keep"


def test_nothing_is_written_through_a_link(bundle, tmp_path):
    outside = (bundle / "textures").rename(tmp_path / "elsewhere")
    link(bundle / "textures", outside)
    before = contents(outside)
    with pytest.raises(AssetgenError, match="leads out"):
        save(bundle, plant(1), force=True)
    assert contents(outside) == before


def test_a_linked_staging_folder_is_not_emptied(bundle, tmp_path):
    outside = save(tmp_path / "elsewhere", plant(1))
    (outside / ".changes.json").write_text("{}")
    link(bundle / ".assetgen-staging", outside)
    before = contents(outside)
    assert check(save(bundle, plant(2), force=True)).ok
    assert contents(outside) == before


def test_concurrent_builds_of_one_name_take_turns(tmp_path):
    assets = [plant(seed, loose=f"mask{seed % 3}") for seed in range(30)]
    with ProcessPoolExecutor(3, get_context("spawn")) as pool:
        list(pool.map(save, [tmp_path / "one"] * len(assets), assets))
    whole = [contents(save(tmp_path / str(n), asset)) for n, asset in enumerate(assets)]
    assert contents(tmp_path / "one") in whole
