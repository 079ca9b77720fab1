"""A user's metal, glow and occlusion, under a cover or wind."""

import numpy as np
import pytest

import assetgen as ag
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.models.materials import live_materials
from tests.commands.cabin import cabin
from tests.sheets import facing, linear, sheet


def read(name, **changes):
    glb = GlbReader.decode(cabin().read_bytes())
    (index,) = (n for n, each in enumerate(glb.document["materials"]) if each["name"] == name)
    glb.document["materials"][index] |= changes
    return live_materials(glb)[index]


def halves(material, mode):
    """The linear colour in the middle of the left and of the right half of a sheet."""
    pixels, x = facing(sheet(2), material.replace(wind=None), mode=mode, side=64)
    return linear(pixels)[32, [np.abs(x - at).argmin() for at in (-0.5, 0.5)]]


@pytest.mark.parametrize("command", ["apply", "windmap"])
def test_a_window_stays_lit_and_copper_stays_metal(gl, command):
    if command == "apply":
        bundle = ag.apply("snow", cabin(), preview=False)
    else:
        bundle = ag.windmap(cabin(), mode="height", preview=False)
    window, copper = (each.material for each in ag.load_bundle(bundle.folder).parts[4:6])
    own = [each for each in window.layers if each.group == "pbr"]
    lit, dark = halves(
        window.replace(layers=own, maps={"emissive": window.maps["emissive"]}), "unlit"
    )
    assert lit - dark == pytest.approx([1, 0.5, 0], abs=0.03)
    assert copper.shader.lighting == "solid" and copper.shader.two_sided
    assert {"metallic_roughness", "occlusion"} <= copper.maps.keys()


def test_metal_scatters_no_sunlight_and_occlusion_takes_the_ambient(gl):
    metal, paint = halves(read("Copper", occlusionTexture=None), "shaded")
    assert abs(metal[0] - paint[0]) > 0.15 * paint[0]
    shut, open_ = halves(read("Copper"), "shaded")
    assert shut[0] < 0.8 * metal[0] and open_ == pytest.approx(paint, abs=0.01)


def test_snow_hides_the_glow_and_the_metal(gl):
    snow = ag.Snow(amount=1, direction=(0, 0, 1), size=100)
    plain = halves(ag.Material(layers=[snow]), "shaded")
    for material in (read("Window"), read("Copper", occlusionTexture=None)):
        covered = halves(material.replace(layers=[*material.layers, snow]), "shaded")
        assert covered == pytest.approx(plain, abs=0.01)


def test_a_map_keeps_its_own_place_beside_a_tiled_colour_map(gl):
    tiled = {
        "index": 1,
        "extensions": {"KHR_texture_transform": {"scale": [4, 2], "offset": [1, 0]}},
    }
    base = {"baseColorTexture": tiled, "metallicFactor": 0}
    (pbr,) = read("Window", pbrMetallicRoughness=base).layers
    assert pbr.emissive_uv == (0.25, 0.5, -0.25, 0)


def test_a_map_on_another_uv_set_gives_its_average_and_not_a_wrong_pattern():
    other = {"index": 0, "texCoord": 1}
    maps = read("Window", emissiveTexture=other, occlusionTexture=other).maps
    assert maps.keys() == {"emissive"} and maps["emissive"].pixels.tolist() == [[[188] * 3]]


def test_a_material_with_none_of_them_gets_no_layer():
    assert read("Earth").shader.name == "plain"
    # As exporters leave a leaf.
    assert read("Wood", pbrMetallicRoughness={"metallicFactor": 0.4}).shader.name == "foliage"
    assert read("Earth", pbrMetallicRoughness={}).layers[0].metallic == 1


def test_a_two_sided_wall_keeps_its_normal_map(gl):
    wall = read("Wood", normalTexture={"index": 1})
    left, right = halves(wall, "normals")
    assert wall.shader.two_sided and np.abs(left - right).max() > 0.2
