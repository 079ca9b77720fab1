"""A build that fails at any point leaves a whole bundle."""

import errno
import itertools
import shutil
import subprocess
import sys

import pytest

from assetgen import AssetgenError, build, check
from assetgen.bundle.storage.staging import STAGING
from assetgen.bundle.storage.store import replace_file
from tests.bundle.failing import EARLIER, LATER, failing
from tests.bundle.samples import contents, plant, save
from tests.tools import ROOT

FULL = OSError(errno.ENOSPC, "No space left on device")
AFTER_ONE_FILE_MOVED = 3


def raising(error):
    def fail():
        raise error

    return fail


def visible(folder):
    return {name: data for name, data in contents(folder).items() if not name.startswith(STAGING)}


@pytest.fixture
def whole(tmp_path):
    return [contents(save(tmp_path / f"whole{n}", each)) for n, each in enumerate([EARLIER, LATER])]


@pytest.fixture
def bundle(tmp_path):
    return save(tmp_path / "plant", EARLIER)


def assert_usable(folder, whole):
    earlier, later = whole
    now = visible(folder)
    assert all(now[name] in (earlier[name], later[name]) for name in earlier.keys() & later.keys())
    unread = shutil.copytree(folder, folder.with_name(f"{folder.name} unread"))
    assert contents(save(unread, LATER)) == later
    assert check(folder).ok
    assert visible(folder) in whole


def cut_short(folder, step=AFTER_ONE_FILE_MOVED, force=False):
    with failing(folder, step, raising(FULL), ["replace"]), pytest.raises(OSError, match="space"):
        save(folder, LATER, force)


@pytest.mark.parametrize("error", [FULL, KeyboardInterrupt()], ids=["full", "interrupt"])
@pytest.mark.parametrize("first", [False, True], ids=["rebuild", "first build"])
@pytest.mark.slow
def test_failure_at_every_step(tmp_path, whole, error, first):
    for step in itertools.count():
        folder = tmp_path / str(step)
        if not first:
            save(folder, EARLIER)
        try:
            with failing(tmp_path, step, raising(error)):
                save(folder, LATER)
            break
        except type(error):
            pass
        if error is not FULL:
            assert contents(folder) in [*whole, {}]
        if first:
            assert not list(tmp_path.glob(f".*{STAGING}"))
            assert contents(folder) in [whole[1], {}]
            assert contents(save(folder, LATER)) == whole[1]
        else:
            assert_usable(folder, whole)
    assert step > (8 if first else 30)


def test_a_full_disk_leaves_the_earlier_bundle_and_a_message(tmp_path):
    folder = build("grass_strand", out=tmp_path, preview=False).folder
    before = contents(folder)
    full = failing(folder, 0, raising(FULL), ["write_bytes"])
    with full, pytest.raises(AssetgenError, match="No space left"):
        build("grass_strand", settings={"height": 1}, out=tmp_path, preview=False)
    assert contents(folder) == before


@pytest.mark.parametrize(("method", "step"), [("write_bytes", 2), ("replace", 3), ("unlink", 1)])
def test_killed_process(bundle, whole, method, step):
    command = [sys.executable, "-m", "tests.bundle.failing", bundle, method, str(step)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        line = process.stdout.readline()
        process.kill()
    assert line == "waiting\n"
    assert (bundle / STAGING).is_dir()
    assert_usable(bundle, whole)


def test_a_killed_first_build_leaves_no_bundle_and_the_next_clears_up(tmp_path, whole):
    folder = tmp_path / "out" / "new"
    command = [sys.executable, "-m", "tests.bundle.failing", folder, "replace", "0"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        process.stdout.readline()
        process.kill()
    assert [path.name for path in folder.parent.iterdir()] == [f".new{STAGING}"]
    assert contents(save(folder, LATER)) == whole[1]
    assert list(folder.parent.iterdir()) == [folder]


def test_an_edit_made_after_a_crash_is_kept(bundle):
    cut_short(bundle)
    (bundle / "plant.glb").write_bytes(b"mine")
    for action in (lambda: check(bundle), lambda: save(bundle, LATER)):
        with pytest.raises(AssetgenError, match=r"plant\.glb \(changed since"):
            action()
    assert (bundle / "plant.glb").read_bytes() == b"mine"
    assert check(save(bundle, plant(2), force=True)).ok


def test_a_forced_build_is_finished_without_asking_again(bundle, whole):
    (bundle / "plant.glb").write_bytes(b"given up")
    cut_short(bundle, force=True)
    assert check(bundle).ok
    assert contents(bundle) == whole[1]


def test_a_folder_deleted_after_a_crash_comes_back(bundle, whole):
    cut_short(bundle)
    shutil.rmtree(bundle / "textures")
    assert contents(save(bundle, LATER)) == whole[1]


@pytest.mark.parametrize("name", ["plant.glb", "manifest.json", ".changes.json"])
def test_staged_files_emptied_by_a_power_cut_are_dropped(bundle, whole, name):
    cut_short(bundle, step=2)
    assert (bundle / STAGING / name).is_file()
    (bundle / STAGING / name).write_bytes(b"")
    assert check(bundle).ok
    assert contents(bundle) == whole[0]


def test_a_single_file_survives_a_failed_write(tmp_path):
    replace_file(tmp_path / "a.png", b"earlier")

    def later():
        yield b"lat"
        raise FULL

    with pytest.raises(OSError, match="space"):
        replace_file(tmp_path / "a.png", later)
    assert contents(tmp_path) == {"a.png": b"earlier"}
