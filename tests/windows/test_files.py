"""Windows' own rules for files: those that are held open, reserved names, times and code pages."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PIL import Image

from assetgen import AssetgenError, build, check
from tests.library.planning import pending, project, run, texture
from tests.library.trouble import files_of

pytestmark = pytest.mark.slow


def card(seed):
    return build("grass_card", seed=seed, settings={"size": 64}, preview=False).folder


def assetgen(*words):
    command = [sys.executable, "-m", "assetgen", *words]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_build_is_drawn_and_checked_in_a_folder_with_accents(monkeypatch):
    # The code page has Á, whose UTF-8 it cannot decode, and lacks the rest.
    home = Path("Álvaro y Łucja/草 (copy)")
    home.mkdir(parents=True)
    monkeypatch.chdir(home)
    bundle = Path("Żwir/trawą")
    for words in (
        ["new", "trawą"],
        ["build", "trawą", "--out", "Żwir", "--engine", "godot,three,unity", "--no-preview"],
        ["render", bundle, "--out", "źdźbło.png", "--size", "96x64"],
        ["check", bundle],
    ):
        ran = assetgen(*words)
        assert (ran.returncode, ran.stderr) == (0, "")
    assert "no faults" in ran.stdout
    assert len(Image.open("źdźbło.png").getcolors(96 * 64)) > 100


def test_a_library_in_a_folder_with_accents_builds_once():
    file = project(2, file="Álvaro 草/łąka.toml")
    assert run(file, "Żwir").built == 2
    assert (run(file, "Żwir").unchanged, check("Żwir").ok) == (2, True)


@pytest.mark.parametrize("pattern", ["*.glb", "textures/grass*.png", "manifest.json"])
def test_a_held_file_is_named_and_the_earlier_bundle_stays_whole(pattern):
    folder = card(0)
    earlier, held = files_of("outputs"), next(folder.glob(pattern))
    with held.open("rb"), pytest.raises(AssetgenError, match="open in another program") as refusal:
        card(1)
    assert held.name in str(refusal.value)
    assert files_of("outputs") == earlier
    assert check(card(1)).ok
    assert files_of("outputs") != earlier


def test_a_file_held_for_a_moment_is_waited_for(monkeypatch):
    model = card(0) / "grass_card.glb"
    earlier, held = model.read_bytes(), model.open("rb")
    letting_go, replace = threading.Timer(0.1, held.close), os.replace

    def replace_and_watch(*paths):
        try:
            replace(*paths)
        except PermissionError:
            if not letting_go.ident:
                letting_go.start()
            raise

    monkeypatch.setattr(os, "replace", replace_and_watch)
    assert check(card(1)).ok
    assert held.closed and model.read_bytes() != earlier


@pytest.mark.parametrize("out", ["aux", "game/NUL.assets/plants"])
def test_a_reserved_name_gets_a_message(out):
    ran = assetgen("build", "grass_strand", "--no-preview", "--out", out)
    assert ran.returncode == 1
    assert "Windows reserves" in ran.stderr and "Traceback" not in ran.stderr


def test_damage_that_keeps_size_and_time_is_found():
    project(2)
    run()
    assert not pending()
    file = texture("speck_0001")
    before = file.stat()
    with file.open("r+b") as opened:
        opened.seek(before.st_size // 2)
        opened.write(b"damaged")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert list(pending()) == ["speck_0001"]
