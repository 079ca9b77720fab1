import json

import numpy as np
import pytest
from PIL import Image

from assetgen import AssetgenError, build, check, make, render
from assetgen.bakes.looks import look_of

SMALL = {"size": 64, "segments": 8}


@pytest.mark.parametrize("shape", [{}, {"width": 0.5, "segments": 1}, {"width": 1000, "size": 16}])
def test_the_bundle_has_water_and_no_wind(shape):
    folder = build("water", settings=SMALL | shape, preview=False).folder
    assert check(folder).ok and (folder / "shaders/water.glsl").is_file()
    assert not list(folder.rglob("wind*"))
    model = json.loads((folder / "manifest.json").read_text())["model"]
    assert model["bounds"][1][1] > model["rest_bounds"][1][1] == 0


def test_plain_viewers_get_clear_water_with_ripples_at_their_size():
    (part,) = make("water", settings=SMALL | {"width": 12, "water.refraction_scale": 3}).parts
    look = look_of(part)
    assert look.alpha == "BLEND" and 0.5 < look.colour[3] < 1 and look.colour[2] > look.colour[0]
    assert look.normal_map is part.material.normal_map and look.uv_scale == (4, 4)


def test_it_takes_the_users_images():
    Image.new("L", (8, 8), 77).save("my foam.png")
    Image.new("RGB", (8, 8), (128, 128, 255)).save("flat.tga")
    own = {"foam_image": "my foam.png", "caustics_image": "my foam.png", "normal_image": "flat.tga"}
    material = make("water", settings=SMALL | own).parts[0].material
    assert [each.pixels[0, 0, 0] for each in material.textures] == [128, 77, 77]
    with pytest.raises(AssetgenError, match=r"gone\.png"):
        make("water", settings=SMALL | {"foam_image": "gone.png"})


def test_a_saved_bundle_loops_and_looks_like_its_recipe(gl):
    settings = SMALL | {"water.wave_directions": "0,10,20,30"}
    folder = build("water", settings=settings, preview=False).folder
    saved = render(folder, "saved.png", size="96x54", time=1)
    fresh = render("water", "fresh.png", size="96x54", time=1, settings=settings)
    assert np.array_equal(Image.open(saved), Image.open(fresh))
    with Image.open(render(folder, "loop.webp", size="48x27")) as loop:
        assert loop.n_frames >= 60
