import numpy as np
import pytest
from hypothesis import example, given, strategies as st
from PIL import Image, ImageDraw

from assetgen import AssetgenError, make
from assetgen.formats.gust_map import default_wind_map


def card(seed=0, **settings):
    asset = make("grass_card", seed=seed, settings={"size": 128} | settings)
    return asset.parts[0].mesh, asset.textures[0].pixels


def test_a_strand_goes_down_to_one_triangle():
    straw = {"segments": 1, "width": 0.1, "height": 0.5, "bend": 0}
    mesh = make("grass_strand", settings=straw).parts[0].mesh
    np.testing.assert_allclose(
        mesh.positions, [[-0.05, 0, 0], [0.05, 0, 0], [0, 0.5, 0]], atol=1e-7
    )
    assert mesh.triangles.tolist() == [[0, 1, 2]]
    assert mesh.sway.weight.tolist() == pytest.approx([0, 0, 0.9])


@given(
    height=st.floats(0.01, 10),
    width=st.floats(0.001, 1),
    bend=st.floats(0, 140),
    twist=st.floats(-180, 180),
    segments=st.integers(1, 64),
)
def test_a_strand_has_the_size_asked_for(height, width, bend, twist, segments):
    settings = {
        "height": height,
        "width": width,
        "bend": bend,
        "twist": twist,
        "segments": segments,
    }
    mesh = make("grass_strand", settings=settings).parts[0].mesh
    left, right = mesh.positions[0:-1:2], mesh.positions[1:-1:2]
    assert max((left + right)[:, 1].max() / 2, mesh.positions[-1, 1]) == pytest.approx(height, 1e-3)
    assert np.linalg.norm(right - left, axis=1).max() == pytest.approx(width, 2e-3)
    assert len(mesh.triangles) == 2 * segments - 1
    # Rounded: each edge's normal leans towards that edge.
    assert ((mesh.normals[1:-1:2] - mesh.normals[0:-1:2]) * (right - left)).sum(axis=1).min() > 0


@given(
    seed=st.integers(0, 999),
    size=st.integers(16, 200),
    strands=st.integers(1, 200),
    thickness=st.floats(0.005, 0.15),
    bend=st.floats(0, 90),
    width=st.floats(0.02, 10),
    segments=st.integers(1, 32),
)
@example(seed=0, size=16, strands=1, thickness=0.005, bend=0, width=10, segments=32)
@example(seed=1, size=200, strands=200, thickness=0.15, bend=90, width=0.02, segments=1)
def test_paint_runs_off_the_bottom_only_and_trimming_cuts_none(seed, size, segments, **settings):
    mesh, pixels = card(seed, size=size, segments=segments, planes=1, **settings)
    alpha = pixels[..., 3]
    assert alpha[-1].any() and not (alpha[0].any() or alpha[:, [0, -1]].any())
    assert pixels[..., :3].max(axis=-1).min() > 15 and alpha.max() > 160

    kept = Image.new("1", (size * 4,) * 2)
    for triangle in mesh.uvs[mesh.triangles] * size * 4:
        ImageDraw.Draw(kept).polygon(triangle.ravel().tolist(), fill=1)
    assert np.asarray(kept)[2::4, 2::4][alpha > 0].all()
    assert (mesh.face_vectors()[:, 2] > 0).all()


@pytest.mark.parametrize("seed", range(4))
def test_trimming_saves_overdraw(seed):
    trimmed, whole = (card(seed, trim=trim)[0].face_vectors() for trim in (True, False))
    assert np.abs(trimmed).sum() < 0.8 * np.abs(whole).sum()


def test_planes_cross_evenly_with_up_or_true_normals():
    up, true = (card(planes=3, normals=normals)[0] for normals in ("up", "true"))
    assert (up.normals == (0, 1, 0)).all()
    angles = np.degrees(np.arctan2(true.normals[:, 0], true.normals[:, 2])).round() % 180
    assert set(angles) == {0, 60, 120}


def test_white_paint_and_the_mask_share_the_coloured_shape():
    white = make("grass_card", settings={"size": 128, "paint": "white"})
    image, mask = (texture.pixels for texture in white.textures)
    assert (image[..., :3] == 255).all()
    assert np.array_equal(mask[..., 0], image[..., 3])
    assert np.array_equal(image[..., 3], card()[1][..., 3])
    assert len(np.unique(mask)) > 200


def test_a_colour_leaves_the_shape_alone_and_a_seed_does_not():
    shape = card()[1][..., 3]
    assert np.array_equal(card(dryness=0.9, tip_colour="#ff0000")[1][..., 3], shape)
    assert not np.array_equal(card(seed=1)[1][..., 3], shape)


def test_the_default_wind_map_is_the_wind_noise_recipe():
    fresh = make("wind_noise", settings={"size": 256}).textures[0].pixels
    assert np.abs(fresh.astype(int) - default_wind_map().pixels).max() <= 1


def test_sixteen_bit_wind_noise_uses_its_bits():
    pixels = make("wind_noise", settings={"size": 100, "bits": 16}).textures[0].pixels
    assert pixels.dtype == np.uint16 and len(np.unique(pixels)) > 5000


def test_a_stock_recipes_refusal_shows_no_source():
    with pytest.raises(AssetgenError, match=r"^The least slope, 60 degrees, is above [^\n]*$"):
        make("grass_field", settings={"min_slope": 60})


def test_only_a_terrain_is_fitted_to_the_fields_width():
    field = make("grass_field", settings={"ground": "grid", "count": 50})
    for under, alone in zip(field.parts, make("grid").parts, strict=True):
        assert np.array_equal(under.mesh.positions, alone.mesh.positions)


def test_merging_a_huge_field_is_refused_before_it_is_scattered():
    with pytest.raises(AssetgenError, match="merge takes a count of up to 1,000,000"):
        make("grass_field", settings={"merge": True, "count": 20_000_000})
