"""Each case needs a process of its own, since a process chooses its backend once."""

import ctypes.util
import os
import subprocess
import sys

import pytest

from assetgen.renderer import backend
from tests.tools import missing, program

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a choice"),
    pytest.mark.slow,
]

# Stands in for a machine that lacks the libraries whose names hold any of these words.
WITHOUT = """
import ctypes, ctypes.util, sys
hidden, load, find = sys.argv.pop(1).split(), ctypes.CDLL.__init__, ctypes.util.find_library
def refuse(self, name, *args, **kwargs):
    if any(word in str(name) for word in hidden):
        raise OSError(f"{name}: cannot open shared object file")
    load(self, name, *args, **kwargs)
ctypes.CDLL.__init__ = refuse
ctypes.util.find_library = lambda n: None if any(w in "lib" + n for w in hidden) else find(n)
from assetgen.cli import program
program.run()
"""


def run(hidden, *arguments, under=()):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "PYOPENGL_PLATFORM", "EGL_DEVICE_ID")
    environment = {key: value for key, value in os.environ.items() if key not in unset}
    command = [*under, sys.executable, "-c", WITHOUT, hidden, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_a_gpu_is_tried_before_software_whatever_its_index(monkeypatch):
    for name in ("PYOPENGL_PLATFORM", "EGL_DEVICE_ID"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(backend.egl, "working_devices", lambda: [(0, True), (2, False)])
    assert backend.best_backend() == backend.Backend("egl", (2, 0))


def test_falls_back_to_osmesa(gl):
    if not ctypes.util.find_library("OSMesa"):
        missing("OSMesa is not installed")
    result = run("libEGL", "doctor")
    assert "OSMesa" in result.stdout and not result.stderr, result.stderr


def test_falls_back_to_a_hidden_window(gl):
    result = run("libEGL OSMesa", "doctor", under=(program("xvfb-run"), "-a"))
    assert "hidden window" in result.stdout and not result.stderr, result.stdout + result.stderr


def test_a_server_needs_no_x11(gl):
    result = run("libX", "doctor")
    assert "EGL" in result.stdout, result.stderr


@pytest.mark.parametrize("hidden", ["libEGL OSMesa libGL libOpenGL libX", "libGL libOpenGL"])
def test_without_gl_the_message_says_what_to_install(hidden, tmp_path):
    for arguments in (["doctor"], ["build", "grass_strand"]):
        result = run(hidden, *arguments)
        assert result.returncode == 1 and "Traceback" not in result.stderr, result.stderr
        assert "apt install libegl1" in result.stderr and "--no-preview" in result.stderr
    assert not (tmp_path / "outputs").exists()

    assert run(hidden, "build", "grass_strand", "--no-preview").returncode == 0
    assert (tmp_path / "outputs/grass_strand/grass_strand.glb").is_file()


@pytest.mark.parametrize(
    ("name", "slowly"),
    [
        ("NVIDIA H100 80GB HBM3/PCIe/SSE2", True),
        ("NVIDIA H200/PCIe/SSE2", True),
        ("NVIDIA GeForce RTX 4070/PCIe/SSE2", False),
        ("Mesa Intel(R) UHD Graphics 630 (CFL GT2)", False),
    ],
)
def test_only_cards_made_for_computing_rasterise_slowly(name, slowly):
    assert backend.rasterises_slowly(name) == slowly
