"""The package as pip installs it, away from the checkout. Dependencies come from this Python."""

import importlib.util
import os
import shutil
import subprocess
import sys

import pytest

from assetgen import check
from tests.tools import ROOT, missing, program

pytestmark = pytest.mark.slow
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")
OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir")


def run(*command, **variables):
    environment = {**os.environ, **variables}
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def wheel(source):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", source / "dist", source)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    git = (program("git"), "-C", source, "-c", "user.name=test", "-c", "user.email=test@invalid")
    for words in ("init", "add .", "commit --no-gpg-sign -m test"):
        run(*git, *words.split())
    return f"git+{source.as_uri()}"


def files_in(folder):
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in files if "__pycache__" not in path.parts}


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_installed_copy_builds_a_card(package, tmp_path):
    if not importlib.util.find_spec("pip"):
        missing("pip is not installed")
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in ("assetgen", "recipes"):
        shutil.copytree(ROOT / folder, source / folder)
    for file in ("pyproject.toml", "hatch_build.py", "README.md", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / file, source)
    run(*PIP, "install", *OFFLINE, "--target", site, package(source))
    assert files_in(source / "assetgen") <= files_in(site / "assetgen")
    assert files_in(source / "recipes") == files_in(site / "assetgen/stock_recipes")

    # Marks the installed recipe, which only the installed package finds.
    with (site / "assetgen/stock_recipes/grass_card.py").open("a") as recipe:
        recipe.write("\nprint('the installed copy')\n")
    script = shutil.which("assetgen", path=site / "bin")
    out = run(script, "build", "grass_card", "--no-preview", "--set=size=64", PYTHONPATH=str(site))
    assert "the installed copy" in out
    assert check("outputs/grass_card").ok
    assert "to build" in run(script, "library", "starter", "--dry-run", PYTHONPATH=str(site))
    assert (tmp_path / "outputs/grass_card/shaders/wind.glsl").is_file()
