"""An editable install, as the oldest Python reads it where the locale is not UTF-8."""

import base64
import csv
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.tools import ROOT

# Later ones try UTF-8 first.
PYTHON = os.environ.get("OLDEST_PYTHON", sys.executable)
NOT_UTF_8 = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"}
FIND = "import site; site.addsitedir('site'); import assetgen; print(ascii(assetgen.__file__))"


@pytest.mark.parametrize("folder", ["plain", "Álvaro", "Zoë's 草"])
def test_the_checkout_is_found_whatever_its_folder_is_called(folder):
    clone = Path(folder, "clone").absolute()
    for package in ("assetgen", "recipes"):
        (clone / package).mkdir(parents=True)
        (clone / package / "__init__.py").touch()
    for file in ("pyproject.toml", "hatch_build.py", "README.md", "assetgen/version.py"):
        shutil.copy(ROOT / file, clone / file)
    (wheel,) = WheelBuilder(str(clone)).build(directory="dist", versions=["editable"])
    with ZipFile(wheel) as opened:
        opened.extractall("site")

    (record,) = Path("site").glob("*/RECORD")
    (row,) = (row for row in csv.reader(record.read_text().splitlines()) if ".pth" in row[0])
    data = Path("site", row[0]).read_bytes()
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
    assert row[1:] == [f"sha256={digest}", str(len(data))]

    # Names of files stay UTF-8, as they are on Windows, and only the locale's encoding is not.
    command = [PYTHON, "-I", "-S", "-X", "utf8", "-c", FIND]
    ran = subprocess.run(command, env=os.environ | NOT_UTF_8, capture_output=True, text=True)
    assert ran.stdout.strip() == ascii(str(clone / "assetgen/__init__.py")), ran.stderr
