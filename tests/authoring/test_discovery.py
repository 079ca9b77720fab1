import sys
import unicodedata
from pathlib import Path

import pytest

from assetgen import AssetgenError, build, check, load_recipe, make
from tests.authoring.samples import height_of, source, write


@pytest.mark.parametrize(
    ("path", "options"),
    [
        ("reed.py", {"encoding": "utf-8-sig", "newline": "\r\n"}),
        ("mes idées/grand roseau é.PY", {}),
        ("random.py", {"top": "import random; random.Random"}),
        ("reed.py", {"top": "from __future__ import annotations"}),
    ],
)
def test_files_as_people_save_them(path, options):
    file = str(write(path, **options))
    assert load_recipe(file).summary == "Un roseau élancé."
    assert height_of(make(file, settings={"height": "2"})) == 2
    with pytest.raises(AssetgenError, match=r"from 0\.1 to 3 m"):
        make(file, settings={"height": "4"})


@pytest.mark.parametrize("encoding", ["utf-16", "latin-1"])
def test_another_encoding_is_named(encoding):
    with pytest.raises(AssetgenError, match=r"(?i)utf-8"):
        load_recipe(write(encoding=encoding))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_recipe_in_the_recipes_folder_goes_by_its_files_name(form):
    file = write(unicodedata.normalize(form, "recipes/roseau été.py"))
    for recipe in ("roseau été", file):
        folder = build(recipe, preview=False).folder
        assert folder.name == "roseau été"
        assert check(folder).ok


def test_a_users_recipe_hides_a_stock_one():
    write("recipes/grass_card.py")
    assert load_recipe("grass_card").summary == "Un roseau élancé."


def test_an_edit_shows_at_once():
    assert [height_of(make(write(body=f"height = {each}"))) for each in (1, 2)] == [1, 2]


@pytest.mark.parametrize("place", ["top", "body"])
@pytest.mark.parametrize("helper", ["_sizes.py", "_sizes/__init__.py", "_sizes/tall.py"])
def test_each_folder_imports_its_own_siblings(place, helper):
    module = "_sizes.tall" if "tall" in helper else "_sizes"
    parts = {"top": "", "body": "height = HEIGHT"}
    parts[place] = f"from {module} import HEIGHT; {parts[place]}"
    search_path = list(sys.path)
    for height in (1, 2):
        write(f"folder{height}/{helper}", f"HEIGHT = {height}")
        assert height_of(make(write(f"folder{height}/reed.py", **parts))) == height
    assert sys.path == search_path
    assert "_sizes" not in sys.modules


def test_an_imported_recipe_is_not_the_files_own():
    write("other.py", source().replace("def reed", "def other"))
    file = write("main.py", top="from other import other", body="return other(height=2)")
    assert height_of(make(file)) == 2


def test_a_file_needs_one_recipe():
    with pytest.raises(AssetgenError, match="holds 0"):
        load_recipe(write(text="def reed(): pass"))
    two = source() + source().replace("def reed", "def rush")
    assert load_recipe(write("rush.py", two)).name == "rush"
    with pytest.raises(AssetgenError, match="holds 2"):
        load_recipe(write("neither.py", two))


@pytest.mark.parametrize(
    ("declared", "expected"),
    [
        ('param("Tall", 0, 9, "m")] = 2.0', ("Tall", "a number from 0 to 9 m", 2.0)),
        ('param("High", 0, 9, "m")] = 1.0', ("High", "a number from 0 to 9 m", 1.0)),
        ('param("Tall", 0, 8, "m")] = 1.0', ("Tall", "a number from 0 to 8 m", 1.0)),
        ('param("Tall", 0, 9, "cm")] = 1.0', ("Tall", "a number from 0 to 9 cm", 1.0)),
    ],
)
def test_an_edit_to_a_parameter_shows_at_the_next_load(declared, expected):
    start = "from typing import Annotated\nfrom assetgen import param, recipe\n@recipe\n"
    for each in ('param("Tall", 0, 9, "m")] = 1.0', declared):
        Path("post.py").write_text(f"{start}def post(height: Annotated[float, {each}): ...")
        loaded = load_recipe("post.py")
    height = loaded.parameters["height"]
    assert (height.help, height.allowed, loaded.values({})["height"]) == expected
