"""A user's effect in the preview, with each trait that changes how it is drawn."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import assetgen as ag
from assetgen.preview.layouts import layout_for
from assetgen.renderer.view import View
from tests.shader import picture, vertices

pytestmark = [pytest.mark.usefixtures("gl", "in_scratch_folder"), pytest.mark.slow]

PYTHON = """
from typing import Annotated
import assetgen as ag

class Own(ag.Effect, frozen=True):
    traits = ag.Traits({traits})
    on: bool = True
    shift: tuple[float, float, float] = (0.1, 0.2, 0.3)
    count: int = 3
    pair: tuple[float, float] = (0.5, 0.25)
    tint: ag.Colour = "#ff0000"
"""
SHEET = ag.geometry.heightfield(np.zeros((2, 2)), 1, 1)


def effect(traits="", vertex="", surface=""):
    folder = Path("effects/own")
    folder.mkdir(parents=True)
    (folder / "effect.py").write_text(PYTHON.format(traits=traits))
    (folder / "own.glsl").write_text(
        f"void own_vertex(inout Vertex v) {{ {vertex} }}\n"
        f"void own_surface(Fragment f, inout Surface s) {{ {surface} }}\n"
    )
    return ag.load_effect("own")()


def middle(material, **view):
    layout = layout_for(ag.Asset(ag.Part(SHEET, material)))
    layout.placements[1:] = []
    return picture(layout, elevation=89, size=(32, 32), **view)[12:20, 12:20].mean(axis=(0, 1))


def test_controls_of_every_type_arrive():
    move = (
        "if (u_own_on) v.position += u_own_shift * u_own_count + u_own_pair.yxy + u_own_tint.gbr;"
    )
    moved, _ = vertices(ag.Part(SHEET, ag.Material(effect(vertex=move))))
    assert np.allclose(moved[0] - SHEET.positions, (0.55, 1.1, 2.15))


@pytest.mark.parametrize("lighting", ["solid", "leaf", "unlit", "water"])
def test_any_lighting_reads_the_scene_and_adds_emission(lighting):
    glow = """s.albedo = vec3(0.0); s.specular = 0.0;
    s.emission = vec3(0.5 * step(0.0, look_behind(f, vec2(0.0)).gap), 0.0, 0.0);"""
    own = effect(f"lighting='{lighting}', reads_scene=True, cut_out=True", surface=glow)
    red, green, *_ = middle(ag.Material(own))
    assert red == pytest.approx(0.735, abs=0.03) and green < 0.2


@pytest.mark.parametrize(("trait", "covered"), [("blend", 0.4), ("cut_out", 0), ("two_sided", 1)])
def test_alpha_blends_or_cuts(trait, covered):
    own = effect(f"{trait}='on'", surface="s.alpha = 0.4;")
    assert middle(ag.Material(own), backdrop=False)[3] == pytest.approx(covered, abs=0.02)


def test_a_mode_of_its_own_shows_its_probe():
    own = effect("modes=('damp', 'age')", surface="s.probe.xy = vec2(0.2, 0.6);")
    file = ag.render(ag.Asset(ag.Part(SHEET, ag.Material(own))), "a.png", size="32x32", mode="age")
    assert Image.open(file).getpixel((16, 16)) == pytest.approx((153,) * 3, abs=1)


def test_its_motion_and_shadow_are_redrawn_in_a_loop():
    from assetgen.preview.pictures import frames, still

    own = effect("reach=0.5", vertex="v.position.y += 0.5 * v.seconds;")
    layout = layout_for(ag.Asset(ag.Part(SHEET, ag.Material(own))))
    first, last = frames(layout, View((48, 48)), [0, 0.5])
    assert layout.moves and not np.array_equal(first, last)
    assert np.array_equal(last, still(layout, View((48, 48), time=0.5)))


def test_a_layer_shades_a_fields_blades():
    blade = ag.geometry.blades(ag.geometry.strands(height=0.5, width=0.05))
    own = effect(surface="s.albedo = vec3(0.0); s.emission = u_own_tint.rgb;")
    part = ag.Part(blade, ag.Material(ag.Foliage(), wind=ag.Wind(), layers=[own]))
    field = ag.Scatter([part], ag.geometry.scatter(ag.Random(), SHEET, count=60))
    pixels = picture(ag.Asset(field), size=(64, 64), backdrop=False)
    red, green, *_ = pixels[pixels[..., 3] == 1].mean(axis=0)
    assert red > 0.9 and green < 0.1
