from pathlib import Path

import pytest

from assetgen import AssetgenError, make, new


@pytest.mark.parametrize("name", ["reed", "roseau_élancé", "reed.py", "numpy", "height"])
def test_the_new_recipe_works(name):
    path = new(name)
    assert path == Path("recipes", name).with_suffix(".py")
    assert make(path.stem, settings={"blades": 3}).moves


@pytest.mark.parametrize(
    "name", ["../up", "a/b", "tall grass", "class", "_hidden", "", "con", "ag", "int", "Grass_Card"]
)
def test_a_name_that_would_not_work_is_refused(name):
    with pytest.raises(AssetgenError):
        new(name)
    assert not list(Path().iterdir())


def test_an_existing_recipe_is_kept():
    path = new("reed")
    path.write_text("mine")
    with pytest.raises(AssetgenError, match="already"):
        new("reed")
    assert path.read_text() == "mine"
