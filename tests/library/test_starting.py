"""A first run's workers start before the planner is imported."""

import subprocess
import sys

import psutil
import pytest

from assetgen import AssetgenError, build_library
from assetgen.library import build
from tests.library.planning import project

SCRIPT = """
import subprocess, sys, assetgen
def note(event, arguments):
    if event == "subprocess.Popen" and "worker_main" in str(arguments[1]):
        print("numpy" in sys.modules)
sys.addaudithook(note)
assert assetgen.build_library("pack/lib.toml", "out", jobs=1, preview=False).built == 2
assert not [name for name in sys.modules if name.startswith("assetgen.formats.models.")]
"""


@pytest.mark.slow
def test_one_worker_starts_before_numpy_is_imported_and_builds_everything():
    project(2)
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True) == "False\n"


def test_they_end_when_the_library_turns_out_to_have_a_mistake():
    before = set(psutil.Process().children())
    with pytest.raises(AssetgenError, match="Unknown recipe"):
        build_library({"assets": [{"recipe": "nothing", "count": 9}]}, "out", jobs=1)
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("assets", "jobs"),
    [([{"count": 10**6}], 5000), ([{"count": 9}], "many"), ([{"count": "x"}], 1), (["x"], 1)],
)
def test_none_start_for_a_faulty_number(monkeypatch, assets, jobs):
    monkeypatch.setattr(build, "started_workers", None)
    with pytest.raises(AssetgenError):
        build_library({"assets": assets}, "out", jobs=jobs)
