from pathlib import Path

import pytest

from assetgen import AssetgenError, build, render


@pytest.mark.parametrize("change", [{"seed": 1}, {"settings": {"height": 1}}])
def test_a_bundle_takes_only_effect_and_camera_settings(change):
    folder = build("grass_strand", preview=False).folder
    render(folder, "a.png", settings={"wind.speed": 1, "camera.zoom": 2}, dry_run=True)
    with pytest.raises(AssetgenError, match="built already"):
        render(folder, "a.png", dry_run=True, **change)


def test_a_bare_name_means_the_recipe_beside_a_folder_of_that_name():
    Path("grass_strand").mkdir()
    assert render("grass_strand", "a.png", seed=1, dry_run=True) == Path("a.png")
    with pytest.raises(AssetgenError, match="not a bundle"):
        render("./grass_strand", "a.png", dry_run=True)
