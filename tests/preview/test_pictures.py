from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from assetgen import Asset, AssetgenError, SceneWind, Texture, build, effects, make, render
from assetgen.effects.shader import Shader
from assetgen.preview.layouts import layout_for
from assetgen.renderer.view import GENERAL_MODES, View
from tests.shader import picture

pytestmark = pytest.mark.usefixtures("gl")


def pixels(path):
    return np.asarray(Image.open(path).convert("RGB"), int)


@pytest.mark.parametrize(
    "wind", [{}, {"wind.speed": 0.7}, {"wind.speed": 11, "wind.direction": 20}]
)
def test_a_loop_closes_exactly(wind):
    from assetgen.preview.pictures import frame_milliseconds, loop, still

    layout = layout_for(make("grass_strand", settings=wind))
    view = View(size=(64, 48), supersample=False)
    frames = np.array(list(loop(layout, view)), int)
    period = len(frames) * frame_milliseconds(layout) / 1000
    assert 2.5 <= period <= 6
    assert np.array_equal(still(layout, replace(view, time=period, period=period)), frames[0])
    steps = np.abs(frames - np.roll(frames, 1, axis=0)).mean(axis=(1, 2, 3))
    assert 0 < steps[0] <= steps[1:].max()


def test_the_loop_file_repeats_for_ever():
    with Image.open(render("grass_strand", "loop.webp", size="96x64")) as loop:
        assert (loop.size, loop.info["loop"]) == ((96, 64), 0)
        assert loop.n_frames > 40


def test_every_mode_draws_its_own_picture():
    asset = make("grass_strand")
    modes = (*GENERAL_MODES, "depth_fade")
    assert len({picture(asset, mode=mode).tobytes() for mode in modes}) == len(modes)


def test_weight_mode_runs_from_blue_at_the_root_to_red_at_the_tip():
    shown = picture(
        make("grass_strand", settings={"width": 0.1}), mode="wind_weight", backdrop=False
    )
    solid = shown[shown[..., 3] == 1]
    assert solid[0, :3].argmax() == 0 and solid[-1, :3].argmax() == 2


def test_wind_map_mode_shows_the_map_on_the_ground():
    asset = make("grass_strand")
    grey = Texture(np.full((4, 4), 0.4), "wind", tiles=True)
    shown = picture(Asset(*asset.parts, grey), mode="wind_map")
    assert shown[-1, 0, :3] == pytest.approx([0.4] * 3, abs=0.03)


@pytest.mark.parametrize("size", [(160, 90), (60, 160)])
@pytest.mark.parametrize(
    ("recipe", "settings"),
    [
        ("grass_strand", {"height": 0.01, "width": 0.002}),
        ("grass_strand", {"height": 10, "width": 1, "bend": 60}),
        ("grass_card", {"width": 6, "size": 128}),
    ],
)
def test_framing_fits_any_size(recipe, settings, size):
    covered = picture(make(recipe, settings=settings), size=size, backdrop=False)[..., 3] > 0
    assert not (covered[[0, -1]].any() or covered[:, [0, -1]].any())
    extents = [
        np.ptp(np.flatnonzero(covered.any(axis))) / covered.shape[1 - axis] for axis in (0, 1)
    ]
    assert max(extents) > 0.25


def test_edges_are_antialiased():
    alpha = picture(make("grass_strand"), backdrop=False)[..., 3]
    assert set(np.round(alpha * 4).ravel()) == {0, 1, 2, 3, 4}


def test_a_texture_shows_tiled_and_in_use():
    asset = make("wind_noise", settings={"basis": "perlin", "size": 64})
    early, late = (picture(asset, size=(240, 160), time=time) for time in (0, 1))
    assert np.array_equal(early[:, :40], early[:, 40:80]) and early[:, :40].std() > 0.1
    assert np.abs(early - late)[:, 80:].mean() > 0.01
    other = make("wind_noise", seed=1, settings={"basis": "perlin", "size": 64})
    assert np.abs(early - picture(other, size=(240, 160)))[:, 80:].mean() > 0.01


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("bits", [8, 16])
def test_any_texture_can_be_shown(channels, bits):
    image = np.full((5, 9, channels), 0.8)
    shown = picture(Asset(Texture(image, bits=bits)), mode="unlit", size=(150, 100))
    assert shown[50, 100, :3] == pytest.approx([0.8] * 3, abs=0.01)


@pytest.mark.parametrize("recipe", ["grass_card", "wind_noise"])
def test_a_saved_bundle_looks_like_its_recipe(recipe):
    settings = {"size": 64, "wind.direction": 70}
    folder = build(recipe, settings=settings, preview=False).folder
    saved = render(folder, "saved.png", size="120x80", time=1)
    fresh = render(recipe, "fresh.png", size="120x80", time=1, settings=settings)
    assert np.array_equal(pixels(saved), pixels(fresh))


def test_still_air_gets_no_loop():
    assert not layout_for(Asset(*make("grass_strand").parts, wind=SceneWind(speed=0))).moves


def test_every_wind_and_foliage_control_reaches_the_shader():
    from assetgen.effects.uniforms import uniforms_of

    read = {each.name for each in Shader((effects.Foliage, effects.Wind), cut_out=True).uniforms}
    groups = (effects.Wind(), effects.SceneWind(), effects.Foliage())
    declared = {name for group in groups for name in uniforms_of(group)}
    assert declared - read == {"u_foliage_cast_shadows"}


def test_an_oversized_loop_is_refused():
    with pytest.raises(AssetgenError, match="up to 3840x2160"):
        render("grass_strand", "loop.webp", size="8000x8000")
