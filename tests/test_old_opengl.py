"""Mesa poses as a driver that is too old."""

import os
import subprocess
import sys

import pytest

from tests.library.planning import project
from tests.tools import program

pytestmark = pytest.mark.slow


def refusal(version, *words, under=()):
    environment = os.environ | {"MESA_GL_VERSION_OVERRIDE": version}
    command = [*under, sys.executable, "-m", "assetgen", *words]
    ran = subprocess.run(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=120
    )
    said = ran.stdout.decode(errors="replace")
    assert ran.returncode == 1 and "Traceback" not in said, said
    return said


@pytest.fixture(autouse=True)
def mesa(gl):
    if sys.platform != "linux" or "Mesa" not in gl.version:
        pytest.skip("Needs Mesa on Linux.")


def test_a_library_stops_with_one_message():
    said = refusal("3.3", "library", project(4), "--jobs", "2")
    assert said.count("Previews need OpenGL") == 1, said
    assert "--no-preview" in said and "failed" not in said


@pytest.mark.parametrize("version", ["2.1", "3.3"])
def test_the_viewer_names_the_version_that_it_needs(version):
    under = (program("xvfb-run"), "-a")
    assert refusal(version, "view", "grass_strand", under=under).count("OpenGL 4.1") == 1
