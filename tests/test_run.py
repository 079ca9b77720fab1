"""run.py with a real venv and pip, on a tiny project that installs without the network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tools import ROOT

pytestmark = pytest.mark.slow
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
# Its wheel holds an `invoke` that echoes its arguments and exits with 3.
BACKEND = """
import pathlib, zipfile

def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    assert not pathlib.Path("broken").exists()
    name, info = "tiny-1-py3-none-any.whl", "tiny-1.dist-info"
    with zipfile.ZipFile(pathlib.Path(wheel_directory, name), "w") as wheel:
        wheel.writestr("invoke.py", "import sys; print(sys.argv[3:]); sys.exit(3)")
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1\\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr(f"{info}/RECORD", "")
    return name
"""


@pytest.fixture
def clone():
    folder = Path("my clone é").absolute()
    folder.mkdir()
    shutil.copy(ROOT / "run.py", folder)
    (folder / "pyproject.toml").write_text(PROJECT)
    (folder / "backend.py").write_text(BACKEND)
    return folder


def python(*words):
    environment = {**os.environ, "PIP_NO_INDEX": "1", "PYTHONUTF8": "1"}
    command = [sys.executable, *words]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


def test_it_installs_only_when_it_has_to(clone):
    def attempt():
        ran = python(clone / "run.py", "--%", "build", "a b")
        return ran.returncode, ran.stdout.splitlines()[-1:], "Setting up" in ran.stderr

    invoked = (3, ["['build', 'a b']"])
    (clone / "broken").touch()
    assert attempt() == (1, [], True)
    (clone / "broken").unlink()
    assert attempt() == (*invoked, True)
    assert attempt() == (*invoked, False)
    (clone / "pyproject.toml").write_text(f"{PROJECT}# changed\n")
    assert attempt() == (*invoked, True)

    def installed(*words):
        """pip names each extra because this project lacks it."""
        said = python(clone / "run.py", *words).stderr
        return {name for name in ("viewer", "dask", "dev", "bench") if f"'{name}'" in said}

    assert "Setting up" not in python(clone / "run.py", "--%", "demo").stderr
    assert installed("view") == {"viewer"}
    assert installed("library", "--scheduler=somewhere") == {"dask"}
    assert installed("view") == set()
    assert installed("bench") == {"viewer", "dask", "dev", "bench"}
    assert installed("test") == set()
    assert attempt() == (*invoked, False)


@pytest.mark.parametrize(
    ("lack", "message"),
    [
        ("sys.version_info = (3, 10, 0)", "needs Python 3.11 or newer"),
        ("sys.modules['ensurepip'] = None", "apt install python3-venv"),
    ],
)
def test_an_unfit_python_is_told_what_to_get(clone, lack, message):
    start = f"import runpy, sys; {lack}; runpy.run_path(sys.argv[1], run_name='__main__')"
    ran = python("-c", start, clone / "run.py")
    assert ran.returncode == 1
    assert message in ran.stderr
    assert not (clone / ".venv").exists()
