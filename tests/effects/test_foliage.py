"""The foliage surface's properties, in pixels drawn by the real shader."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from assetgen import Asset, Foliage, Material, Part, Texture, geometry, make, render
from assetgen.core.colours import srgb
from assetgen.preview.layouts import layout_for
from tests.shader import picture, steady

pytestmark = pytest.mark.usefixtures("gl")

CALM = {"wind.max_bend": 0}


def card(seed=0, **settings):
    return make("grass_card", seed=seed, settings={"size": 256, "planes": 1} | CALM | settings)


def cut_out(asset, **view):
    return picture(asset, **{"azimuth": 0, "elevation": 0, "backdrop": False} | view)


def brightness(rgba):
    return np.average(rgba[..., :3].mean(axis=-1), weights=rgba[..., 3])


def test_up_normal_cards_are_equally_bright_from_both_sides():
    front, back = (brightness(cut_out(card(), azimuth=turn)) for turn in (0, 180))
    assert back == pytest.approx(front, rel=0.01)
    flipped = card(**{"foliage.flip_back_faces": True, "foliage.translucency": 0})
    assert brightness(cut_out(flipped, azimuth=180)) < 0.7 * front


def test_true_normals_face_the_viewer_on_both_sides():
    for turn, blue in ((0, 1), (180, 0)):
        shown = cut_out(card(normals="true"), azimuth=turn, mode="normals")
        assert np.median(shown[shown[..., 3] == 1], axis=0)[:3] == pytest.approx(
            (0.5, 0.5, blue), abs=0.01
        )


def test_light_comes_through_leaves():
    def from_behind(translucency):
        asset = card(normals="true", **{"foliage.translucency": translucency})
        return brightness(cut_out(asset, azimuth=180))

    assert from_behind(0.8) > 1.3 * from_behind(0)


@pytest.mark.parametrize("side", [24, 64, 400])
def test_no_dark_fringe(side):
    flat = {"root_colour": "#c8c8c8", "tip_colour": "#c8c8c8", "dryness": 0, "variation": 0}
    asset = card(**flat, **{"foliage.root_blend": 0})
    (part,) = asset.parts
    pixels = part.material.texture.pixels
    darkest = pixels[pixels[..., 3] > 0][:, :3].min() / 255

    def darkest_drawn(pixels):
        material = replace(part.material, texture=Texture(pixels))
        shown = cut_out(Asset(Part(part.mesh, material)), mode="unlit", size=(side, side))
        return shown[shown[..., 3] > 0][:, :3].min()

    assert darkest_drawn(pixels) >= darkest - 0.01
    assert darkest_drawn(pixels * (pixels[..., 3:] > 0)) < darkest_drawn(pixels) - 0.02


@pytest.mark.parametrize("side", [48, 97, 300])
def test_no_line_along_a_cards_top_edge(side):
    (part,) = card(trim=False).parts
    # Solid along the bottom, and clear in the top half: wrapping would draw a line there.
    pixels = np.full((64, 64, 4), 255, np.uint8)
    pixels[:40, :, 3] = 0

    def stray(tiles):
        material = replace(part.material, texture=Texture(pixels, tiles=tiles))
        shown = cut_out(Asset(Part(part.mesh, material)), size=(side, side))
        return shown[: side // 2, :, 3].sum()

    assert stray(part.material.texture.tiles) == 0


def test_the_stock_cards_top_edge_is_clear():
    asset = card(trim=False)
    shown = cut_out(asset, size=(300, 300))[..., 3]
    top = np.flatnonzero(shown.any(axis=1))[0]
    assert np.count_nonzero(shown[top : top + 4].any(axis=0)) < 12


@pytest.mark.parametrize(
    "settings",
    [{}, {"strands": 12}, {"strands": 300, "thickness": 0.01}, {"foliage.alpha_clip": 0.75}],
)
@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.slow
def test_a_card_16_pixels_tall_keeps_its_coverage(seed, settings):
    asset = card(seed, size=1024, width=0.6, **settings)
    layout = replace(layout_for(asset), subject=np.array([[-0.3, 0, 0], [0.3, 0.6, 0]]))

    def coverage(tall, side):
        # The framed subject fills 0.84 of the picture at a zoom of 1.
        shown = cut_out(layout, size=(side, side), zoom=tall / (0.84 * side))
        return shown[..., 3].sum() / tall**2

    # Odd and even sizes shift it by half a pixel.
    for side in (32, 33):
        assert coverage(16, side) == pytest.approx(coverage(700, 840), rel=0.1)


def test_tint_clip_and_root_colour():
    ramp = np.ones((64, 64, 4))
    ramp[..., 3] = np.linspace(0, 1, 64)
    mesh = geometry.crossed_cards(width=1, height=1, planes=1)

    def drawn(clip):
        surface = Foliage(tint="#c08040", alpha_clip=clip, root_colour="#0000ff", root_blend=0.4)
        return cut_out(Asset(Part(mesh, Material(surface, Texture(ramp)))), mode="unlit")

    shown = drawn(0.25)
    assert drawn(0.75)[..., 3].sum() / shown[..., 3].sum() == pytest.approx(1 / 3, abs=0.02)
    column = shown[shown[:, 120, 3] == 1, 120]
    assert column[5] == pytest.approx(srgb("#c08040"), abs=0.005)
    assert column[-1] == pytest.approx(srgb("#0000ff"), abs=0.03)


def shadow(settings):
    """How much each ground pixel is darkened, seen from above, where the plant does not hide it."""
    gust = {"wind.flutter": 0, "wind.max_bend": 0.8}
    stages = [
        replace(layout_for(card(**gust | settings | more)), wind_map=steady(0.5))
        for more in ({"foliage.cast_shadows": False}, {})
    ]
    view = {"azimuth": 0, "elevation": 89, "zoom": 0.4}
    bare, shaded = (picture(layout, **view)[..., :3].mean(axis=-1) for layout in stages)
    return (bare - shaded) * (picture(stages[0], backdrop=False, **view)[..., 3] == 0)


def test_shadows_follow_the_bend():
    def far_end(lean):
        return np.flatnonzero((shadow({"wind.lean": lean}) > 0.03).any(axis=0))[-1]

    assert far_end(-0.3) + 2 < far_end(0) < far_end(0.3) - 2


def test_shadows_are_cut_out_soft_and_can_be_switched_off():
    dense, sparse = shadow({}), shadow({"strands": 6})
    assert 0 < sparse.sum() < 0.3 * dense.sum()
    penumbra = (dense > 0.2 * dense.max()) & (dense < 0.8 * dense.max())
    assert penumbra.sum() > 0.2 * (dense > 0.2 * dense.max()).sum()
    assert not shadow({"foliage.cast_shadows": False}).any()


def test_foliage_without_wind_weights_shows_its_texture():
    still = replace(geometry.crossed_cards(planes=1), sway=None)
    asset = Asset(Part(still, Material(Foliage(tint="#c08040"))))
    shown = np.asarray(Image.open(render(asset, "still.png", size="64x64", mode="unlit")))
    assert shown[32, 32].tolist() == pytest.approx([0xC0, 0x80, 0x40], abs=1)
