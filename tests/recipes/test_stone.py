import numpy as np
import pytest
from PIL import Image

import assetgen as ag


def rock(**settings):
    return ag.make("rock", settings={"size": 256, **settings})


@pytest.mark.parametrize(
    ("kind", "cover"),
    [("boulder", "moss"), ("slab", "snow"), ("pebble", "sand"), ("boulder", "none")],
)
def test_a_rock_builds_with_lods_and_a_collider(tmp_path, kind, cover):
    settings = {"kind": kind, "cover": cover, "size": 256}
    folder = ag.build("rock", settings=settings, out=tmp_path, preview=False).folder
    assert ag.check(folder).faults == []
    assert len(list(folder.glob("lods/*.glb"))) == 2 and (folder / "collider.glb").is_file()
    (material,) = ag.load_bundle(folder).materials
    assert isinstance(material.surface, ag.Plain if cover == "none" else ag.Coverage)


def test_the_cover_leaves_the_stone_alone():
    bare, snowy = (rock(cover=cover).parts[0] for cover in ("none", "snow"))
    assert np.array_equal(bare.mesh.positions, snowy.mesh.positions)
    assert np.array_equal(bare.material.texture.pixels, snowy.material.texture.pixels)


def test_a_rock_wears_the_users_images(tmp_path):
    red, blue = tmp_path / "grès rouge.png", tmp_path / "blue.tga"
    Image.new("RGB", (30, 20), (160, 0, 0)).save(red)
    Image.new("RGB", (8, 8), (0, 0, 200)).save(blue)
    (material,) = rock(image=str(red), cover_image=str(blue)).materials
    stone = material.texture.pixels
    assert stone[..., 0].min() > 50 and not stone[..., 1:].any()
    assert (material.maps["overlay"].pixels == (0, 0, 200)).all() and material.maps["overlay"].tiles
    assert material.normal_map is None and "overlay_normal" not in material.maps
    with pytest.raises(ag.AssetgenError, match="cover=none"):
        rock(cover="none", cover_image=str(blue))
    with pytest.raises(ag.AssetgenError, match=r"absent\.png"):
        rock(image=str(tmp_path / "absent.png"))


def test_a_surface_is_a_colour_and_a_normal_map(tmp_path):
    settings = {"kind": "soil", "size": 64, "green": "down"}
    folder = ag.build("surface", settings=settings, out=tmp_path, preview=False).folder
    assert ag.check(folder).faults == []
    assert (folder / "textures/surface.png").is_file()
    assert [each.use for each in ag.load_bundle(folder).textures] == ["colour", "normal"]
