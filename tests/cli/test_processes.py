"""What only a new process shows: help, imports and the console."""

import os
import subprocess
import sys

import pytest

from tests.tools import ROOT

pytestmark = pytest.mark.slow

ASSETGEN = ("-m", "assetgen")
INVOKE = ("-m", "invoke", "--search-root", str(ROOT))


def python(*words, **variables):
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **variables}
    command = [sys.executable, *words]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


@pytest.mark.parametrize("start", [ASSETGEN, INVOKE], ids=["assetgen", "invoke"])
@pytest.mark.parametrize("line", ["build --help", "build grass_card -h"])
def test_help_explains_the_options(start, line):
    out = python(*start, *line.split()).stdout
    assert "--seed" in out
    assert "Picks the random choices" in out
    assert "-s," not in out


@pytest.mark.parametrize("line", ["--help", "build grass_card --no-preview --set size=64"])
def test_heavy_libraries_stay_unloaded(line):
    log = python("-X", "importtime", *ASSETGEN, *line.split()).stderr
    loaded = {row.rpartition("|")[2].strip().partition(".")[0] for row in log.splitlines()}
    assert "invoke" in loaded
    assert not loaded & {"OpenGL", "pyrender", "pyglet", "trimesh", "scipy"}


@pytest.mark.usefixtures("gl")
def test_a_preview_leaves_trimesh_unloaded_and_pyrender_whole():
    script = """
import sys, assetgen
assetgen.render("grass_card", out="card.png", size=(32, 32), settings={"size": 16})
assert not {"trimesh", "scipy", "networkx"} & set(sys.modules)
import pyrender, trimesh
scene = pyrender.Scene()
box = pyrender.Mesh.from_trimesh(trimesh.creation.box())
scene.add(box, pose=trimesh.transformations.identity_matrix())
print(scene.extents)
"""
    assert python("-c", script).stdout == "[1. 1. 1.]\n"


def test_a_console_without_accents():
    words = ("build", "grass_strand", "--no-preview", "--name", "草")
    assert "Wrote" in python(*ASSETGEN, *words, PYTHONIOENCODING="ascii").stdout
