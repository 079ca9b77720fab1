"""What is printed when files are at stake, and when a command is stopped."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import assetgen as package
from assetgen.bundle.manifest import read_manifest
from tests.bundle.test_store import link
from tests.tools import ROOT

STRAND = ("build", "grass_strand", "--no-preview")


def test_force_says_where_the_copy_is(assetgen):
    assetgen(*STRAND)
    Path("outputs/grass_strand/grass_strand.glb").write_bytes(b"mine")
    said = assetgen(*STRAND, "--force").out.splitlines()[-1]
    assert Path(said.partition(": ")[2]).read_bytes() == b"mine"


def test_engines_stay_until_none(assetgen):
    for words, engines in [("--engine godot", ["godot"]), ("", ["godot"]), ("--engine none", [])]:
        assert assetgen(*STRAND, *words.split()).code == 0
        assert read_manifest(Path("outputs/grass_strand")).engines == engines
    assert "--engine needs" in assetgen(*STRAND, "--engine").err


def test_view_checks_its_engines_at_once(assetgen):
    assert "Did you mean 'godot'?" in assetgen("view", "rock", "--engine", "godto").err


@pytest.mark.parametrize(
    "line",
    [
        "build grass_strand --no-preview --out {}",
        "build grass_strand --no-preview --out {}/in",
        "windmap reed.obj --no-preview --out {}",
        "render grass_strand --out {}/a.png",
        "demo --no-preview --out {}",
        "library starter --no-preview --out {}",
        "view rock --out {}",
    ],
)
@pytest.mark.parametrize(("out", "cause"), [("aux", "Windows reserves"), ("loop", "loop of links")])
def test_an_impossible_folder_gets_one_line(assetgen, line, out, cause):
    if out == "loop":
        link(Path("loop"), Path("loop"))
    ran = assetgen(*line.format(out).split())
    assert (ran.code, len(ran.err.splitlines())) == (1, 1)
    assert cause in ran.err


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("grass_strand", "build grass_strand --no-preview --out ."),
        ("a.png", "build grass_card --no-preview --set texture=a.png"),
        ("a.png", "render grass_strand --out a.png"),
        ("a.obj", "windmap a.obj --no-preview"),
        ("a.mtl", "windmap reed.obj --no-preview"),
        ("a.toml", "library a.toml"),
        ("a", "check a"),
        ("a", "render ./a --out b.png"),
    ],
)
def test_a_link_loop_gets_one_line(assetgen, name, line):
    Path("reed.obj").write_text("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n")
    link(Path(name), Path(name))
    ran = assetgen(*line.split())
    assert (ran.code, len(ran.err.splitlines())) == (1, 1)
    assert "loop of links" in ran.err


def test_ctrl_c_that_a_late_import_disguises_gets_one_line(assetgen, monkeypatch):
    def interrupted():
        raise ImportError("initialization failed") from KeyboardInterrupt()

    monkeypatch.setattr(package, "doctor", interrupted)
    ran = assetgen("doctor")
    assert (ran.code, ran.err) == (130, "Stopped.\n")


INTERRUPTED_AT_IMPORT = """
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
module = sys.argv.pop(1)
sys.addaudithook(
    lambda event, args: event == "import" and args[0] == module and signal.raise_signal(2)
)
runpy.run_module("assetgen", run_name="__main__")
"""


@pytest.mark.slow
@pytest.mark.parametrize("module", ["invoke", "numpy", "fasteners"])
def test_ctrl_c_during_imports_gets_one_line(module):
    command = [sys.executable, "-c", INTERRUPTED_AT_IMPORT, module, *STRAND]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (130, "Stopped.\n")


def test_powershells_stop_parsing_token_is_dropped(monkeypatch, capsys):
    from assetgen import __main__

    monkeypatch.setattr(sys, "argv", ["assetgen", "--%", *STRAND])
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    monkeypatch.setattr(__main__.gc, "freeze", lambda: None)
    __main__.main()
    assert "Wrote" in capsys.readouterr().out
